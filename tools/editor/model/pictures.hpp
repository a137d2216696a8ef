/// The pictures of an effect that is being edited, and the files that they come from.
#pragma once

#include <filesystem>
#include <mote/load.hpp>
#include <optional>
#include <string>
#include <vector>

namespace mote::editor {

/// An emitter's texture or mask.
struct PictureRef {
  std::string& name;
  TextureRef& texture;
};
/// Two for each emitter, in order, whether or not they are set.
[[nodiscard]] std::vector<PictureRef> pictures_of(EffectDef& effect);

/// `loaded`, with the very textures of `known` wherever they are equal, so that only real changes show.
[[nodiscard]] EffectDef with_textures_of(EffectDef known, EffectDef loaded);

/// The name by which an effect file at `effect` finds a picture file. Nothing if no name does, as for a picture that
/// is outside both its folder and the asset root.
[[nodiscard]] std::optional<std::string> name_that_finds(const std::filesystem::path& picture,
                                                         const std::filesystem::path& effect,
                                                         const LoadOptions& options);

}  // namespace mote::editor
