/// Hot reload: effects that follow their files and pictures on disk.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <mote/load.hpp>
#include <mote/world.hpp>
#include <vector>

namespace mote {

namespace io {
struct Watch;
}

/// The last good version of a watched file. Cheap to copy, and it may outlive its Reloader.
class WatchedEffect {
 public:
  /// Valid until the next `Reloader::poll`.
  [[nodiscard]] const LoadedEffect& current() const;
  /// So that it can be given to `World::play`.
  operator const Effect&() const { return current(); }

 private:
  friend class Reloader;
  explicit WatchedEffect(std::shared_ptr<const io::Watch> watch) : watch_(std::move(watch)) {}

  std::shared_ptr<const io::Watch> watch_;
};

/// What came of one change on disk.
struct Reload {
  std::filesystem::path path;   ///< As given to `watch`.
  Result<LoadedEffect> effect;  ///< The new version, or why the last good one stays.
};

/// Needs no thread and no service of the system: each `poll` looks at the dates and sizes of a few files. Those
/// are the disk's, even if a file reader does the reading.
class Reloader {
 public:
  /// Each file is looked at once in every `period`; with 0, at every poll.
  explicit Reloader(LoadOptions options = {}, std::chrono::milliseconds period = std::chrono::milliseconds(100));

  /// Loads a file and watches it. Watching a path again gives the same effect.
  /// A file that does not load is watched all the same, so `poll` says when it has been mended.
  [[nodiscard]] Result<WatchedEffect> watch(const std::filesystem::path& path);
  /// Stops watching. What plays carries on as it is.
  void forget(const std::filesystem::path& path);

  /// Call each frame. Makes all that play a changed effect in `world` carry on as its new version.
  std::vector<Reload> poll(World& world);

 private:
  LoadOptions options_;
  std::chrono::milliseconds period_;
  std::vector<std::shared_ptr<io::Watch>> watches_;
  std::chrono::steady_clock::time_point last_poll_ = std::chrono::steady_clock::now();
  double owed_ = 0;  ///< Files due a look.
  std::size_t next_ = 0;
};

}  // namespace mote
