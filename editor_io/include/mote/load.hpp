/// Loading effect files: XML and binary plist, pex, and the JSON of Particle Designer, Solar2D and Felgo.
/// The format is told by content. Any file is safe to load, whoever made it.
#pragma once

#include <filesystem>
#include <functional>
#include <mote/effect.hpp>
#include <mote/image.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

/// A file's bytes, or nothing if there is no such file.
using FileReader = std::function<std::optional<std::string>(const std::filesystem::path&)>;

struct LoadOptions {
  /// Where to look for pictures that are not beside the effect. Nothing outside these two folders is read.
  std::filesystem::path asset_root{};
  Limits limits{};
  /// Takes the place of the disk, for archives and Android assets.
  FileReader read_file{};
  /// Each is `key=value`, and counts as if the file said so: `maxParticles=50`, `forces[0].type=wind`.
  std::vector<std::string> overrides{};
  /// Makes effects with equal pictures share one Texture.
  std::shared_ptr<TextureCache> textures{};
};

struct LoadedEffect : Effect {
  /// What was wrong but did not stop the load, such as a missing texture.
  std::vector<Diagnostic> warnings{};
};

[[nodiscard]] Result<LoadedEffect> load(const std::filesystem::path& path, const LoadOptions& options = {});

/// `path` names the file in diagnostics and gives the folder of its pictures. Without it they are sought only under
/// the asset root, or through the file reader.
[[nodiscard]] Result<LoadedEffect> load_from_memory(std::string_view bytes, const std::filesystem::path& path = {},
                                                    const LoadOptions& options = {});

}  // namespace mote
