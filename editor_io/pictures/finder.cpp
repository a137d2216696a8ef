#include "pictures/finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mote/files.hpp>
#include <mote/parameters.hpp>

#include "tree/text.hpp"

namespace mote::io {
namespace {

using std::filesystem::path;

/// The way from a folder down to a file, judged by their names alone; empty if the file is not under it.
path way_down(const path& folder, const path& file) {
  const path way = file.lexically_normal().lexically_relative(folder.lexically_normal());
  return way.empty() || *way.begin() == ".." ? path() : way;
}

/// The entry of a folder that has this name in any letter case. Of several, the exact one or else the least.
path entry_in_any_case(const path& folder, const path& name) {
  std::error_code error;
  if (std::filesystem::exists(folder / name, error)) return folder / name;
  const std::string wanted = to_utf8(name);
  path found;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const path& candidate = entry->path();
    if (same_name(to_utf8(candidate.filename()), wanted) && (found.empty() || candidate < found)) found = candidate;
  }
  return found;
}

path made_absolute(const path& relative) {
  std::error_code error;
  return std::filesystem::absolute(relative, error);
}

}  // namespace

std::string_view base_name(std::string_view name) { return name.substr(name.find_last_of("/\\") + 1); }

Result<void> check_length(std::string_view bytes, const Limits& limits) {
  if (bytes.size() <= limits.file_bytes) return {};
  return failure(Problem::over_limit, "", fmt::format("a file can be {} bytes long at most", limits.file_bytes));
}

Result<std::string> read_with(const LoadOptions& options, const path& path) {
  if (!options.read_file) return read_file(path, options.limits.file_bytes);
  std::optional<std::string> bytes = options.read_file(path);
  Result<void> fits = bytes ? check_length(*bytes, options.limits)
                            : failure(Problem::file_access, "", "cannot read it: there is no such file");
  if (fits) return std::move(*bytes);
  fits.error().path = to_utf8(path);
  return tl::make_unexpected(fits.error());
}

Finder::Finder(const path& effect_path, const LoadOptions& options, PathObserver observer)
    : options_(options), observer_(std::move(observer)) {
  if (!effect_path.empty() || options.read_file) {
    folders_.push_back(effect_path.has_parent_path() ? effect_path.parent_path() : ".");
  }
  if (!options.asset_root.empty()) folders_.push_back(options.asset_root);
}

std::optional<FoundFile> Finder::find(std::string_view name) const {
  constexpr std::size_t kLongestName = 4096;
  name = trimmed(name);
  if (base_name(name).empty() || name.size() > kLongestName || name.find('\0') != name.npos) return std::nullopt;
  std::string slashed(name);
  std::ranges::replace(slashed, '\\', '/');
  const path written = from_utf8(slashed);

  for (const path& folder : folders_) {
    std::optional<FoundFile> found = read(folder / written);
    if (!found && written.has_root_path()) found = read(folder / written.relative_path());
    if (!found && written.has_parent_path()) found = read(folder / written.filename());
    if (found) return found;
  }
  return std::nullopt;
}

std::optional<FoundFile> Finder::read(const path& candidate) const {
  if (options_.read_file) {
    const auto holds = [&](const path& folder) { return !way_down(folder, candidate).empty(); };
    if (std::ranges::none_of(folders_, holds)) return std::nullopt;
    const path file = candidate.lexically_normal();
    if (observer_) observer_(file);
    Result<std::string> bytes = read_with(options_, file);
    if (!bytes && bytes.error().problem == Problem::file_access) return std::nullopt;
    return FoundFile{file, std::move(bytes)};
  }

  for (const path& folder : folders_) {
    const path way = way_down(made_absolute(folder), made_absolute(candidate));
    if (way.empty()) continue;
    if (observer_) observer_(folder / way);
    path file = folder;
    for (const path& step : way) {
      file = entry_in_any_case(file, step);
      if (file.empty()) return std::nullopt;
    }
    // A symbolic link may lead anywhere, so where the file really is must be inside too.
    std::error_code error;
    const path real = std::filesystem::canonical(file, error);
    const auto holds = [&](const path& allowed) {
      return !way_down(std::filesystem::canonical(allowed, error), real).empty();
    };
    if (!std::filesystem::is_regular_file(real, error) || std::ranges::none_of(folders_, holds)) return std::nullopt;
    if (observer_) observer_(file);
    return FoundFile{file.lexically_normal(), read_with(options_, file)};
  }
  return std::nullopt;
}

}  // namespace mote::io
