/// Emission shapes other than the round ones, cut into patches that are easy to pick a point in.
#pragma once

#include <mote/definition.hpp>
#include <vector>

namespace mote::sim {

/// The points `corner + u * a + v * b` for a and b from 0 to 1. With `v` zero it is a piece of an outline.
struct Patch {
  Vec2 corner{};
  Vec2 u{};
  Vec2 v{};
  Vec2 outward{};         ///< Zero for an area, where outward is away from the emitter.
  bool triangle = false;  ///< Only the half where a + b ≤ 1.
};

struct Patches {
  std::vector<Patch> patches{};  ///< Empty for a shape with no extent.
  std::vector<double> totals{};  ///< The running total of their weights.

  /// `sprite` supplies the picture of a mask that has none.
  [[nodiscard]] static Patches from(const Shape& shape, const Material& sprite);
  /// Each patch comes up in proportion to its weight.
  [[nodiscard]] const Patch& pick(std::uint32_t random) const;
};

}  // namespace mote::sim
