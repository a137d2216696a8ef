#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <vector>

#include "render/blending.hpp"
#include "render/frames.hpp"

namespace mote::render {

/// An octagon around the part of a frame that can change a pixel, from 0 to 1 over the frame from its top left.
struct Outline {
  Rect box{};  ///< Empty if no part can.
  /// How far along each side a corner of the box is cut off, clockwise from the top left.
  std::array<float, 4> cuts{};
};

/// The fainter a particle, the less of its picture can move an 8-bit pixel by the half step that rounding needs.
/// Level 0 holds every texel with any strength, for deeper targets. Each level n after it serves particles whose
/// strength is at most 2^(1 - n), and the last is empty.
inline constexpr std::size_t kOutlineLevels = 11;
using Outlines = std::array<Outline, kOutlineLevels>;

/// The level for an 8-bit target. `strength` is from 0 to 1.
[[nodiscard]] inline std::size_t outline_level(float strength) {
  constexpr unsigned kWhole = 1U << (kOutlineLevels - 2);
  const auto steps = static_cast<unsigned>(strength * kWhole);
  return std::max<std::size_t>(kOutlineLevels - 1 - static_cast<std::size_t>(std::bit_width(steps)), 1);
}

/// The outlines of each frame, under either filter. Empty if quads must be drawn whole: when the blend changes every
/// pixel, the texture is the game's own, or the frames are too many to be worth it.
[[nodiscard]] std::vector<Outlines> fit_outlines(const Material& material);

}  // namespace mote::render
