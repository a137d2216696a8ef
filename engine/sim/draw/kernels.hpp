/// From particles to what is shown of them. Nothing here changes an emitter.
#pragma once

#include <mote/world.hpp>

#include "sim/storage/emitter.hpp"

namespace mote::sim {

// quads.cpp

/// Where quads go. Each array needs room for kPageSlots more than are drawn.
struct QuadSink {
  Quad* quads;
  Mat2* bases;            ///< Null unless `has_bases`.
  std::uint16_t* frames;  ///< Null unless the program has frames.
};

/// Whether each quad has a basis of its own.
[[nodiscard]] inline bool has_bases(const Emitter& emitter) {
  return emitter.program->has_bases || emitter.pool.stores(Stream::basis_xx);
}

/// Draws the particles in some whole pages, oldest first, and fills in all of `run` but its tint and layer.
/// Quads wholly outside `cull` are left out, unless that is null.
void draw_quads(const EmitterView& view, Slots slots, const Rect* cull, const QuadSink& sink, Run& run);

/// The least box around a run's finite quads. It reads up to kPageSlots past their end.
[[nodiscard]] Rect bounds_of_quads(const Run& run);

// trails.cpp

/// The particle itself, then each remembered point: 64 segments and 2 to spare.
inline constexpr std::size_t kMostTrailPoints = 67;

/// The most that one particle's trail takes.
[[nodiscard]] constexpr std::size_t ribbon_vertices(std::size_t remembered_points) {
  return 2 * (remembered_points + 1) + 2;
}

/// Likewise for trails. `ticks` is the number simulated. Returns the number of vertices.
std::size_t draw_trails(const EmitterView& view, Slots slots, std::int64_t ticks, const Rect* cull, Vertex* out);

// inspect.cpp

/// Appends the slots of the particles that are shown.
void list_shown(const EmitterView& view, std::vector<std::uint32_t>& slots);
/// Writes the particles in `slots`, which are in rising order, to `out`.
void read_particles(const EmitterView& view, std::span<const std::uint32_t> slots, Particle* out);
[[nodiscard]] std::span<const StageInfo> look_stages();

}  // namespace mote::sim
