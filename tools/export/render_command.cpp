#include "export/render_command.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <mote/check.hpp>
#include <mote/files.hpp>

#include "common/effect_source.hpp"
#include "common/progress_bar.hpp"

namespace mote::tools {
namespace {

Exit misused(std::string flag, std::string message) {
  report({.key = std::move(flag), .message = std::move(message)});
  return Exit::bad_usage;
}

/// Lets only an empty file be replaced, or one that starts as the format of its extension does.
Result<void> replace_own_kind(const std::filesystem::path& file) {
  std::array<char, 12> start{};
  std::ifstream stream(file, std::ios::binary);
  const std::string_view head(start.data(), static_cast<std::size_t>(stream.read(start.data(), start.size()).gcount()));
  const std::optional<PictureFormat> format = picture_format(file);
  if ((head.empty() && stream.eof()) || (format == PictureFormat::png && head.starts_with("\x89PNG\r\n\x1A\n")) ||
      (format == PictureFormat::gif && (head.starts_with("GIF87a") || head.starts_with("GIF89a"))) ||
      (format == PictureFormat::webp && head.starts_with("RIFF") && head.ends_with("WEBP"))) {
    return {};
  }
  return tl::make_unexpected(Diagnostic{
      .problem = Problem::file_exists,
      .path = to_utf8(file),
      .message =
          fmt::format("this file exists, and is no {} picture; --force replaces it", to_utf8(file.extension()))});
}

/// Runs an export under a progress bar.
template <class Export>
Exit write_picture(const std::string& output, Export run) {
  const Result<void> written = [&] {
    ProgressBar bar;
    return run(from_utf8(output), [&](float done) {
      bar.show(done);
      return true;
    });
  }();
  if (!written) return fail(written.error());
  fmt::print("{}\n", output);
  return Exit::done;
}

Exit render_one(const EffectSource& source, const RenderOptions& options) {
  const Result<Effect> effect = open_effect(source, options.open);
  if (!effect) return fail(effect.error());
  // An empty picture, or one of squares, would otherwise be a puzzle.
  for (Diagnostic finding : check_definition(effect->definition())) {
    finding.path = to_utf8(source.path);
    if (finding.problem == Problem::invisible || finding.problem == Problem::solid_squares) report(finding);
  }
  return write_picture(options.output, [&](const std::filesystem::path& file, const Progress& progress) {
    return export_effect(*effect, file, options.picture, progress);
  });
}

/// A bad file fails the command, but does not keep the good ones off the sheet.
Exit render_all(std::span<const EffectSource> sources, const RenderOptions& options) {
  if (options.picture.sheet) return misused("--sheet", "a sprite sheet is of one effect; name one file");
  std::vector<LabelledEffect> effects;
  Exit exit = Exit::done;
  for (const EffectSource& source : sources) {
    const Result<Effect> effect = open_effect(source, options.open);
    if (effect) {
      effects.push_back({*effect, source.name()});
    } else if (!source.in_folder || effect.error().problem != Problem::not_an_effect) {
      exit = fail(effect.error());
    }
  }
  if (effects.empty()) return fail({.problem = Problem::not_an_effect, .message = "there is no effect to render"});
  const Exit written = write_picture(options.output, [&](const std::filesystem::path& file, const Progress& progress) {
    return export_contact_sheet(effects, file, options.picture, progress);
  });
  return written == Exit::done ? exit : written;
}

}  // namespace

Exit run_render(const RenderOptions& given) {
  RenderOptions options = given;
  if (!picture_format(from_utf8(options.output))) return misused("--output", "name a .png, .gif or .webp file");
  const auto sources = find_effects(options.files);
  if (!sources) return fail(sources.error());
  for (const EffectSource& source : *sources) {
    const Result<void> spared = check_spares_pictures(from_utf8(options.output), source, options.open);
    if (!spared) return fail(spared.error());
  }
  if (!options.force) {
    options.picture.may_replace = replace_own_kind;
    // Asked now as well, so that a long render is not in vain.
    std::error_code ignored;
    const std::filesystem::path output = from_utf8(options.output);
    const Result<void> allowed = is_regular_file(output, ignored) ? replace_own_kind(output) : Result<void>();
    if (!allowed) return fail(allowed.error());
  }
  const bool single = sources->size() == 1 && !sources->front().in_folder;
  return single ? render_one(sources->front(), options) : render_all(*sources, options);
}

}  // namespace mote::tools
