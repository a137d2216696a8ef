// The moteVersion that a file is written with.
#include "io/samples.hpp"

namespace mote::test {
namespace {

/// Empty if the file has none.
std::string version_in(const Document& document) {
  for (const Setting& setting : must(document.get())) {
    if (setting.key == "moteVersion") return setting.value;
  }
  return "";
}

std::string version_after(const std::string& bytes, const Keys& assignments) {
  Document document = must(Document::parse(bytes));
  must(document.set(assignments));
  return version_in(document);
}

TEST(Version, IsNoHigherThanTheKeysNeed) {
  EXPECT_EQ(version_after(plist_with(""), {"speed=1"}), "");
  EXPECT_EQ(version_after(plist_with(""), {"mass=2"}), "1");
  EXPECT_EQ(version_after(plist_with(member("moteVersion", "1")), {"forces[0].x=2"}), "1");
  EXPECT_EQ(version_after(plist_with(member("moteVersion", "2")), {"mass=2"}), "1");
  EXPECT_EQ(must(must(Document::parse(plist_with(""))).get("moteVersion")).at(0).value, "1");
}

TEST(Version, CanBeSetByHand) {
  EXPECT_EQ(version_after(plist_with(member("moteVersion", "1")), {"moteVersion=2"}), "2");
  EXPECT_EQ(version_after(plist_with(""), {"moteVersion=2"}), "2");
}

}  // namespace
}  // namespace mote::test
