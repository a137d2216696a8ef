#include "editor/model/recovery.hpp"

#include "tools/editor/edited_file_fixture.hpp"

namespace mote::editor {
namespace {

class RecoveryTest : public EditedFileTest {
 protected:
  void kill_editor() { ASSERT_TRUE(Recovery(folder / "recovery").keep(file)); }

  /// The recovering editor goes too, and leaves its own copy.
  void recover() {
    Recovery next(folder / "recovery");
    file = next.recover(next.leftovers().at(0)).value();
  }
};

TEST_F(RecoveryTest, UnsavedWorkIsRecoveredOnTopOfItsFile) {
  set_speed(file.draft(), 2500);
  ASSERT_TRUE(Recovery(folder / "recovery").keep(file));

  Recovery next(folder / "recovery");
  ASSERT_EQ(next.leftovers().size(), 1);
  file = next.recover(next.leftovers().front()).value();
  EXPECT_TRUE(file.is_modified());
  ASSERT_TRUE(file.save());
  EXPECT_EQ(folder.read("spark.plist"), faster);
  ASSERT_TRUE(next.keep(file));
  EXPECT_TRUE(std::filesystem::is_empty(folder / "recovery"));
}

TEST_F(RecoveryTest, TheWorkOfAnEditorThatStillRunsIsNoLeftover) {
  set_speed(file.draft(), 2500);
  const Recovery second(folder / "recovery");
  {
    Recovery first(folder / "recovery");
    ASSERT_TRUE(first.keep(file));
    EXPECT_THAT(second.leftovers(), testing::IsEmpty());
  }
  EXPECT_EQ(second.leftovers().size(), 1);
}

TEST_F(RecoveryTest, ACopyThatCouldNotBeWrittenIsTriedAgain) {
  Recovery recovery(folder / "recovery");
  set_speed(file.draft(), 1);
  ASSERT_TRUE(recovery.keep(file));
  const std::filesystem::path stem = std::filesystem::directory_iterator(folder / "recovery")->path().stem();
  const std::filesystem::path copy = std::filesystem::path(folder / "recovery") / stem += ".plist";
  const std::filesystem::path note = std::filesystem::path(copy).replace_extension(".origin");

  std::filesystem::remove(note);
  std::filesystem::create_directory(note);
  set_speed(file.draft(), 2);
  ASSERT_FALSE(recovery.keep(file));
  std::filesystem::remove(note);
  ASSERT_TRUE(recovery.keep(file));
  EXPECT_EQ(speed_of(Draft(load(copy).value())), 2);
}

TEST_F(RecoveryTest, WorkThatNeverHadAFileIsRecoveredWithItsPictures) {
  file = EditedFile::untitled();
  ASSERT_TRUE(file.draft().add_sub_emitter(starter_sub_emitter(), starter_link()));
  ASSERT_TRUE(Recovery(folder / "recovery").keep(file));

  Recovery next(folder / "recovery");
  const EditedFile recovered = next.recover(next.leftovers().at(0)).value();
  EXPECT_TRUE(recovered.path().empty());
  EXPECT_EQ(trigger_of(recovered.draft().definition(), 1), 0);
  EXPECT_EQ(*recovered.draft().emitter().sprite.texture, *Texture::soft_dot());
}

TEST_F(RecoveryTest, AChangeOnDiskSinceTheKillIsNotReplacedUnaskedHoweverOftenTheEditorDies) {
  set_speed(file.draft(), 2500);
  kill_editor();
  const std::string theirs = replaced(kSparkFile, ">40<", ">41<");
  folder.write("spark.plist", theirs);
  for (int round = 0; round < 2; ++round) {
    recover();
    EXPECT_EQ(speed_of(file.draft()), 2500);
    EXPECT_TRUE(file.is_in_conflict());
    EXPECT_EQ(file.save().error().problem, Problem::file_changed);
    EXPECT_EQ(save_as(path, Pictures::embed).error().problem, Problem::file_changed);
    EXPECT_EQ(folder.read("spark.plist"), theirs);
  }
  ASSERT_TRUE(file.reload());
  EXPECT_EQ(file.draft().emitter().max_particles, 41);
  file.draft().undo();
  EXPECT_EQ(speed_of(file.draft()), 2500);
}

TEST_F(RecoveryTest, AConflictThatWasOpenAtTheKillIsOpenStill) {
  set_speed(file.draft(), 2500);
  folder.write("spark.plist", replaced(kSparkFile, ">40<", ">41<"));
  ASSERT_FALSE(file.save());
  kill_editor();
  recover();
  EXPECT_TRUE(file.is_in_conflict());
  EXPECT_FALSE(file.save());
}

TEST_F(RecoveryTest, KeepingTheRecoveredWorkSavesIt) {
  set_speed(file.draft(), 2500);
  kill_editor();
  folder.write("spark.plist", replaced(kSparkFile, ">40<", ">41<"));
  recover();
  file.keep_mine();
  ASSERT_TRUE(file.save());
  EXPECT_EQ(folder.read("spark.plist"), faster);
}

TEST_F(RecoveryTest, WorkWhoseCopyNamesNoVersionOfItsFileAsks) {
  folder.write("recovery/1.plist", faster);
  folder.write("recovery/1.origin", path);
  recover();
  EXPECT_EQ(speed_of(file.draft()), 2500);
  EXPECT_TRUE(file.is_in_conflict());
}

TEST_F(RecoveryTest, APictureThatWasRepaintedSinceTheKillStaysLinked) {
  write_dot("dot.png", 255, 2);
  folder.write("spark.plist", kSparkWithDot);
  file = open();
  set_speed(file.draft(), 2500);
  kill_editor();
  write_dot("dot.png", 255, 9);
  recover();
  EXPECT_EQ(staged_width(), 9);
  ASSERT_TRUE(file.save());
  EXPECT_EQ(folder.read("spark.plist"), replaced(kSparkWithDot, ">100<", ">2500<"));
}

}  // namespace
}  // namespace mote::editor
