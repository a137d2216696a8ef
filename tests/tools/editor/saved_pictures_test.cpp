#include <array>
#include <random>

#include "editor/model/pictures.hpp"
#include "editor/model/recovery.hpp"
#include "tools/editor/edited_file_fixture.hpp"

namespace mote::editor {
namespace {

class SavedPictures : public EditedFileTest {
 protected:
  SavedPictures() {
    write_dot("here/dot.png", 255, 2);
    write_dot("there/dot.png", 255, 5);
    folder.write("here/spark.plist", kSparkWithDot);
    file = open("here/spark.plist");
  }

  EditedFile::Picture choose(std::string_view name, bool as_mask = false) {
    EditedFile::Picture picture = file.load_picture(folder / name).value();
    EmitterDef emitter = file.draft().emitter();
    (as_mask ? emitter.shape.mask_file_name : emitter.sprite.texture_file_name) = picture.name;
    (as_mask ? emitter.shape.mask : emitter.sprite.texture) = picture.texture;
    EXPECT_TRUE(file.draft().change("Picture", emitter));
    file.draft().settle();
    return picture;
  }

  /// Of every texture and mask; 0 for none.
  static std::vector<int> widths_in(EffectDef effect) {
    std::vector<int> widths;
    for (const PictureRef& picture : pictures_of(effect))
      widths.push_back(picture.texture ? picture.texture->width() : 0);
    return widths;
  }
  [[nodiscard]] std::vector<int> staged_widths() const { return widths_in(file.draft().definition()); }
  [[nodiscard]] std::vector<int> played_widths() const { return widths_in(load(file.path()).value().definition()); }

  [[nodiscard]] std::string saved_value(std::string_view key) const {
    return Document::open(file.path()).value().get(key).value().at(0).value;
  }
};

TEST_F(SavedPictures, UndoingPastSaveAsDoesNotBringInANamesakeFromTheNewFolder) {
  for (const char* name : {"there/spark.plist", "there/spark.pex"}) {
    file = open("here/spark.plist");
    set_speed(file.draft(), 7);
    ASSERT_TRUE(save_as(folder / name));
    while (!file.draft().undo_label().empty()) file.draft().undo();
    ASSERT_TRUE(file.save());
    EXPECT_EQ(staged_width(), 2);
    EXPECT_EQ(played_widths(), staged_widths());
    EXPECT_FALSE(file.is_modified());
    EXPECT_EQ(load_texture(folder / "there/dot.png").value()->width(), 5);
  }
}

TEST_F(SavedPictures, APictureThatIsRepaintedBetweenItsChoiceAndTheSaveKeepsTheLink) {
  for (const bool has_file : {true, false}) {
    if (!has_file) file = EditedFile::untitled();
    write_dot("here/art/star.png", 255, 3);
    choose("here/art/star.png");
    write_dot("here/art/star.png", 255, 9);
    ASSERT_TRUE(has_file ? file.save() : save_as(folder / "here/new.plist"));
    EXPECT_EQ(saved_value("textureFileName"), "art/star.png");
    EXPECT_EQ(staged_width(), 9);
    EXPECT_EQ(played_widths(), staged_widths());
  }
}

TEST_F(SavedPictures, APictureThatWasChosenBeforeAKillKeepsTheLink) {
  file = EditedFile::untitled();
  write_dot("here/art/star.png", 255, 3);
  choose("here/art/star.png");
  ASSERT_TRUE(Recovery(folder / "recovery").keep(file));
  Recovery next(folder / "recovery");
  file = next.recover(next.leftovers().at(0)).value();
  ASSERT_TRUE(save_as(folder / "here/new.plist"));
  EXPECT_EQ(saved_value("textureFileName"), "art/star.png");
  write_dot("here/art/star.png", 255, 9);
  EXPECT_EQ(played_widths().front(), 9);
}

TEST_F(SavedPictures, ASaveThatBeatsTheReloadOfARepaintedPictureKeepsTheLink) {
  set_speed(file.draft(), 7);
  write_dot("here/dot.png", 255, 9);
  ASSERT_TRUE(file.save());
  EXPECT_EQ(staged_width(), 9);
  EXPECT_EQ(saved_value("textureFileName"), "dot.png");
  EXPECT_EQ(saved_value("textureImageData"), "");
}

TEST_F(SavedPictures, APictureRepaintedWhileTheUserIsAskedReachesTheStage) {
  const PlannedSave plan = file.plan_save_as(folder / "here/b.pex").value();
  write_dot("here/dot.png", 255, 9);
  ASSERT_TRUE(file.save_as(plan));
  EXPECT_EQ(staged_width(), 9);
  EXPECT_FALSE(file.is_modified());
}

TEST_F(SavedPictures, TheFilePlaysWhatWasOnTheStageAfterAnySequenceOfSteps) {
  write_dot("art/dot.png", 255, 7);
  write_dot("here/more/dot.png", 255, 11);
  const std::array pictures{"here/dot.png", "there/dot.png", "art/dot.png", "here/more/dot.png"};
  const std::array files{"here/spark.plist", "here/b.pex", "there/spark.plist", "there/b.pex", "art/b.plist"};
  std::mt19937 random(1);
  for (int step = 0; step < 400; ++step) {
    SCOPED_TRACE(step);
    const auto kind = random() % 8;
    if (kind < 2) choose(pictures.at(random() % pictures.size()), kind == 1);
    for (auto count = kind == 2 || kind == 3 ? 1 + random() % 4 : 0; count > 0; --count) file.draft().undo();
    if (kind == 4) file.draft().redo();
    if (kind < 5) continue;
    const std::vector<int> before = staged_widths();
    const std::string target = folder / files.at(random() % files.size());
    const auto saved = kind == 5 ? save_as(target, static_cast<Pictures>(random() % 3)) : file.save();
    ASSERT_TRUE(saved) << to_string(saved.error());
    ASSERT_EQ(staged_widths(), before);
    ASSERT_EQ(played_widths(), before);
    ASSERT_FALSE(file.is_modified());
  }
}

TEST_F(SavedPictures, ASwappedTextureGoesBesideAPexAndNoEmbeddedOneStays) {
  write_dot("here/star.png", 255, 7);
  for (const auto& [chosen, name, width] :
       {std::tuple{"there/dot.png", "dot-2.png", 5}, {"here/star.png", "star.png", 7}}) {
    file = open("here/spark.plist");
    ASSERT_TRUE(save_as(folder / "here/b.pex", Pictures::embed));
    choose(chosen);
    EXPECT_THAT(file.diagnostics(), testing::Each(testing::Field(&Diagnostic::severity, Severity::note)));
    ASSERT_TRUE(file.save());
    EXPECT_EQ(saved_value("textureImageData"), "");
    EXPECT_EQ(saved_value("textureFileName"), name);
    EXPECT_EQ(load_texture(folder.path() / "here" / name).value()->width(), width);
  }
}

TEST_F(SavedPictures, AChosenPictureStaysLinkedWhereverTheFileCanFindItAndIsOtherwiseCalledACopy) {
  write_dot("here/art/star.png", 255, 7);
  std::filesystem::create_directory_symlink("here", folder / "link");
  for (const char* name : {"here/art/star.png", "there/../here/art/star.png", "link/art/star.png"}) {
    const EditedFile::Picture inside = choose(name);
    EXPECT_EQ(inside.name, "art/star.png");
    EXPECT_FALSE(inside.is_copy);
  }
  EXPECT_TRUE(choose("there/dot.png").is_copy);

  write_dot("assets/fx/puff.png", 255, 9);
  file = EditedFile::open({.path = folder / "here/spark.plist"}, {.assets = folder / "assets"}).value();
  EXPECT_FALSE(choose("assets/fx/puff.png").is_copy);
  ASSERT_TRUE(file.save());
  EXPECT_EQ(saved_value("textureFileName"), "fx/puff.png");
  EXPECT_EQ(saved_value("textureImageData"), "");
}

TEST_F(SavedPictures, SaveAsTellsOfEachPictureThatItWouldCutOffFromItsFile) {
  const auto tells = [&](std::string_view name) {
    return std::ranges::count(file.plan_save_as(folder / name).value().warnings, Problem::picture_source,
                              &Diagnostic::problem) == 1;
  };
  EXPECT_FALSE(tells("here/b.plist"));
  EXPECT_TRUE(tells("there/b.plist"));

  file = EditedFile::untitled();
  choose("here/dot.png");
  EXPECT_TRUE(tells("there/b.plist"));
  EXPECT_FALSE(tells("b.plist"));
  ASSERT_TRUE(save_as(folder / "b.plist"));
  EXPECT_EQ(saved_value("textureFileName"), "here/dot.png");
  EXPECT_EQ(saved_value("textureImageData"), "");
}

}  // namespace
}  // namespace mote::editor
