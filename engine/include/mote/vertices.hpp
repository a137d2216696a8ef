#pragma once

#include <cstddef>
#include <cstdint>
#include <mote/draw_list.hpp>
#include <vector>

namespace mote {

/// A DrawList as plain triangles, for a renderer of your own. A fragment is the vertex's colour times the texel.
struct Mesh {
  /// Triangles to draw with one texture, clamped to its edges, and with no depth test or face culling.
  struct Part {
    TextureRef texture;
    Blend blend{};  ///< For red, green and blue. No factor reads the destination's alpha.
    Filter filter = Filter::linear;
    std::size_t first_index = 0;
    std::size_t index_count = 0;
  };

  std::vector<Vertex> vertices;        ///< Tint, opacity and premultiplying are already in the colours.
  std::vector<std::uint32_t> indices;  ///< Three for each triangle.
  std::vector<Part> parts;             ///< Back to front.
};

/// Replaces what is in `mesh`, and reuses its memory. Quads that cannot change a pixel are left out.
void expand(const DrawList& list, Mesh& mesh);

}  // namespace mote
