/// The reverse of loading pictures: making a dict's name and data give the picture that is wanted.
#pragma once

#include <filesystem>
#include <mote/document.hpp>
#include <span>
#include <string>
#include <vector>

#include "pictures/loader.hpp"

namespace mote::io {

/// A picture to write beside the effect.
struct NewFile {
  std::filesystem::path path;
  std::string bytes;
  TextureRef texture;
};

class PicturePlacer {
 public:
  /// For the effect file at `path`. The `known` pictures are written as they were read, where other programs could
  /// read that too. `options` must have a TextureCache, and outlive the placer.
  PicturePlacer(const std::filesystem::path& path, const LoadOptions& options, std::span<const Picture> known);

  /// After a change of definition, in which a new name alone means that file's picture.
  [[nodiscard]] Result<void> update(Node& dict, const PictureSlot& slot, const TextureRef& wanted);
  /// For saving under `path`.
  [[nodiscard]] Result<void> place(Node& dict, const PictureSlot& slot, const TextureRef& wanted, Pictures where);

  [[nodiscard]] const std::vector<NewFile>& new_files() const { return new_files_; }

 private:
  /// Nothing if the name finds no file, and null if that is no picture.
  [[nodiscard]] std::optional<TextureRef> texture_named(std::string_view name);
  [[nodiscard]] TextureRef embedded_in(const Node& dict, const PictureSlot& slot);
  [[nodiscard]] const Picture* known_as(const TextureRef& texture) const;
  [[nodiscard]] Result<std::string> picture_file(const TextureRef& texture) const;
  /// A name like the one given that finds either no file or this very picture.
  [[nodiscard]] std::string free_name(std::string_view name, std::string_view extension, const TextureRef& texture);
  [[nodiscard]] Result<void> embed(Node& dict, const PictureSlot& slot, const TextureRef& texture);
  [[nodiscard]] Result<void> extract(Node& dict, const PictureSlot& slot, const TextureRef& texture);

  std::filesystem::path path_;
  const LoadOptions& options_;
  std::span<const Picture> known_;
  PictureLoader loader_;
  std::vector<NewFile> new_files_;
};

}  // namespace mote::io
