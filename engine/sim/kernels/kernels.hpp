/// The SIMD kernels, each written once on Highway and dispatched to the best instruction set at run time.
///
/// They use only operations that round alike everywhere, and no sum that depends on the number of lanes.
#pragma once

#include <limits>
#include <mote/world.hpp>
#include <span>
#include <vector>

#include "sim/program.hpp"

namespace mote::sim::kernels {

// Birth.

/// Fills slots with the random values of particles `first_id` onward. `slots.last` is a multiple of kMaxLanes.
void prepare(const EmitterProgram& program, Pool& pool, Slots slots, std::uint32_t first_id, std::uint32_t seed);

/// A curve's value at one time.
float evaluate(const Ramps& curve, float time);

/// The unit vector so many turns anticlockwise from +x.
Vec2 heading(float turns);

/// The instruction set in use.
const char* target_name();

// Life and death.

enum class Who : std::uint8_t {
  living,
  shown,     ///< Living, and born by the clock.
  just_died  ///< Of age, in the last tick.
};

/// Lists slots into `out`, which has room for them all, and returns how many. `lead` is Clock::lead().
std::uint32_t find(const Pool& pool, Slots slots, Who who, float lead, std::uint32_t* out);

/// Counts the living, and moves `begin` past the dead.
void take_census(Pool& pool);

/// In some columns, moves the living among the mature up to the young. Returns the slot of the first of them.
std::uint32_t pack(Pool& pool, std::uint32_t first_column, std::uint32_t last_column);

// Motion.

/// Everything outside an emitter that acts on its particles.
struct Outside {
  const Surroundings* world = nullptr;
  Mask mask = 0;
  Affine outer{};  ///< From the space that particles are left behind in to the world.
  Boundary boundary{};
  std::int64_t tick = 0;        ///< On the effect's clock.
  std::int64_t world_tick = 0;  ///< The same on the world's.
};

/// A particle's first collision in a tick, or the one that killed it, in the world.
struct Hit {
  std::uint32_t slot = 0;
  Vec2 position{};
  Vec2 velocity{};
  Vec2 normal{};
  ColliderHandle collider{};
  bool fatal = false;
};

/// Works out where a pool's particles are, so that from now on it can be stepped.
void settle(const EmitterProgram& program, Pool& pool);

/// Moves a stepped pool's particles through the tick that ends at `pool.now`. Slots outside `slots` are kept.
/// Fatal hits are always listed, and others if `list_bounces`.
void advance(const EmitterProgram& program, Pool& pool, Slots slots, const Outside& outside, bool list_bounces,
             std::vector<Hit>& hits);

/// The same for particles that meet no force or collider.
void advance_freely(const EmitterProgram& program, Pool& pool, Slots slots);

/// Whether an impulse, given in the world, would reach a living particle of a pool that is not yet stepped.
bool reaches(const Impulse& impulse, const EmitterProgram& program, const Pool& pool, const Affine& outer);

/// Applies an impulse, given in the world, to a stepped pool.
void blast(Pool& pool, const Impulse& impulse, const Affine& outer, float lead);

/// Point masses, by field. Each array is padded to a multiple of kMaxLanes.
struct Masses {
  const float* x;
  const float* y;
  const float* mass;
  std::size_t count;
};

/// Writes, for each of `targets`, the sum over `sources` of mass / d² toward the source, with d clamped.
void attract(const Masses& targets, const Masses& sources, const Force& force, float* out_x, float* out_y);

/// Rewrites a pool's motion streams from radius mode to gravity mode or back, keeping positions.
void switch_motion(const EmitterProgram& from, const EmitterProgram& to, Pool& pool);

// Output.

/// An emitter's particles at the moment to be shown.
struct Subject {
  const EmitterProgram& program;
  const Pool& pool;
  Affine outer;  ///< From the space that particles are left behind in to the space of the results.
  float lead;    ///< Clock::lead().
  std::uint32_t seed;
  /// From a particle's own axes to the results, but for the parts of its frame that are stored.
  Affine common = outer * pool.shared_frame();
};

/// Where quads go. Each array needs room for kMaxLanes more than are drawn.
struct QuadSink {
  Quad* quads;
  Mat2* bases;            ///< Null unless quads have their own.
  std::uint16_t* frames;  ///< Null unless there is a flipbook.
  float size_unit;        ///< A power of two.
  const Rect* view;       ///< Quads wholly outside it are left out. May be null.
  Pool* overdue;          ///< The subject's pool if it must first `advance_freely`, and otherwise null.
  const Pool* next_pool;  ///< The one to be drawn next, to prefetch. May be null.
  bool past_cache;        ///< The frame is too large for the cache, so quads bypass it.
  bool on_threads;        ///< Another core may be the one that read the last frame's quads.
};

/// Returns the number of quads written.
std::size_t draw(const Subject& subject, Slots slots, const QuadSink& sink);

/// Makes quads that bypassed the cache visible to other threads.
void finish_drawing();

inline constexpr float kFarthest = std::numeric_limits<float>::max();
/// An inside-out box, which any other swallows when they are joined.
inline constexpr Rect kNowhere{{kFarthest, kFarthest}, {-kFarthest, -kFarthest}};

/// The least box around a run's finite quads. It reads up to kMaxLanes past their end.
Rect bounds_of_quads(const Run& run);

/// Appends the particles in these slots, which are in rising order.
void inspect(const Subject& subject, std::span<const std::uint32_t> slots, std::vector<Particle>& out);

/// Notes where each particle is, in the two columns that start at `x`.
void record_positions(const Subject& subject, Slots slots, float* x, float* y);

[[nodiscard]] constexpr std::size_t ribbon_vertices(const TrailProgram& trail) { return 2 * (trail.points + 1) + 2; }

/// Writes ribbon_vertices() for each particle shown, and returns the total. `tick` is the number simulated.
std::size_t draw_trails(const Subject& subject, std::int64_t tick, Vertex* out);

}  // namespace mote::sim::kernels
