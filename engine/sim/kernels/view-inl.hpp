// The stages that work out what particles look like. Drawing and reading both go through them.
#if defined(MOTE_KERNELS_VIEW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_KERNELS_VIEW_INL
#undef MOTE_KERNELS_VIEW_INL
#else
#define MOTE_KERNELS_VIEW_INL
#endif

#include <numbers>

#include "sim/kernels/block-inl.hpp"
#include "sim/kernels/dice-inl.hpp"
#include "sim/kernels/packer-inl.hpp"
#include "sim/kernels/ramps-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {

inline constexpr Row kZeros{};

/// A value that runs straight from birth to death.
struct Lerp {
  const float* start;
  const float* change;

  [[nodiscard]] MOTE_INLINE Floats at(std::size_t i, Floats life) const {
    return load(start + i) + load(change + i) * life;
  }
};

/// The same for colour.
struct ColorLerp {
  Points<const float> start, change;  ///< x is red and blue, y green and alpha.

  [[nodiscard]] MOTE_INLINE Colors at(std::size_t i, Shorts life) const {
    return partway({as_shorts(load(start.x + i)), as_shorts(load(start.y + i))},
                   {as_shorts(load(change.x + i)), as_shorts(load(change.y + i))}, life);
  }
};

/// An Affine that does not turn.
struct Placing {
  Vec2 scale, offset;

  MOTE_INLINE Vec2s operator()(Vec2s point) const {
    return {point.x * scale.x + offset.x, point.y * scale.y + offset.y};
  }
};

/// A block of particles on its way to being shown. It starts out pointing at the pool's streams.
/// A stage that alters a value writes it to a row here, and points the view at that.
struct View {
  const Subject& subject;
  Block block;
  Placing placing;  ///< From `position` to the result, once `anchor` has run.
  Lerp size, rotation;
  ColorLerp color;

  Row life;  ///< The share that has passed.
  PointRows position;
  Row sizes, rotations;
  PointRows colors;

  MOTE_INLINE View(const Subject& shown, const Block& of)  // NOLINT(*-member-init): stages fill the rows.
      : subject(shown),
        block(of),
        size{of[Stream::size], of[Stream::size_change]},
        rotation{of[Stream::rotation], of[Stream::rotation_change]},
        color{of.points(Stream::red_blue, Stream::green_alpha),
              of.points(Stream::red_blue_change, Stream::green_alpha_change)} {}

  [[nodiscard]] MOTE_INLINE bool runs(Stage stage) const { return subject.program.stages.has(stage); }
  [[nodiscard]] MOTE_INLINE Floats life_at(std::size_t i) const { return load(life.data() + i); }
  [[nodiscard]] MOTE_INLINE Vec2s center_at(std::size_t i) { return placing(position.points()[i]); }
};

/// The times of a block's particles, as shown.
struct Timing {
  const float* births;
  Moment now;
  float lead;  ///< Moments.

  /// Moments.
  [[nodiscard]] MOTE_INLINE Floats age(std::size_t i) const {
    return at_least(age_of(load(births + i), now) - lead, 0);
  }
  /// How far behind the simulation a particle is shown, in moments; below two ticks.
  [[nodiscard]] MOTE_INLINE Floats lag(std::size_t i) const {
    return delay_of(load(births + i)) + at_most(age_of(load(births + i), now), lead);
  }
};

MOTE_INLINE Timing timing_of(const View& view) {
  return {view.block[Stream::birth], view.block.pool.now, view.subject.lead * kTickMoments};
}

/// How a particle's place follows from its streams.
enum class Course : std::uint8_t { from_birth, from_last_tick, along_steps, in_orbit };

MOTE_INLINE Course course_of(const View& view) {
  if (view.runs(Stage::orbit)) return Course::in_orbit;
  if (!view.block.pool.stepped) return Course::from_birth;
  return view.block.pool.stores(Stream::step_x) ? Course::along_steps : Course::from_last_tick;
}

template <Course kCourse>
MOTE_INLINE void locate_by(View& view) {
  const Block block = view.block;
  const Timing timing = timing_of(view);
  const float* const paces = block[Stream::pace];
  const Points<const float> place = block.points(Stream::x, Stream::y);
  const Points<const float> rate = kCourse == Course::along_steps
                                       ? block.points(Stream::step_x, Stream::step_y)
                                       : block.points(Stream::velocity_x, Stream::velocity_y);
  const Points<const float> prior =
      kCourse == Course::along_steps ? block.points(Stream::prior_step_x, Stream::prior_step_y) : rate;
  const Vec2s half_gravity = all(view.subject.program.gravity * 0.5f);
  const Points<float> out = view.position.points();
  for (std::size_t i = 0; i < block.size; i += kLanes) {
    const Floats age = timing.age(i);
    const Floats life = at_most(age * load(paces + i), 1);
    store(life, view.life.data() + i);
    if constexpr (kCourse == Course::from_birth) {
      out.set(i, flown(place[i], rate[i], half_gravity, age * kMomentSeconds));
    } else if constexpr (kCourse == Course::from_last_tick) {
      out.set(i, flown(place[i], rate[i], half_gravity, timing.lag(i) * -kMomentSeconds));
    } else if constexpr (kCourse == Course::along_steps) {
      const Floats ticks = timing.lag(i) * (1 / kTickMoments);
      out.set(i, place[i] - rate[i] * at_most(ticks, 1) - prior[i] * at_least(ticks - 1, 0));
    } else {
      const auto [angle, radius] = place[i];
      const auto [speed, radius_change] = rate[i];
      out.set(i, heading(angle + speed * (age * kMomentSeconds)) * (radius + radius_change * life));
    }
  }
}

/// The first stage: fills `life`, and `position` in the emitter's axes.
MOTE_INLINE void locate(View& view) {
  switch (course_of(view)) {
    case Course::from_birth: return locate_by<Course::from_birth>(view);
    case Course::from_last_tick: return locate_by<Course::from_last_tick>(view);
    case Course::along_steps: return locate_by<Course::along_steps>(view);
    case Course::in_orbit: return locate_by<Course::in_orbit>(view);
  }
}

/// Velocities in the emitter's axes. It must run before `anchor`.
inline void find_velocities(View& view, Points<float> out) {
  const Block& block = view.block;
  const EmitterProgram& program = view.subject.program;
  const Timing timing = timing_of(view);
  const Course course = course_of(view);
  const Points<const float> rate = block.points(Stream::velocity_x, Stream::velocity_y);
  const float* const angles = block[Stream::orbit_angle];
  const float* const paces = block[Stream::pace];
  for (std::size_t i = 0; i < block.size; i += kLanes) {
    const Floats seconds = timing.age(i) * kMomentSeconds;
    Vec2s velocity = rate[i];
    if (course == Course::from_birth) {
      velocity = velocity + all(program.gravity) * seconds;
    } else if (course == Course::from_last_tick) {
      velocity = velocity - all(program.gravity) * (timing.lag(i) * kMomentSeconds);
    } else if (course == Course::in_orbit) {
      const auto [speed, radius_change] = rate[i];
      velocity = left_of(view.position.points()[i]) * (speed * (2 * std::numbers::pi_v<float>)) +
                 heading(load(angles + i) + speed * seconds) * (radius_change * load(paces + i) * (1 / kMomentSeconds));
    }
    out.set(i, view.runs(Stage::speed_curve) ? velocity * value_at(program.speed_curve, view.life_at(i)) : velocity);
  }
}

/// Leaves each particle where the emitter was at its birth. Scaling and shifting them all alike is left for later.
MOTE_INLINE void anchor(View& view) {
  const Block block = view.block;
  const Points<float> position = view.position.points();
  const bool has_frames = block.pool.stores(Stream::origin_x);
  if (has_frames) {
    const Frames frames(block);
    for (std::size_t i = 0; i < block.size; i += kLanes) position.set(i, frames[i] * position[i]);
  }
  const Affine& rest = has_frames ? view.subject.outer : view.subject.common;
  view.placing = {{rest.basis.x_axis.x, rest.basis.y_axis.y}, rest.origin};
  if (rest.basis.x_axis.y == 0 && rest.basis.y_axis.x == 0) return;
  const Mat2s basis = all(rest.basis);
  for (std::size_t i = 0; i < block.size; i += kLanes) position.set(i, basis * position[i]);
  view.placing.scale = {1, 1};
}

inline void apply_size_curve(View& view) {
  const Ramps& curve = view.subject.program.size_curve;
  const Lerp size = view.size;
  for (std::size_t i = 0, count = view.block.size; i < count; i += kLanes) {
    const Floats life = view.life_at(i);
    store(at_least(size.at(i, life) * value_at(curve, life), 0), view.sizes.data() + i);
  }
  view.size = {view.sizes.data(), kZeros.data()};
}

inline void apply_spin_curve(View& view) {
  const Ramps& curve = view.subject.program.spin_curve;
  const Lerp rotation = view.rotation;
  for (std::size_t i = 0, count = view.block.size; i < count; i += kLanes) {
    store(rotation.at(i, area_to(curve, view.life_at(i))), view.rotations.data() + i);
  }
  view.rotation = {view.rotations.data(), kZeros.data()};
}

inline void apply_gradients(View& view) {
  const EmitterProgram& program = view.subject.program;
  const bool has_gradient = !program.definition->color_gradient.empty();
  const bool has_alpha_curve = !program.definition->alpha_curve.empty();
  const ColorLerp color = view.color;
  for (std::size_t i = 0, count = view.block.size; i < count; i += kLanes) {
    const Shorts life = fixed_share(view.life_at(i));
    Colors colors = color.at(i, life);
    if (has_gradient) colors = tinted(colors, program.gradient, life);
    if (has_alpha_curve) colors.green_alpha = tinted(colors, program.alpha_curve, life).green_alpha;
    view.colors.points().set(i, {as_floats(colors.red_blue), as_floats(colors.green_alpha)});
  }
  view.color = {{view.colors.x.data(), view.colors.y.data()}, {kZeros.data(), kZeros.data()}};
}

/// Runs the stages that shape size, rotation and colour over life.
MOTE_INLINE void style(View& view) {
  if (view.runs(Stage::size_curve)) apply_size_curve(view);
  if (view.runs(Stage::spin_curve)) apply_spin_curve(view);
  if (view.runs(Stage::gradients)) apply_gradients(view);
}

/// For each vector of a block, the bits of the lanes to draw.
using Selection = std::array<std::uint32_t, kBlock / kLanes>;

MOTE_INLINE void select_shown(const View& view, Slots slots, Selection& shown) {
  const Pool& pool = view.block.pool;
  const std::uint32_t first = view.block.first;
  const std::uint32_t last = first + view.block.size;
  const Lives lives = lives_in(pool);
  const float lead = view.subject.lead;
  // Only the mature can have died, and only the fresh can be unborn or stillborn.
  const std::uint32_t mortal_end = std::min(first + round_up(std::max(pool.mature, first) - first, kBatch), last);
  const std::uint32_t fresh_start = std::max(vector_of(std::min(pool.fresh_slots().first, pool.end - 1)), first);
  shown.fill(kAllLanes);
  for (std::uint32_t slot = first; slot < mortal_end; slot += kLanes) {
    shown[(slot - first) / kLanes] = lane_bits(lives.alive(slot));
  }
  for (std::uint32_t slot = fresh_start; slot < last; slot += kLanes) {
    shown[(slot - first) / kLanes] = lane_bits(lives.shown(slot, lead));
  }
  shown[0] &= kAllLanes << (slots.first - std::min(slots.first, first));
  shown[view.block.size / kLanes - 1] &= kAllLanes >> (last - std::min(slots.last, last));
}

}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
