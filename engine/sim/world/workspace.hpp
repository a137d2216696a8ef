#pragma once

#include "sim/draw/builder.hpp"
#include "sim/storage/memory_cache.hpp"
#include "sim/tick/tick.hpp"
#include "sim/world/replacements.hpp"
#include "sim/world/scene.hpp"

namespace mote::sim {

/// What a World needs beside its state: its options, what follows from the state, and memory that it reuses.
struct Workspace {
  WorldOptions options;
  YFlip flip;
  std::vector<Worker> workers;
  Order order{};
  Surroundings surroundings{};  ///< The scene's forces and colliders, unless stale.
  bool surroundings_stale = false;
  std::vector<Rect> wakers{};  ///< For the use of sleep.cpp.
  Replacements replacements{};
  MemoryCache cache{};
  DrawListBuilder builder{};
  double seconds_since_trim = 0;
  std::size_t most_effects = 0;  ///< Since the last trim.

  explicit Workspace(WorldOptions given);

  [[nodiscard]] const ParallelFor* parallel_for() const {
    return options.parallel_for ? &options.parallel_for : nullptr;
  }
  /// For work on the calling thread.
  [[nodiscard]] TickContext context(const Scene& scene);
  /// Advances the effects that are awake, and lists their events in an order that does not depend on the threads.
  void advance(Scene& scene, Elapsed elapsed);
  /// Counts the time that passes, and now and then frees the memory that has lain unused.
  void age(Scene& scene, float seconds);
  [[nodiscard]] std::size_t bytes() const;
};

/// The kernels that programs are compiled for.
[[nodiscard]] Catalog catalog();

}  // namespace mote::sim
