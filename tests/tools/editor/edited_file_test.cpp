#include "editor/model/edited_file.hpp"

#include <mote/files.hpp>

#include "tools/editor/edited_file_fixture.hpp"

namespace mote::editor {
namespace {

TEST_F(EditedFileTest, SavingChangesOnlyWhatWasChanged) {
  set_speed(file.draft(), 2500);
  EXPECT_TRUE(file.is_modified());
  ASSERT_TRUE(file.save());
  EXPECT_EQ(folder.read("spark.plist"), faster);
  EXPECT_FALSE(file.is_modified());
  EXPECT_EQ(file.draft().undo_label(), "Speed");

  file.draft().undo();
  EXPECT_TRUE(file.is_modified());
  ASSERT_TRUE(file.save());
  EXPECT_EQ(folder.read("spark.plist"), kSparkFile);
}

TEST_F(EditedFileTest, OneChangeIsOneLineInEveryRealFile) {
  const char* corpus = std::getenv("MOTE_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "MOTE_CORPUS is not set";
  std::filesystem::copy(corpus, folder / "corpus", std::filesystem::copy_options::recursive);
  const auto sources = tools::find_effects(std::array{folder / "corpus"}).value();
  for (const tools::EffectSource& source : sources) {
    SCOPED_TRACE(to_utf8(source.path));
    const std::string before = read_file(source.path).value();
    Result<EditedFile> real = EditedFile::open(source);
    ASSERT_TRUE(real) << to_string(real.error());
    EXPECT_FALSE(real->is_modified());
    EmitterDef emitter = real->draft().emitter();
    emitter.max_particles = 4321;
    ASSERT_TRUE(real->draft().change("Max particles", emitter));
    ASSERT_TRUE(real->save());
    EXPECT_EQ(real->draft().emitter(), emitter);
    if (before.starts_with("bplist")) continue;
    const std::string after = read_file(source.path).value();
    const std::size_t line =
        before.rfind('\n', static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin())) + 1;
    const auto later_lines = [&](const std::string& text) {
      return text.substr(std::min(text.find('\n', line), text.size()));
    };
    EXPECT_EQ(later_lines(after), later_lines(before));
  }
}

TEST_F(EditedFileTest, AFirstSaveOverAnotherFileHasTheFormatOfItsExtension) {
  for (const auto& [name, format] : {std::pair{"old.pex", Format::pex}, {"old.json", Format::json}}) {
    file = EditedFile::untitled();
    ASSERT_TRUE(save_as(folder.write(name, "an older effect")));
    EXPECT_EQ(Document::open(folder / name).value().format(), format);
  }
}

TEST_F(EditedFileTest, OverridesAreAnUnsavedChange) {
  file = EditedFile::open({.path = path}, {.overrides = {"speed=2500"}}).value();
  EXPECT_EQ(speed_of(file.draft()), 2500);
  file.draft().undo();
  EXPECT_FALSE(file.is_modified());
}

TEST_F(EditedFileTest, TurningOverChangesOnlyTheWayUpAndCanBeUndoneAcrossASave) {
  const std::string y_up = replaced(kSparkFile, "studioNote</key> <string>approved", "yCoordFlipped</key> <string>1");
  folder.write("spark.plist", y_up);
  file = open();
  ASSERT_TRUE(file.turn_over());
  EXPECT_TRUE(file.is_y_down());
  EXPECT_EQ(file.draft().emitter().angle.mean, -90);
  ASSERT_TRUE(file.save());
  EXPECT_EQ(folder.read("spark.plist"), replaced(y_up, "<string>1<", "<string>-1<"));
  EXPECT_TRUE(file.is_y_down());
  EXPECT_FALSE(file.is_modified());

  file.draft().undo();
  EXPECT_FALSE(file.is_y_down());
  ASSERT_TRUE(file.save());
  EXPECT_EQ(folder.read("spark.plist"), y_up);
}

TEST_F(EditedFileTest, TurningOverIsAChangeEvenIfTheEffectLooksTheSame) {
  folder.write("spark.plist", replaced(kSparkFile, ">90<", ">0<"));
  file = open();
  ASSERT_TRUE(file.turn_over());
  file.draft().settle();
  EXPECT_TRUE(file.is_y_down());
  EXPECT_TRUE(file.is_modified());
}

TEST_F(EditedFileTest, UndoingDoesNotChangeTheWayUpThatANewFormatBrought) {
  set_speed(file.draft(), 7);
  ASSERT_TRUE(save_as(folder / "spark.pex"));
  while (!file.draft().undo_label().empty()) file.draft().undo();
  EXPECT_TRUE(file.is_y_down());
}

TEST_F(EditedFileTest, ABadValueOpensAsItsDefaultAndIsReportedUntilItIsSaved) {
  const auto errors = [&] {
    std::vector<std::string> places;
    for (const Diagnostic& each : file.diagnostics()) {
      if (each.severity == Severity::error) places.push_back(std::to_string(each.line) + " " + each.key);
    }
    return places;
  };
  const std::string bad = replaced(replaced(kSparkFile, ">100<", ">fast<"), ">40<", ">-40<");
  folder.write("spark.plist", bad);
  file = open();
  EXPECT_THAT(errors(), testing::ElementsAre("5 maxParticles", "9 speed"));
  EXPECT_EQ(speed_of(file.draft()), EmitterDef().flight.speed.mean);
  EXPECT_TRUE(file.is_modified());
  EXPECT_EQ(folder.read("spark.plist"), bad);

  set_speed(file.draft(), 2500);
  ASSERT_TRUE(file.save());
  EXPECT_EQ(folder.read("spark.plist"),
            replaced(faster, ">40<", ">" + std::to_string(EmitterDef().max_particles) + "<"));
  EXPECT_THAT(errors(), testing::IsEmpty());
  EXPECT_FALSE(file.is_modified());
}

TEST_F(EditedFileTest, ABadFileThatIsMendedElsewhereCanBeReloaded) {
  folder.write("spark.plist", replaced(kSparkFile, ">100<", ">fast<"));
  file = open();
  folder.write("spark.plist", faster);
  EXPECT_TRUE(eventually([&] { return !file.follow_disk() && file.is_in_conflict(); }));
  ASSERT_TRUE(file.reload());
  EXPECT_EQ(speed_of(file.draft()), 2500);
  EXPECT_FALSE(file.is_modified());
}

TEST_F(EditedFileTest, AFileIsNotOpenedIfThatWouldDropMoreThanSingleValues) {
  const auto write_with = [&](const std::string& member) {
    folder.write("spark.plist", replaced(kSparkFile, "</dict>", member + "</dict>"));
  };
  write_with("<key>forces</key><dict><key>type</key><string>wind</string></dict>");
  EXPECT_EQ(EditedFile::open({.path = path}).error().key, "forces");
  write_with("<key>forces</key><array><string>wind</string></array>");
  EXPECT_EQ(EditedFile::open({.path = path}).error().key, "forces[0]");
  write_with(
      "<key>subEmitters</key><array><dict><key>emitter</key><string>smok</string></dict></array>"
      "<key>extraEmitters</key><array><dict><key>emitterName</key><string>smoke</string></dict></array>");
  EXPECT_EQ(EditedFile::open({.path = path}).error().key, "subEmitters[0].emitter");

  file = EditedFile::open({.path = path}, {.overrides = {"subEmitters[0].emitter=smoke"}}).value();
  ASSERT_TRUE(file.save());
  EXPECT_EQ(trigger_of(open().draft().definition(), 1), 0);
}

TEST_F(EditedFileTest, AChangeOnDiskIsTakenInAndCanBeUndone) {
  folder.write("spark.plist", faster);
  EXPECT_TRUE(eventually([&] { return file.follow_disk(); }));
  EXPECT_EQ(speed_of(file.draft()), 2500);
  EXPECT_FALSE(file.is_modified());
  file.draft().undo();
  EXPECT_EQ(speed_of(file.draft()), 100);
}

TEST_F(EditedFileTest, AChangeOnDiskNeverReplacesUnsavedWorkUnasked) {
  set_speed(file.draft(), 7);
  folder.write("spark.plist", faster);
  EXPECT_TRUE(eventually([&] { return !file.follow_disk() && file.is_in_conflict(); }));
  EXPECT_EQ(speed_of(file.draft()), 7);
  ASSERT_TRUE(file.reload());
  EXPECT_EQ(speed_of(file.draft()), 2500);
}

TEST_F(EditedFileTest, SavingNeverReplacesAChangeOnDiskUnasked) {
  set_speed(file.draft(), 2500);
  const std::string theirs = replaced(kSparkFile, "approved", "changed elsewhere");
  folder.write("spark.plist", theirs);
  EXPECT_FALSE(file.save());
  EXPECT_FALSE(save_as(path, Pictures::embed));
  EXPECT_EQ(folder.read("spark.plist"), theirs);
  file.keep_mine();
  ASSERT_TRUE(file.save());
  EXPECT_EQ(folder.read("spark.plist"), replaced(faster, "approved", "changed elsewhere"));
}

TEST_F(EditedFileTest, AFileThatWasDeletedCanBeWrittenBack) {
  std::filesystem::remove(path);
  EXPECT_TRUE(eventually([&] { return !file.follow_disk() && file.is_in_conflict(); }));
  file.keep_mine();
  EXPECT_TRUE(file.is_modified());
  ASSERT_TRUE(file.save());
  EXPECT_EQ(folder.read("spark.plist"), kSparkFile);
}

TEST_F(EditedFileTest, APictureThatChangesOnDiskJoinsUnsavedWork) {
  write_dot("dot.png", 255, 2);
  folder.write("spark.plist",
               replaced(kSparkFile, "studioNote</key> <string>approved", "textureFileName</key> <string>dot.png"));
  file = open();
  set_speed(file.draft(), 7);
  write_dot("dot.png", 255, 300);
  EXPECT_TRUE(eventually([&] { return file.follow_disk(); }));
  EXPECT_EQ(file.draft().emitter().sprite.texture->width(), 300);
  EXPECT_EQ(speed_of(file.draft()), 7);
}

TEST_F(EditedFileTest, APictureFromElsewhereIsSavedEvenIfOneBesideTheFileHasItsName) {
  write_dot("effect/dot.png", 255, 2);
  write_dot("art/dot.png", 255, 5);
  folder.write("effect/spark.plist", kSparkFile);
  file = open("effect/spark.plist");
  const auto picture = file.load_picture(folder / "art/dot.png").value();
  EmitterDef emitter = file.draft().emitter();
  emitter.sprite.texture_file_name = picture.name;
  emitter.sprite.texture = picture.texture;
  ASSERT_TRUE(file.draft().change("Picture", emitter));
  ASSERT_TRUE(file.save());
  EXPECT_EQ(open("effect/spark.plist").draft().emitter().sprite.texture->width(), 5);
}

TEST_F(EditedFileTest, AShippedEffectIsSavedAsACopyThatStandsAlone) {
  file = EditedFile::open(tools::find_effect("fire").value()).value();
  const TextureRef texture = file.draft().emitter().sprite.texture;
  EXPECT_FALSE(file.is_modified());
  EXPECT_FALSE(file.save());
  ASSERT_TRUE(save_as(folder / "火.plist"));
  EXPECT_EQ(file.name(), "火.plist");
  EXPECT_EQ(file.draft().undo_label(), "");
  EXPECT_EQ(*open("火.plist").draft().emitter().sprite.texture, *texture);
}

TEST_F(EditedFileTest, SavingIsNoStepOfTheHistory) {
  file = EditedFile::untitled();
  ASSERT_TRUE(file.draft().add(starter_emitter()));
  ASSERT_TRUE(save_as(folder / "new.plist"));
  EXPECT_EQ(file.draft().undo_label(), "Add emitter");
  EXPECT_FALSE(file.is_modified());
}

TEST_F(EditedFileTest, PicturesCanBeExtractedAndEmbedded) {
  file = EditedFile::untitled();
  ASSERT_TRUE(save_as(folder / "new.plist", Pictures::extract));
  EXPECT_TRUE(load_texture(folder / "soft_dot.png"));
  ASSERT_TRUE(save_as(file.path(), Pictures::embed));
  std::filesystem::remove(folder / "soft_dot.png");
  EXPECT_THAT(load(folder / "new.plist").value().warnings, testing::IsEmpty());
}

TEST_F(EditedFileTest, WhatAFormatCannotHoldIsToldBeforeAnythingIsWrittenAndCanBeUndone) {
  file = EditedFile::open(tools::find_effect("hit").value()).value();
  const EffectDef whole = file.draft().definition();
  const PlannedSave plan = file.plan_save_as(folder / "hit.pex").value();
  EXPECT_THAT(plan.warnings, testing::IsSupersetOf({testing::Field(&Diagnostic::problem, Problem::cannot_hold),
                                                    testing::Field(&Diagnostic::problem, Problem::invisible)}));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  EXPECT_EQ(file.draft().definition(), whole);

  ASSERT_TRUE(file.save_as(plan));
  EXPECT_EQ(file.draft().size(), 1);
  EXPECT_FALSE(file.is_modified());
  file.draft().undo();
  EXPECT_EQ(file.draft().definition(), whole);
  EXPECT_EQ(file.save().error().problem, Problem::cannot_hold);
  ASSERT_TRUE(save_as(folder / "all.plist"));
  EXPECT_EQ(open("all.plist").draft().size(), whole.emitters.size());
}

TEST_F(EditedFileTest, SaveAsSparesAFileThatCameOrChangedWhileTheUserWasAsked) {
  for (const char* theirs : {"came", "changed"}) {
    const PlannedSave plan = file.plan_save_as(folder / "b.pex").value();
    folder.write("b.pex", theirs);
    EXPECT_FALSE(file.save_as(plan));
    EXPECT_EQ(folder.read("b.pex"), theirs);
    EXPECT_EQ(file.name(), "spark.plist");
  }
  EXPECT_TRUE(save_as(folder / "b.pex"));
}

}  // namespace
}  // namespace mote::editor
