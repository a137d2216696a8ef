#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "io/samples.hpp"

namespace mote::test {
namespace {

TEST(Save, KeepsPermissionsAndLinksAndLeavesNothingBehind) {
  namespace fs = std::filesystem;
  const ScratchFolder folder;
  const fs::perms perms = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  fs::permissions(folder.write("real/a.plist", "old"), perms);
  fs::create_symlink("real/a.plist", folder / "link.plist");
  fs::create_hard_link(folder / "real/a.plist", folder / "as_it_was");
  must(write_file(folder / "link.plist", "new"));
  EXPECT_EQ(folder.read("real/a.plist"), "new");
  EXPECT_EQ(folder.read("as_it_was"), "old");  // It was replaced whole, and never written in place.
  EXPECT_TRUE(fs::is_symlink(folder / "link.plist"));
  EXPECT_EQ(fs::status(folder / "real/a.plist").permissions(), perms);

  EXPECT_EQ(error_of(write_file(folder / "real", "x")).problem, Problem::file_access);
  EXPECT_EQ(error_of(write_file(folder / "none/a.plist", "x")).problem, Problem::file_access);
  EXPECT_EQ(std::distance(fs::recursive_directory_iterator(folder.path()), {}), 4);
}

constexpr uid_t kArtist = 4001;
constexpr uid_t kColleague = 4002;
constexpr gid_t kTeam = 4100;

/// A file of the artist's that the team may write.
class SharedFile : public testing::Test {
 protected:
  void SetUp() override {
    if (chown(path.c_str(), kArtist, kTeam) != 0) GTEST_SKIP() << "only root can make another user's file";
    std::filesystem::permissions(path, std::filesystem::perms{0664});
    std::filesystem::permissions(folder.path(), std::filesystem::perms::all);
  }

  void expect_only_the_bytes_changed(std::string_view bytes) const {
    struct stat status{};
    ASSERT_EQ(stat(path.c_str(), &status), 0);
    EXPECT_EQ(status.st_uid, kArtist);
    EXPECT_EQ(status.st_gid, kTeam);
    EXPECT_EQ(status.st_mode & 0777U, 0664U);
    EXPECT_EQ(folder.read("a.plist"), bytes);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  }

  ScratchFolder folder;
  std::string path = folder.write("a.plist", "middling");
};

TEST_F(SharedFile, KeepsItsOwnerAndGroupWhenRootSaves) {
  must(write_file(path, "new"));
  expect_only_the_bytes_changed("new");
}

TEST_F(SharedFile, KeepsItsOwnerAndGroupWhenAColleagueSaves) {
  for (const char* bytes : {"rather longer than before", "short", ""}) {
    ASSERT_EQ(setegid(kTeam), 0);
    ASSERT_EQ(seteuid(kColleague), 0);
    const Result<void> written = write_file(path, bytes);
    ASSERT_EQ(seteuid(getuid()), 0);
    ASSERT_EQ(setegid(getgid()), 0);
    must(written);
    expect_only_the_bytes_changed(bytes);
  }
}

TEST(Save, ReplacesOnlyWhatItsCheckAllows) {
  const ScratchFolder folder;
  must(write_file(folder / "a", "one", never_replace));
  EXPECT_EQ(error_of(write_file(folder / "a", "two", never_replace)).problem, Problem::file_exists);
  for (const char* expected : {"", "on", "One", "one more"}) {
    EXPECT_EQ(error_of(write_file(folder / "a", "two", replace_only(expected))).problem, Problem::file_changed);
  }
  EXPECT_EQ(folder.read("a"), "one");
  must(write_file(folder / "a", "two", replace_only("one")));
  EXPECT_EQ(folder.read("a"), "two");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Save, OfWritersAtOnceOneMakesTheFileAndNoneLosesAChange) {
  constexpr std::size_t kWriters = 4;
  constexpr std::size_t kChanges = 10;
  const ScratchFolder folder;
  std::atomic<int> makers = 0;
  std::vector<std::thread> writers;
  writers.reserve(kWriters);
  for (std::size_t writer = 0; writer < kWriters; ++writer) {
    writers.emplace_back([&] {
      makers += write_file(folder / "a", "", never_replace) ? 1 : 0;
      for (std::size_t done = 0; done < kChanges;) {
        const std::string before = must(read_file(folder / "a"));
        const Result<void> saved = write_file(folder / "a", before + "x", replace_only(before));
        ASSERT_TRUE(saved || saved.error().problem == Problem::file_changed) << to_string(saved.error());
        if (saved) ++done;
      }
    });
  }
  for (std::thread& writer : writers) writer.join();
  EXPECT_EQ(makers, 1);
  EXPECT_EQ(folder.read("a").size(), kWriters * kChanges);
}

TEST(FileLock, HasOneHolderAtATime) {
  const ScratchFolder folder;
  std::optional<FileLock> first = FileLock::try_to_take(folder / "lock");
  EXPECT_TRUE(first);
  EXPECT_FALSE(FileLock::try_to_take(folder / "lock"));
  first.reset();
  EXPECT_TRUE(FileLock::try_to_take(folder / "lock"));
}

}  // namespace
}  // namespace mote::test
