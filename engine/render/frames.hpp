#pragma once

#include <algorithm>
#include <cstddef>
#include <mote/material.hpp>

namespace mote::render {

[[nodiscard]] inline Vec2 scaled(Vec2 point, Vec2 by) { return {point.x * by.x, point.y * by.y}; }

[[nodiscard]] inline Vec2 to_vec2(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

/// A box of whole texels. `right` and `bottom` are one past its last.
struct TexelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] int width() const { return right - left; }
  [[nodiscard]] int height() const { return bottom - top; }
  /// Through the centres of its outermost texels. A linear filter reads nothing else from inside that.
  [[nodiscard]] Rect centers() const {
    return {to_vec2(left, top) + Vec2{0.5f, 0.5f}, to_vec2(right, bottom) - Vec2{0.5f, 0.5f}};
  }
};

/// One picture in a texture, in texels from the top left.
struct Frame {
  Rect area{};        ///< What a quad is stretched over.
  TexelBox texels{};  ///< Those whose centres are in `area`, and at least one. No others may be read.
};

[[nodiscard]] inline std::size_t frame_count(const Material& material) {
  return static_cast<std::size_t>(std::max(material.columns, 1)) * static_cast<std::size_t>(std::max(material.rows, 1));
}

[[nodiscard]] Frame frame_of(const Material& material, std::size_t index);

/// What a ribbon shows: its coordinates span the whole texture, but it reads only the material's region.
[[nodiscard]] Frame ribbon_frame(const Material& material);

}  // namespace mote::render
