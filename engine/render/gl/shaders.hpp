#pragma once

#include <array>
#include <cstdint>

#include "render/gl/api.hpp"

namespace mote::gl {

/// Goes to the shader with each quad, or each vertex of a ribbon.
struct Tag {
  std::uint16_t run;
  std::uint16_t frame;
};

/// The uniforms of both programs, as an array of vec4.
struct View {
  Mat2 to_clip{};
  Vec2 center{};
  float pixels_per_area = 0;  ///< The pixels in a square of the world with sides of 1.
  float coarse = 0;           ///< 1 if the target rounds to 8 bits.
  float least_cut = 0;        ///< The pixels that cutting a corner off must save.
  std::array<float, 3> unused{};
};

/// The quad program makes eight vertices. 0 to 3 go clockwise round the outline, one for each corner of its box, and
/// 4 to 7 are the other ends of those corners' cuts. With nothing cut, the first two triangles are the whole box.
inline constexpr std::array<std::uint16_t, 18> kOutlineIndices{0, 1, 2, 0, 2, 3, 3, 4, 0, 0, 5, 1, 1, 6, 2, 2, 7, 3};
inline constexpr int kBoxIndexCount = 6;

struct Program {
  enum class Kind : std::uint8_t { quads, ribbons };
  [[nodiscard]] static Result<Program> link(const Api& gl, Kind kind);

  void use(const Api& gl, const View& view) const;

  Name name = 0;
  int view_location = -1;
};

/// Points the bound vertex array at Quads or Vertex records and their Tags, by their offsets in the array buffer.
void set_attributes(const Api& gl, Program::Kind kind, std::size_t records, std::size_t tags);

}  // namespace mote::gl
