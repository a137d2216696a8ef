/// Scalar geometry. Inside the simulation y is always up.
#pragma once

#include <cmath>
#include <limits>
#include <mote/geometry.hpp>

#include "simd/target.hpp"

namespace mote::sim {

inline float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline Vec2 lerp(Vec2 from, Vec2 to, float fraction) { return from + (to - from) * fraction; }

/// Zero stays zero.
inline Vec2 unit(Vec2 v) {
  const float size = length(v);
  return size > 0 ? v * (1 / size) : Vec2{};
}

/// A basis that flattens the plane has no inverse, and gives zero.
inline Mat2 inverse(const Mat2& m) {
  const float scale = 1 / cross(m.x_axis, m.y_axis);
  if (!std::isfinite(scale)) return {{}, {}};
  return {Vec2{m.y_axis.y, -m.x_axis.y} * scale, Vec2{-m.y_axis.x, m.x_axis.x} * scale};
}

inline Affine inverse(const Affine& a) {
  const Mat2 basis = inverse(a.basis);
  return {basis, basis * a.origin * -1};
}

inline bool is_finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }
inline bool is_finite(const Affine& a) {
  return is_finite(a.origin) && is_finite(a.basis.x_axis) && is_finite(a.basis.y_axis);
}
inline bool is_finite(const Transform& t) {
  return is_finite(t.position) && is_finite(t.scale) && std::isfinite(t.rotation);
}
inline bool is_finite(Color c) { return is_finite(Vec2{c.r, c.g}) && is_finite(Vec2{c.b, c.a}); }

/// Turns clockwise. The result is the same on every processor.
inline Mat2 rotation(float degrees) {
  const Vec2 x_axis = simd::unit_vector(std::fmod(degrees, 360.0f) / -360);
  return {x_axis, {-x_axis.y, x_axis.x}};
}

inline constexpr float kFarthest = std::numeric_limits<float>::max();
/// An inside-out box: joined to any other, it gives that other.
inline constexpr Rect kNowhere{{kFarthest, kFarthest}, {-kFarthest, -kFarthest}};

inline Rect grown(const Rect& box, float margin) {
  return {box.min - Vec2{margin, margin}, box.max + Vec2{margin, margin}};
}

/// The least box around a mapped one.
inline Rect mapped(const Affine& map, const Rect& box) {
  const Vec2 half = box.size() * 0.5f;
  const auto [x_axis, y_axis] = map.basis;
  const Vec2 extent{std::abs(x_axis.x) * half.x + std::abs(y_axis.x) * half.y,
                    std::abs(x_axis.y) * half.x + std::abs(y_axis.y) * half.y};
  const Vec2 center = map * box.center();
  return {center - extent, center + extent};
}

/// Converts between the game's axes and the simulation's, either way.
struct YFlip {
  float y_sign = 1;

  [[nodiscard]] Vec2 operator()(Vec2 v) const { return {v.x, v.y * y_sign}; }
  [[nodiscard]] Rect operator()(const Rect& box) const {
    return y_sign > 0 ? box : Rect{{box.min.x, -box.max.y}, {box.max.x, -box.min.y}};
  }
  /// For a map from and to the same axes.
  [[nodiscard]] Affine operator()(const Affine& a) const {
    return {{(*this)(a.basis.x_axis), (*this)(a.basis.y_axis) * y_sign}, (*this)(a.origin)};
  }
  /// Takes the game's Transform to the simulation's axes.
  [[nodiscard]] Affine operator()(const Transform& t) const {
    const Mat2 turn = t.rotation == 0 ? Mat2{} : rotation(t.rotation);
    return {{turn.x_axis * t.scale.x, turn.y_axis * t.scale.y}, (*this)(t.position)};
  }
  /// Makes a map into the simulation's world end in the game's.
  [[nodiscard]] Affine outward(const Affine& a) const {
    return {{(*this)(a.basis.x_axis), (*this)(a.basis.y_axis)}, (*this)(a.origin)};
  }
};

}  // namespace mote::sim
