/// From particles to what is shown of them. Nothing here changes an emitter.
#pragma once

#include "sim/draw/buffer.hpp"
#include "sim/storage/order.hpp"

namespace mote::sim {

/// What a DrawList is made of, and how.
struct DrawRequest {
  const Instances& instances;
  YFlip flip;
  const Rect* cull;                 ///< What is far from it is left out. May be null.
  const ParallelFor* parallel_for;  ///< May be null.
};

/// Some pages of an emitter.
struct Piece {
  const Instance& instance;
  const Emitter& emitter;
  Slots slots;
  std::size_t most;  ///< Particles in such a piece of a full pool.
};

/// Keeps the run that was last given room.
inline void keep_run(Run& run, const Instance& instance, DrawBuffer& buffer) {
  run.tint = instance.tint;
  run.tint.a = std::clamp(instance.tint.a, 0.0f, 1.0f) * instance.opacity;
  run.layer = instance.layer;
  buffer.runs.advance(1, 1);
}

// quads.cpp

/// Adds the runs of a whole batch, trails included.
void add_effects(const DrawRequest& request, Order::Batch batch, DrawBuffer& buffer);
void add_quads(const DrawRequest& request, const Piece& piece, DrawBuffer& buffer);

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

void add_trails(const DrawRequest& request, const Piece& piece, DrawBuffer& buffer);
/// As `draw_quads`. `ticks` is the number simulated. Returns the number of vertices.
std::size_t draw_trails(const EmitterView& view, Slots slots, std::int64_t ticks, const Rect* cull, Vertex* out);

// inspect.cpp

/// Appends the slots of the particles that are shown.
void list_shown(const EmitterView& view, std::vector<std::uint32_t>& slots);
/// Writes the particles in `slots`, which are in rising order, to `out`.
void read_particles(const EmitterView& view, std::span<const std::uint32_t> slots, Particle* out);
[[nodiscard]] std::span<const StageInfo> look_stages();

}  // namespace mote::sim
