#pragma once

#include <algorithm>

#include "sim/program/clock.hpp"
#include "sim/program/space.hpp"

namespace mote::sim {

/// The stretch of an effect's time that one update covers.
struct UpdateSpan {
  Moment base = 0;     ///< Where the simulation stood when it began.
  float lead = 0;      ///< By how many ticks that was ahead of the clock.
  float ticks = 0;     ///< Its length.
  float distance = 0;  ///< How far the effect moves through the world in it.

  /// Ticks from the start of the span.
  [[nodiscard]] float offset_of(Moment moment) const {
    return static_cast<float>(moments_between(base, moment)) / kTickMoments + lead;
  }
  [[nodiscard]] float fraction_at(Moment moment) const {
    return ticks > 0 ? std::clamp(offset_of(moment) / ticks, 0.0f, 1.0f) : 1;
  }
};

/// An emitter's path through one update, in the space that its particles are left behind in.
struct Path {
  Affine from{};
  Affine to{};

  [[nodiscard]] Affine at(float fraction) const {
    if (fraction >= 1) return to;
    return {from.basis == to.basis ? to.basis : basis_at(fraction), lerp(from.origin, to.origin, fraction)};
  }

 private:
  /// Turns the axes without shrinking them. A mirroring, or a turn of a right angle or more, is taken as a jump.
  [[nodiscard]] Mat2 basis_at(float fraction) const {
    const auto axis = [&](Vec2 a, Vec2 b) {
      return unit(lerp(a, b, fraction)) * (length(a) + (length(b) - length(a)) * fraction);
    };
    if (dot(from.basis.x_axis, to.basis.x_axis) <= 0 || dot(from.basis.y_axis, to.basis.y_axis) <= 0) return to.basis;
    return {axis(from.basis.x_axis, to.basis.x_axis), axis(from.basis.y_axis, to.basis.y_axis)};
  }
};

}  // namespace mote::sim
