#pragma once

#include <cstdint>
#include <mote/geometry.hpp>
#include <mote/material.hpp>
#include <span>

namespace mote {

struct Rgba8 {
  std::uint8_t r, g, b, a;

  friend constexpr bool operator==(Rgba8, Rgba8) = default;
};

/// One particle. With h = size * Run::size_unit / 2, its corners are
/// `center + basis * turned_clockwise((±h * aspect, ±h), rotation)`, and +h is the picture's top.
struct Quad {
  Vec2 center;             ///< In the world's axes.
  std::uint16_t size;      ///< In its run's `size_unit`s.
  std::uint16_t rotation;  ///< In 65,536ths of a turn.
  Rgba8 color;             ///< Not premultiplied.
};
static_assert(sizeof(Quad) == 16);

struct Vertex {
  Vec2 position;  ///< In the world's axes.
  Vec2 uv;        ///< From 0 to 1 over the whole texture; v = 0 is its top.
  Rgba8 color;
};

/// Particles of one emitter, in the order to draw them. A run holds quads or a ribbon, never both.
struct Run {
  const Material* material = nullptr;
  std::span<const Quad> quads{};
  std::span<const Mat2> bases{};            ///< Empty, or one for each quad, to use in place of `basis`.
  std::span<const std::uint16_t> frames{};  ///< Empty for frame 0, or each quad's frame of the material.
  std::span<const Vertex> ribbon{};         ///< One triangle strip. Its colours are not premultiplied.
  Mat2 basis{};                             ///< From a sprite's axes, y up, to the world's.
  float size_unit = 1;
  Color tint{};  ///< r, g and b scale the colour; a fades the run out, whatever its blend.
  int layer = 0;
};

/// A frame's particles as plain data, and all that a renderer sees.
struct DrawList {
  std::span<const Run> runs{};  ///< Back to front, and so by rising layer.
  YAxis y_axis = YAxis::up;

  /// The runs of layers `first` to `last`, both included.
  [[nodiscard]] DrawList layers(int first, int last) const;
  [[nodiscard]] std::size_t quad_count() const;
};

}  // namespace mote
