#include "reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mote/files.hpp>
#include <tuple>

#include "keys/paths.hpp"
#include "keys/read.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

/// For an effect that names no picture and embeds none.
void report_no_texture(const Node& root, Findings& findings) {
  if (!trimmed(root.text_of(kTextureNameKey)).empty() || !trimmed(root.text_of(kTextureDataKey)).empty()) return;
  for (const std::string_view key : {"spriteFrameUuid", "textureUuid"}) {
    if (root.text_of(key).empty()) continue;
    return findings.add(
        Severity::warning, Problem::missing_picture, 0, std::string(key),
        "only Cocos Creator can find a texture by its UUID, so a soft dot is drawn; set textureFileName");
  }
  // In a file of our own the soft dot is a choice.
  findings.add(root.find(kVersionKey) != nullptr ? Severity::note : Severity::warning, Problem::missing_picture, 0,
               std::string(kTextureNameKey), "there is no texture, so a soft dot is drawn; cocos2d-x needs one");
}

std::vector<Picture> load_pictures(const Node& root, EffectDef& definition, PictureLoader loader, Findings& findings) {
  report_no_texture(root, findings);
  for (std::size_t index = 0; index < definition.emitters.size(); ++index) {
    EmitterDef& emitter = definition.emitters[index];
    for (const PictureSlot& slot : kPictureSlots) {
      Findings unheard;
      const bool is_idle = slot.name_key == kMaskNameKey && emitter.shape.type != ShapeType::mask;
      slot.texture(emitter) =
          loader.load(emitter_dict(root, index), emitter_path(index), slot, is_idle ? unheard : findings).texture;
    }
  }
  return loader.take();
}

}  // namespace

tl::unexpected<Diagnostic> failure_in(const std::filesystem::path& path, Diagnostic error) {
  error.path = to_utf8(path);
  return tl::make_unexpected(std::move(error));
}

void place_in_file(std::vector<Diagnostic>& diagnostics, const Node& root, const std::filesystem::path& path) {
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.path = to_utf8(path);
    if (diagnostic.line == 0) diagnostic.line = line_at(root, diagnostic.key);
  }
  std::ranges::sort(diagnostics, {}, [](const Diagnostic& d) { return std::tie(d.line, d.key, d.message); });
}

Result<ParsedFile> parse_effect(std::string_view bytes, const std::filesystem::path& path, const Limits& limits) {
  Result<ParsedFile> file = check_length(bytes, limits).and_then([&] { return parse_file(bytes); });
  if (!file) return failure_in(path, file.error());
  if (const Result<void> known = recognise(file->root); !known) return failure_in(path, known.error());
  return file;
}

Result<ParsedFile> parse_overridden(std::string_view bytes, const std::filesystem::path& path,
                                    const LoadOptions& options) {
  Result<ParsedFile> file = parse_effect(bytes, path, options.limits);
  if (!file) return file;
  for (const std::string& assignment : options.overrides) {
    if (const Result<void> done = assign(*file, assignment); !done) return failure_in(path, done.error());
  }
  return file;
}

Reading read_effect(const ParsedFile& file, const std::filesystem::path& path, const LoadOptions& options,
                    std::span<const Picture> known, PathObserver observer) {
  Findings findings;
  EffectDef definition = read_definition(file, options.limits, findings);
  std::vector<Picture> pictures =
      load_pictures(file.root, definition, {path, options, known, std::move(observer)}, findings);
  Result<Effect> created = Effect::create(definition, options.limits);
  if (!created) findings.add(created.error());
  std::vector<Diagnostic> diagnostics = findings.take();
  place_in_file(diagnostics, file.root, path);

  const auto error = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
  Result<LoadedEffect> effect =
      error != diagnostics.end() ? Result<LoadedEffect>(tl::unexpect, *error) : LoadedEffect{std::move(*created)};
  for (const Diagnostic& diagnostic : diagnostics) {
    if (effect && diagnostic.severity == Severity::warning) effect->warnings.push_back(diagnostic);
  }
  return {std::move(definition), std::move(pictures), std::move(diagnostics), std::move(effect)};
}

Result<std::shared_ptr<const Source>> make_source(std::string bytes, const std::filesystem::path& path,
                                                  LoadOptions options, std::span<const Picture> known) {
  Result<ParsedFile> file = parse_effect(bytes, path, options.limits);
  if (!file) return tl::make_unexpected(file.error());
  if (!options.textures) options.textures = std::make_shared<TextureCache>();
  Reading reading = read_effect(*file, path, options, known);
  return std::make_shared<const Source>(
      Source{path, std::move(options), std::move(bytes), std::move(*file), std::move(reading)});
}

}  // namespace mote::io

namespace mote {

Result<LoadedEffect> load_from_memory(std::string_view bytes, const std::filesystem::path& path,
                                      const LoadOptions& options) {
  return io::parse_overridden(bytes, path, options).and_then([&](const io::ParsedFile& file) {
    return io::read_effect(file, path, options).effect;
  });
}

Result<LoadedEffect> load(const std::filesystem::path& path, const LoadOptions& options) {
  return io::read_with(options, path).and_then([&](const std::string& bytes) {
    return load_from_memory(bytes, path, options);
  });
}

}  // namespace mote
