/// Forces and colliders in the form that the kernels use, whether they come from a file or from the game.
#pragma once

#include <mote/world.hpp>
#include <vector>

#include "sim/program/space.hpp"

namespace mote::sim {

struct Obstacle {
  Collider collider{};  ///< A line has become a box of no height.
  Mat2 turn{};          ///< From a box's own axes.

  [[nodiscard]] static Obstacle from(const Collider& collider);
};

[[nodiscard]] Force with_default_distances(Force force);

/// The forces and obstacles of one space: an emitter's, or the world's.
struct Surroundings {
  template <class T>
  struct Masked {
    T item;
    Mask mask = kEverything;
  };

  std::vector<Masked<Force>> forces{};  ///< With their default distances filled in.
  std::vector<Masked<const CustomForce*>> custom_forces{};
  std::vector<Masked<Obstacle>> obstacles{};
  std::vector<ColliderHandle> handles{};  ///< Of each of the world's obstacles.
  Mask pushed = 0;                        ///< The masks that any force but drag or mutual attraction acts on.
  Mask dragged = 0;
  Mask attracted = 0;
  Mask obstructed = 0;
  Mask affected = 0;  ///< All of those.

  void clear();
  void add(const Force& force, Mask mask);
  void add(const CustomForce& force, Mask mask);
  void add(const Collider& collider, Mask mask, ColliderHandle handle);

  [[nodiscard]] bool acts_on(Mask mask) const { return (affected & mask) != 0; }
  /// Whether a particle's step through a tick can differ from what its final velocity says.
  [[nodiscard]] bool bends_steps(Mask mask) const { return ((dragged | obstructed) & mask) != 0; }
  /// The sum of the drag forces' strengths. Drag is the same in any axes.
  [[nodiscard]] float drag(Mask mask) const;
};

}  // namespace mote::sim
