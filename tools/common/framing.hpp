/// Where and when to look at an effect that nobody has framed.
#pragma once

#include <cstdint>
#include <mote/effect.hpp>

namespace mote::tools {

/// Lengths are pixels from the emitter, with y up, and times are seconds from `play`.
struct Framing {
  Rect view{{-100, -100}, {100, 100}};  ///< Holds nearly all that can be seen, with a margin.
  float best_time = 0;                  ///< The moment for a still.
  Rect best_view = view;                ///< For that still.
  float start = 0;                      ///< 0 for an effect that ends; otherwise, when it has settled.
  float length = 1;                     ///< Of a clip from `start`: until the effect ends, or a whole cycle.
  bool endless = false;
  bool visible = false;  ///< False if nothing was ever to be seen.
};

/// Plays the effect through to find out. A wide scatter of small particles is cropped, so that they still show in a
/// picture `pixels` wide.
[[nodiscard]] Framing frame_effect(const Effect& effect, std::uint32_t seed = 0, int pixels = 512);

/// Whether it emits by distance or inherits velocity, and so is seen at its best only when it is moved.
[[nodiscard]] bool answers_to_motion(const Effect& effect);

/// Where to hold an effect at a time, to show it off: on a figure of eight if it answers to motion, and otherwise at
/// the origin. Its Framing allows for this.
[[nodiscard]] Vec2 showcase_position(const Effect& effect, double time);
inline constexpr float kShowcaseLap = 3;  ///< Seconds.

}  // namespace mote::tools
