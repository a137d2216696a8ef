#pragma once

#include "sim/frame.hpp"
#include "sim/scene.hpp"

namespace mote::sim {

/// What a World needs beside its state: its options, and memory that it reuses.
struct Workspace {
  WorldOptions options;
  Boundary boundary;
  std::vector<Worker> workers;
  Surroundings surroundings{};  ///< The scene's forces and colliders, unless stale.
  bool surroundings_stale = false;
  std::vector<Stretch> stretches{};
  MemoryCache cache{};
  Frame frame{};
  Frame bounds_frame{};  ///< Apart, so that asking for bounds leaves the DrawList valid.

  explicit Workspace(WorldOptions given);

  [[nodiscard]] const ParallelFor* parallel_for() const {
    return options.parallel_for ? &options.parallel_for : nullptr;
  }
  /// For work on the calling thread.
  [[nodiscard]] Context context(const Scene& scene);
  /// Advances every effect, and lists their events in an order that does not depend on the number of threads.
  void advance(Scene& scene, float seconds);
  /// Leaves out what is far from `view`, unless that is null.
  [[nodiscard]] std::span<const Run> draw(Scene& scene, const Rect* view);
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// Fills `stretches`. Without threads there is one, of all effects.
  void cut_order(Scene& scene);
};

}  // namespace mote::sim
