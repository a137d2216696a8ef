#pragma once

// Quads and ribbons as triangles, for renderers that have no vertex shader of ours.

#include <mote/vertices.hpp>
#include <optional>
#include <span>

#include "render/blending.hpp"
#include "render/frames.hpp"
#include "render/outline.hpp"

namespace mote::render {

/// Where frames are in the texture that will be drawn with, from 0 to 1.
class FrameMap {
 public:
  /// In the material's own texture. As nothing clamps them, frames are drawn in where they border on other texels.
  explicit FrameMap(const Material& material) : material_(&material) {}
  /// One for each of the material's frames.
  explicit FrameMap(std::span<const Rect> frames) : frames_(frames) {}

  [[nodiscard]] Rect operator[](std::size_t frame) const;

 private:
  const Material* material_ = nullptr;
  std::span<const Rect> frames_;
};

struct Triangulation {
  FrameMap frames;
  Blend blend;                           ///< What the run will be drawn with.
  Affine to_target{};                    ///< From the world.
  std::optional<Rect> view{};            ///< In the target. Quads outside it are left out.
  bool skip_faint = true;                ///< Leave out quads that cannot change a pixel.
  bool coarse = true;                    ///< The target is known to have 8 bits a channel, and not to be sRGB.
  std::span<const Outlines> outlines{};  ///< For each frame, to draw only the box that shows; or none.
};

/// Adds to the mesh's vertices and indices, and not to its parts. A ribbon is mapped to the material's own texture.
void triangulate(const Run& run, const Triangulation& how, Mesh& mesh);

}  // namespace mote::render
