#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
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

/// A cut corner costs a triangle, and the pixels along its edge are shaded twice. It must save this many to pay.
inline constexpr float kLeastCutPixels = 400;

/// The fainter a particle, the less of its picture can move an 8-bit pixel by the half step that rounding needs. So a
/// frame has an outline for each of several levels. Level 0 holds every texel with any strength, for deeper targets.
/// The levels from 1 serve ever fainter particles, and the last, for those of `kUnseenStrength`, is empty.
inline constexpr float kUnseenStrength = 1.0f / 512;
/// A level is read off the bits of a float: its exponent and the first two after the point, which is four to a halving.
inline constexpr int kLevelShift = 21;
inline constexpr std::size_t kOutlineLevels =
    2 + ((std::bit_cast<std::uint32_t>(1.0f) - std::bit_cast<std::uint32_t>(kUnseenStrength)) >> kLevelShift);
using Outlines = std::array<Outline, kOutlineLevels>;

/// Of the particles that a level from 1 serves: 1, 7/8, 3/4, 5/8, 1/2, 7/16 and so on.
[[nodiscard]] constexpr float greatest_strength(std::size_t level) {
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(1.0f) -
                              (static_cast<std::uint32_t>(level - 1) << kLevelShift));
}

/// The outlines of each frame. Empty if quads must be drawn whole: when the blend changes every
/// pixel, the texture is the game's own, or the frames are too many to be worth it.
[[nodiscard]] std::vector<Outlines> fit_outlines(const Material& material);

}  // namespace mote::render
