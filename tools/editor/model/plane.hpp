/// Geometry for guides and widgets. Angles are degrees, anticlockwise when y is up.
#pragma once

#include <cmath>
#include <mote/geometry.hpp>
#include <numbers>

namespace mote::editor {

inline constexpr float kDegree = std::numbers::pi_v<float> / 180;

inline float length_of(Vec2 v) { return std::hypot(v.x, v.y); }
inline float angle_of(Vec2 v) { return std::atan2(v.y, v.x) / kDegree; }
inline Vec2 heading(float degrees) { return {std::cos(degrees * kDegree), std::sin(degrees * kDegree)}; }
inline Vec2 turned(Vec2 v, float degrees) { return Mat2{heading(degrees), heading(degrees + 90)} * v; }

/// Of all the ways to write an angle, the one nearest to `near`.
inline float angle_near(float degrees, float near) { return near + std::remainder(degrees - near, 360.f); }

}  // namespace mote::editor
