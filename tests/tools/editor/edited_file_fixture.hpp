#pragma once

#include <mote/files.hpp>

#include "editor/model/edited_file.hpp"
#include "support/scratch_folder.hpp"
#include "tools/editor/fixtures.hpp"

namespace mote::editor {

inline const std::string kSparkWithDot =
    replaced(kSparkFile, "studioNote</key> <string>approved", "textureFileName</key> <string>dot.png");

class EditedFileTest : public testing::Test {
 protected:
  EditedFile open(std::string_view name = "spark.plist") { return EditedFile::open({.path = folder / name}).value(); }

  /// As a user who agrees to every warning.
  Result<std::vector<std::filesystem::path>> save_as(const std::filesystem::path& target,
                                                     Pictures pictures = Pictures::keep) {
    return file.plan_save_as(target, pictures).and_then([&](const PlannedSave& plan) { return file.save_as(plan); });
  }

  /// The tests tell pictures apart by their widths.
  void write_dot(std::string_view name, std::uint8_t red, int width) {
    const std::vector<std::uint8_t> pixels(static_cast<std::size_t>(width) * 4, red);
    folder.write(name, encode_png(width, 1, pixels).value());
  }
  [[nodiscard]] int staged_width() const { return file.draft().emitter().sprite.texture->width(); }

  test::ScratchFolder folder;
  std::string path = folder.write("spark.plist", kSparkFile);
  std::string faster = replaced(kSparkFile, "<real>100</real>", "<real>2500</real>");
  EditedFile file = open();
};

}  // namespace mote::editor
