#pragma once

#include <cstdint>

namespace mote {

struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 v, float k) { return {v.x * k, v.y * k}; }
};

/// An axis-aligned box, from its least corner to its greatest.
struct Rect {
  Vec2 min;
  Vec2 max;

  [[nodiscard]] constexpr Vec2 size() const { return max - min; }
  [[nodiscard]] constexpr Vec2 center() const { return (min + max) * 0.5f; }
  [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
  /// The least box that holds both.
  [[nodiscard]] constexpr Rect joined(const Rect& other) const {
    return {{min.x < other.min.x ? min.x : other.min.x, min.y < other.min.y ? min.y : other.min.y},
            {max.x > other.max.x ? max.x : other.max.x, max.y > other.max.y ? max.y : other.max.y}};
  }
  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// Rotation, scale and shear, given as where the two unit axes end up.
struct Mat2 {
  Vec2 x_axis{1, 0};
  Vec2 y_axis{0, 1};

  friend constexpr bool operator==(const Mat2&, const Mat2&) = default;
  friend constexpr Vec2 operator*(const Mat2& m, Vec2 v) { return m.x_axis * v.x + m.y_axis * v.y; }
  friend constexpr Mat2 operator*(const Mat2& a, const Mat2& b) { return {a * b.x_axis, a * b.y_axis}; }
};

/// A scene graph's matrix: `basis * point + origin`.
struct Affine {
  Mat2 basis{};
  Vec2 origin{};

  friend constexpr bool operator==(const Affine&, const Affine&) = default;
  friend constexpr Vec2 operator*(const Affine& a, Vec2 point) { return a.basis * point + a.origin; }
  friend constexpr Affine operator*(const Affine& a, const Affine& b) { return {a.basis * b.basis, a * b.origin}; }
};

/// Scale, then rotation, then position.
struct Transform {
  Vec2 position{};
  float rotation = 0;  ///< Degrees, clockwise on screen.
  Vec2 scale{1, 1};
};

/// Which way y grows on screen.
enum class YAxis : std::uint8_t { up, down };

/// Channels run from 0 to 1, and are not premultiplied.
struct Color {
  float r = 1;
  float g = 1;
  float b = 1;
  float a = 1;

  friend constexpr bool operator==(const Color&, const Color&) = default;
};

}  // namespace mote
