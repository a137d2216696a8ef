/// The reverse of loading pictures: making a dict's name and data give the picture that is wanted.
#pragma once

#include <filesystem>
#include <mote/document.hpp>
#include <span>
#include <string>
#include <vector>

#include "pictures/loader.hpp"

namespace mote::io {

class PicturePlacer {
 public:
  /// For the tree of the effect file at `path`. The `known` pictures are written as they were read, where other
  /// programs could read that too. `options` must have a TextureCache. The tree, `options` and `known` must outlive the
  /// placer.
  PicturePlacer(const Node& root, Format format, const std::filesystem::path& path, const LoadOptions& options,
                std::span<const Picture> known);

  struct Change {
    PictureBy by;
    bool is_swapped;  ///< The dict had another name or picture.
  };
  /// After a change of definition.
  [[nodiscard]] Result<void> update(Node& dict, const PictureSlot& slot, const TextureRef& wanted, Change change);
  /// For saving under `path` what was a file of the format `from`.
  [[nodiscard]] Result<void> place(Node& dict, const PictureSlot& slot, const TextureRef& wanted, Pictures where,
                                   Format from);

  /// The known pictures, and the new ones to write beside the effect.
  [[nodiscard]] std::vector<Picture> pictures() const;

 private:
  /// Nothing if the name finds no file, and null if that is no picture.
  [[nodiscard]] std::optional<TextureRef> texture_named(std::string_view name);
  [[nodiscard]] TextureRef embedded_in(const Node& dict, const PictureSlot& slot);
  [[nodiscard]] const Picture* known_as(const TextureRef& texture) const;
  [[nodiscard]] Result<std::string> picture_file(const TextureRef& texture) const;
  /// A name like the one given that finds either no file or this very picture.
  /// One for a new file is also no name that an effect in the folder has for another picture.
  [[nodiscard]] std::string free_name(std::string_view name, std::string_view extension, const TextureRef& texture,
                                      Pictures where);
  [[nodiscard]] Result<void> embed(Node& dict, const PictureSlot& slot, const TextureRef& texture);
  [[nodiscard]] Result<void> extract(Node& dict, const PictureSlot& slot, const TextureRef& texture);

  const Node& root_;
  Format format_;
  std::filesystem::path path_;
  const LoadOptions& options_;
  std::span<const Picture> known_;
  PictureLoader loader_;
  std::vector<Picture> new_files_;
};

}  // namespace mote::io
