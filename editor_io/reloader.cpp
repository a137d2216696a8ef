#include <algorithm>
#include <mote/files.hpp>
#include <mote/reloader.hpp>
#include <optional>
#include <utility>

#include "reading.hpp"

namespace mote {
namespace io {

/// What changes when a file is written, replaced, made or removed.
struct Stamp {
  std::filesystem::path path;
  std::filesystem::file_time_type time{};
  std::uintmax_t size = 0;
  /// Only while the file is so new that another write could get the same time.
  std::optional<std::size_t> content_hash{};

  explicit Stamp(std::filesystem::path file) : path(std::move(file)) { look(); }

  /// True if the file is not as it was at the last look.
  bool look() {
    std::error_code is_absent;  // The calls then give values that no file has.
    const auto old = std::pair(time, size);
    time = std::filesystem::last_write_time(path, is_absent);
    size = std::filesystem::file_size(path, is_absent);
    if (is_absent) content_hash.reset();

    constexpr std::chrono::seconds kCoarsestClock(2);  // FAT's.
    const bool is_fresh =
        !is_absent && std::chrono::abs(std::filesystem::file_time_type::clock::now() - time) < kCoarsestClock;
    if (!is_fresh && !content_hash) return old != std::pair(time, size);
    const std::size_t hash = std::hash<std::string>{}(read_file(path).value_or(""));
    const bool is_rewritten = content_hash.value_or(hash) != hash;
    content_hash = is_fresh ? std::optional(hash) : std::nullopt;
    return is_rewritten || old != std::pair(time, size);
  }
};

struct Watch {
  std::filesystem::path path;
  std::optional<LoadedEffect> effect{};
  bool has_reloaded = false;
  std::vector<Picture> pictures{};
  std::vector<Stamp> stamps{};  ///< Of every path that the last attempt looked at, each taken before it was read.
};

namespace {

/// A picture that was fine and now is not is probably still being written.
const Diagnostic* lost_picture(const LoadedEffect& before, const LoadedEffect& after) {
  const auto is_about_picture = [](const Diagnostic& warning) {
    return warning.problem == Problem::missing_picture || warning.problem == Problem::bad_picture;
  };
  const auto count = [&](const LoadedEffect& effect) {
    return std::ranges::count_if(effect.warnings, is_about_picture);
  };
  return count(after) > count(before) ? &*std::ranges::find_if(after.warnings, is_about_picture) : nullptr;
}

/// Updates the watch's stamps and, if all is well, its pictures.
Result<LoadedEffect> load_again(Watch& watch, const LoadOptions& options) {
  watch.stamps.assign(1, Stamp(watch.path));
  const Result<ParsedFile> file = read_with(options, watch.path).and_then([&](const std::string& bytes) {
    return parse_overridden(bytes, watch.path, options);
  });
  if (!file) return tl::make_unexpected(file.error());
  Reading reading = read_effect(*file, watch.path, options, watch.pictures, [&](const std::filesystem::path& path) {
    if (std::ranges::find(watch.stamps, path, &Stamp::path) == watch.stamps.end()) watch.stamps.emplace_back(path);
  });
  if (!reading.effect) return reading.effect;
  if (const Diagnostic* lost = watch.effect ? lost_picture(*watch.effect, *reading.effect) : nullptr) {
    Diagnostic error = *lost;
    error.severity = Severity::error;
    error.message = error.problem == Problem::missing_picture ? "the picture cannot be found"
                                                              : "the picture is damaged or half written";
    return tl::make_unexpected(error);
  }
  watch.pictures = std::move(reading.pictures);
  return reading.effect;
}

}  // namespace
}  // namespace io

const LoadedEffect& WatchedEffect::current() const { return *watch_->effect; }

Reloader::Reloader(LoadOptions options, std::chrono::milliseconds period)
    : options_(std::move(options)), period_(period) {
  if (!options_.textures) options_.textures = std::make_shared<TextureCache>();
}

Result<WatchedEffect> Reloader::watch(const std::filesystem::path& path) {
  const auto known = std::ranges::find(watches_, path, &io::Watch::path);
  const auto watch =
      known != watches_.end() ? *known : watches_.emplace_back(std::make_shared<io::Watch>(io::Watch{path}));
  if (watch->effect) return WatchedEffect(watch);
  return io::load_again(*watch, options_).map([&](LoadedEffect&& effect) {
    watch->effect = std::move(effect);
    return WatchedEffect(watch);
  });
}

void Reloader::forget(const std::filesystem::path& path) {
  std::erase_if(watches_, [&](const auto& watch) { return watch->path == path; });
}

std::vector<Reload> Reloader::poll(World& world) {
  // Each frame takes its share of the effects, so that many of them cause no hitch.
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> elapsed = now - std::exchange(last_poll_, now);
  const auto all = static_cast<double>(watches_.size());
  owed_ = period_.count() > 0 ? std::min(all, owed_ + all * (elapsed / period_)) : all;

  std::vector<Reload> reloads;
  for (; owed_ >= 1; --owed_) {
    io::Watch& watch = *watches_[next_++ % watches_.size()];
    // A restore may have brought an earlier version back.
    if (watch.has_reloaded) world.replace(*watch.effect, *watch.effect);
    if (std::ranges::none_of(watch.stamps, &io::Stamp::look)) continue;
    Result<LoadedEffect> effect = io::load_again(watch, options_);
    if (effect) {
      watch.has_reloaded = watch.effect.has_value();
      if (watch.effect) world.replace(*watch.effect, *effect);
      watch.effect = *effect;
    }
    reloads.push_back({watch.path, std::move(effect)});
  }
  return reloads;
}

}  // namespace mote
