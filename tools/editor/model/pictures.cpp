#include "editor/model/pictures.hpp"

#include <algorithm>
#include <mote/document.hpp>
#include <mote/files.hpp>

namespace mote::editor {

namespace fs = std::filesystem;

std::vector<PictureRef> pictures_of(EffectDef& effect) {
  std::vector<PictureRef> pictures;
  for (EmitterDef& emitter : effect.emitters) {
    pictures.push_back({emitter.sprite.texture_file_name, emitter.sprite.texture});
    pictures.push_back({emitter.shape.mask_file_name, emitter.shape.mask});
  }
  return pictures;
}

EffectDef with_textures_of(EffectDef known, EffectDef loaded) {
  const std::vector<PictureRef> olds = pictures_of(known);
  const std::vector<PictureRef> news = pictures_of(loaded);
  for (std::size_t index = 0; index < std::min(olds.size(), news.size()); ++index) {
    const TextureRef& old = olds[index].texture;
    if (TextureRef& texture = news[index].texture; texture && old && *texture == *old) texture = old;
  }
  return loaded;
}

std::optional<std::string> name_that_finds(const fs::path& picture, const fs::path& effect,
                                           const LoadOptions& options) {
  for (const fs::path& folder : {effect.parent_path(), options.asset_root}) {
    if (folder.empty()) continue;
    std::error_code ignored;
    const fs::path way = relative(absolute(picture, ignored).parent_path(), folder, ignored) / picture.filename();
    // Only the loader knows all of its rules, so it is asked.
    EffectDef trial;
    std::string name = to_utf8(way.lexically_normal().generic_u8string());
    trial.emitters.front().sprite.texture_file_name = name;
    const Result<Document> document = Document::create(trial, effect, options);
    const auto is_it = [&](const PictureFile& found) { return is_same_file(found.path, picture); };
    if (document && !name.starts_with("../") && std::ranges::any_of(document->picture_files(), is_it)) return name;
  }
  return std::nullopt;
}

}  // namespace mote::editor
