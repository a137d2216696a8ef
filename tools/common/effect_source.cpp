#include "common/effect_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <mote/document.hpp>
#include <mote/files.hpp>
#include <mote/parameters.hpp>
#include <tuple>

#include "common/report.hpp"
#include "common/shipped_files.hpp"

namespace mote::tools {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Diagnostic> file_error(std::string_view path, std::string message) {
  return tl::unexpected(
      Diagnostic{.problem = Problem::file_access, .path = std::string(path), .message = std::move(message)});
}

std::optional<std::string> read_shipped(const fs::path& path) {
  const auto files = shipped_files();
  const auto file = std::ranges::find(files, to_utf8(path.filename()), &ShippedFile::name);
  if (file == files.end()) return std::nullopt;
  return std::string(file->bytes.begin(), file->bytes.end());
}

Result<std::vector<EffectSource>> effects_under(const fs::path& folder) {
  std::vector<EffectSource> found;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    std::error_code ignored;
    // Hidden files include the `._name.plist` that macOS leaves beside each file in an archive.
    if (to_utf8(entry->path().filename()).starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (format_for(entry->path()) && entry->is_regular_file(ignored)) {
      found.push_back({.path = entry->path(), .in_folder = true});
    }
  }
  if (error) return file_error(to_utf8(folder), "cannot search this folder: " + error.message());
  if (found.empty()) return file_error(to_utf8(folder), "this folder holds no .plist, .pex or .json file");
  std::ranges::sort(found, {}, &EffectSource::path);
  return found;
}

}  // namespace

std::string EffectSource::name() const { return to_utf8(path.stem()); }

std::optional<std::string> read_if_there(const fs::path& path) {
  Result<std::string> bytes = read_file(path);
  return bytes ? std::optional(std::move(*bytes)) : std::nullopt;
}

std::vector<EffectSource> shipped_effects() {
  std::vector<EffectSource> effects;
  for (const ShippedFile& file : shipped_files()) {
    if (file.name.ends_with(".plist")) effects.push_back({.path = file.name, .shipped = true});
  }
  std::ranges::stable_partition(effects, [](const EffectSource& each) { return !each.name().starts_with("book_"); });
  return effects;
}

Result<EffectSource> find_effect(std::string_view file) {
  const fs::path path = from_utf8(file);
  std::error_code ignored;
  const fs::file_type type = fs::status(path, ignored).type();
  if (type != fs::file_type::not_found && type != fs::file_type::directory) return EffectSource{.path = path};

  std::vector<std::string> names;
  for (const EffectSource& effect : shipped_effects()) {
    names.push_back(effect.name());
    if (same_name(names.back(), file)) return effect;
  }
  if (type == fs::file_type::directory) return file_error(file, "this is a folder; name a file in it");
  if (path.has_parent_path() || path.has_extension()) return file_error(file, "no such file");
  return file_error(file, fmt::format("no such file or shipped effect; those shipped are {}", fmt::join(names, ", ")));
}

Result<std::vector<EffectSource>> find_effects(std::span<const std::string> arguments) {
  if (arguments.empty()) return shipped_effects();
  std::vector<EffectSource> effects;
  for (const std::string& argument : arguments) {
    std::error_code ignored;
    const auto found = fs::is_directory(from_utf8(argument), ignored)
                           ? effects_under(from_utf8(argument))
                           : find_effect(argument).map([](const EffectSource& one) { return std::vector{one}; });
    if (!found) return found;
    effects.insert(effects.end(), found->begin(), found->end());
  }
  return effects;
}

LoadOptions load_options(const EffectSource& source, const OpenOptions& options) {
  LoadOptions load{.asset_root = from_utf8(options.assets), .overrides = options.overrides};
  if (!source.shipped) return load;
  load.read_file = [](const fs::path& path) -> std::optional<std::string> {
    if (auto bytes = read_shipped(path)) return bytes;
    // `--set textureFileName=...` may name a picture of the user's own.
    return read_if_there(path);
  };
  return load;
}

Result<void> check_spares_pictures(const fs::path& path, const EffectSource& source, const OpenOptions& options) {
  const auto in_full = [](const fs::path& file) {
    std::error_code ignored;
    return to_utf8(fs::weakly_canonical(fs::absolute(file, ignored), ignored));
  };
  bool is_sought = false;
  LoadOptions trial = load_options(source, options);
  trial.read_file = [&](const fs::path& file) {
    if (auto bytes = source.shipped ? read_shipped(file) : std::nullopt) return bytes;
    is_sought = is_sought || same_name(in_full(file), in_full(path)) || is_same_file(file, path);
    return read_if_there(file);
  };
  std::ignore = load(source.path, trial);
  if (!is_sought) return {};
  return file_error(to_utf8(path), fmt::format("{} takes a picture from a file of this name; choose another name",
                                               to_utf8(source.path.filename())));
}

Result<Effect> open_effect(const EffectSource& source, const OpenOptions& options) {
  return load(source.path, load_options(source, options)).map([](const LoadedEffect& loaded) {
    report(loaded.warnings);
    return static_cast<const Effect&>(loaded);
  });
}

Result<Effect> open_effect(std::string_view file, const OpenOptions& options) {
  return find_effect(file).and_then([&](const EffectSource& source) { return open_effect(source, options); });
}

}  // namespace mote::tools
