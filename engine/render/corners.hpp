#pragma once

// The part of making triangles that works on a vector of particles at a time.

#include "render/triangles.hpp"

namespace mote::render {

/// What tint, opacity and premultiplying do to a run's colours.
struct Shading {
  Color scale{};
  bool premultiplies = false;

  friend bool operator==(const Shading&, const Shading&) = default;
};

struct QuadJob {
  const Run& run;
  const Triangulation& how;
  OwnFrames& own_frames;
  Shading shading;
  Influence influence;
  float size_unit;  ///< The run's, with any fading by size.
};

/// Where the next triangles go.
struct Cursor {
  Vertex* vertex;
  std::uint32_t* index;
  std::uint32_t number;  ///< Of `vertex` in its mesh.
  std::uint32_t quads;   ///< Written so far.
};

/// Writes four vertices and six indices for each quad that shows, and one more triangle for each corner that it cuts.
[[nodiscard]] Cursor write_quads(const QuadJob& job, Cursor out);

void shade_vertices(std::span<Vertex> vertices, const Shading& shading);

}  // namespace mote::render
