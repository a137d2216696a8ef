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

TEST(Version, RisesWithANewerKeyInAnyFormatAndAtAnyDepth) {
  for (const std::string& bytes : text_samples()) {
    EXPECT_EQ(version_after(bytes, {"premultiplyAlpha=both"}), "2") << bytes;
    Document document = must(Document::parse(bytes));
    must(document.set(Keys{"mass=2"}));
    EXPECT_EQ(version_after(document.bytes(), {"premultiplyAlpha=both"}), "2") << bytes;
  }
  const std::string layered = plist_with("<key>extraEmitters</key><array><dict/></array>");
  EXPECT_EQ(version_after(layered, {"extraEmitters[0].premultiplyAlpha=none"}), "2");
  EXPECT_EQ(version_after(plist_with(member("premultiplyAlpha", "both")), {"moteVersion=1"}), "2");
}

TEST(Version, FollowsSavingAndConverting) {
  const ScratchFolder folder;
  EffectDef definition;
  definition.emitters.resize(2);
  Document document = must(Document::create(definition, folder / "a.plist"));
  EXPECT_EQ(version_in(document), "1");

  definition.emitters[1].sprite.premultiply = Premultiply::both;
  must(document.apply(definition));
  EXPECT_EQ(version_in(document), "2");
  Document copy = document;
  must(copy.save_as(folder / "b.plist"));
  EXPECT_EQ(version_in(copy), "2");

  definition.emitters.pop_back();
  must(document.apply(definition));
  EXPECT_EQ(version_in(document), "1");
}

TEST(Version, CanBeSetByHand) {
  EXPECT_EQ(version_after(plist_with(member("moteVersion", "1")), {"moteVersion=2"}), "2");
  EXPECT_EQ(version_after(plist_with(""), {"moteVersion=2"}), "2");
}

}  // namespace
}  // namespace mote::test
