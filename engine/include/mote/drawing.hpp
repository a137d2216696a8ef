#pragma once

#include <cstddef>
#include <cstdint>
#include <mote/camera.hpp>
#include <mote/diagnostic.hpp>
#include <mote/draw_list.hpp>
#include <optional>

namespace mote {

/// What the alpha of the picture being drawn into means.
enum class Target : std::uint8_t {
  opaque,       ///< Nothing: it counts as 1, and is left as it is.
  transparent,  ///< Coverage. The picture is premultiplied, and additive light has alpha 0.
};

struct DrawOptions {
  Target target = Target::opaque;
  /// Leave out the quads, and the parts of quads, that are too faint to change a pixel. Turn it off to measure it.
  bool trim = true;
};

/// What one call of a renderer's `draw` did.
struct DrawReport {
  std::size_t draw_calls = 0;
  std::size_t quads = 0;  ///< Handed to the driver.
  std::size_t ribbon_vertices = 0;
  std::size_t bytes_streamed = 0;
  std::size_t inexact_runs = 0;       ///< Drawn with the nearest blend that the driver has. Always 0 for OpenGL.
  std::optional<Diagnostic> error{};  ///< The first reason that a run was not drawn. The others still were.
};

/// The draw calls that GlRenderer makes for `list` while all textures fit in one atlas. Needs no OpenGL.
[[nodiscard]] std::size_t count_batches(const DrawList& list);

/// What an opaque pixel of the colour `behind` becomes when one texel of a particle is drawn over it. Needs no OpenGL.
/// `texel` is as the material's texture holds it, and every channel runs from 0 to 1.
[[nodiscard]] Color blend_pixel(const Material& material, Color particle, Color texel, Color behind);

/// An estimate of how many times an average pixel of the view is covered, by whole quads and by ribbons.
[[nodiscard]] double overdraw(const DrawList& list, const Camera& camera);

}  // namespace mote
