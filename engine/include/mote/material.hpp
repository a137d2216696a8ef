#pragma once

#include <cstdint>
#include <mote/geometry.hpp>
#include <mote/texture.hpp>

namespace mote {

/// The values are OpenGL's, as effect files hold them.
enum class BlendFactor : std::uint16_t {
  zero = 0,
  one = 1,
  src_color = 768,
  one_minus_src_color = 769,
  src_alpha = 770,
  one_minus_src_alpha = 771,
  dst_alpha = 772,
  one_minus_dst_alpha = 773,
  dst_color = 774,
  one_minus_dst_color = 775,
  src_alpha_saturate = 776,
};

/// A pixel becomes `source * fragment + destination * pixel`.
struct Blend {
  BlendFactor source = BlendFactor::one;
  BlendFactor destination = BlendFactor::one_minus_src_alpha;

  friend constexpr bool operator==(Blend, Blend) = default;
};

enum class Filter : std::uint8_t { linear, nearest };

/// How an emitter's particles become pixels. A fragment is the particle's colour times the texel.
struct Material {
  TextureRef texture;  ///< Never null.
  Blend blend{};
  bool premultiply_color = false;  ///< Multiply the particle's r, g and b by its alpha first.
  Filter filter = Filter::linear;
  Rect region{{0, 0}, {1, 1}};  ///< The part of the texture in use, from 0 to 1; `min` is the top left.
  int columns = 1;              ///< The region is a grid of frames, numbered along each row from the top left.
  int rows = 1;
  float aspect = 1;  ///< A quad's width over its height. Its size is its height.
  /// Multiply the texel's r, g and b by its alpha first. Only for a host texture: any other comes converted.
  bool premultiply_texel = false;

  /// The part of the texture that a frame shows, measured as `region` is. `index` is less than `columns * rows`.
  [[nodiscard]] Rect frame(int index) const;
  /// The texel at a point of a frame, which runs from 0 to 1 from the frame's top left. Not for a host texture.
  [[nodiscard]] Color texel(int frame, Vec2 point) const;
};

}  // namespace mote
