// The values that particles are born with.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/tick/initialise.cpp"
#include <hwy/foreach_target.h>

#include "sim/program/dice-inl.hpp"
#include "sim/program/ramps-inl.hpp"
#include "sim/program/stage-inl.hpp"
#include "sim/storage/slice-inl.hpp"
#include "sim/tick/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

constexpr float kTurnsPerDegree = 1 / 360.0f;

struct Rgba {
  Floats r, g, b, a;
};

/// One vector of particles in the making, as birth stages see it.
struct Newborns {
  const EmitterProgram& program;
  const EmitterDef& def;
  Dice dice;
  Vec2s position{}, direction{};       ///< From Phase::birthplace on.
  Rgba start_color{}, finish_color{};  ///< From Phase::base_color on.
};

#include "sim/birth_stages-inl.hpp"

/// Keeps the first newborn's values.
struct ToFirst {
  SharedValues& values;

  MOTE_INLINE void operator()(Stream stream, Floats lanes) const { values[index_of(stream)] = hn::GetLane(lanes); }
};

template <class Put>
MOTE_INLINE void put_point(const Put& put, Stream x, Vec2s points) {
  put(x, points.x);
  put(static_cast<Stream>(index_of(x) + 1), points.y);
}

/// Returns the velocity.
template <class Put>
MOTE_INLINE Vec2s launch(Newborns& born, const Put& put) {
  const Flight& flight = born.def.flight;
  const auto [angle, speed] = born.dice.about(Roll::angle_and_speed, born.def.angle, flight.speed);
  born.position = born.dice.about(Roll::offset, {{}, born.def.source_position.variance});
  born.direction = heading(angle / all(360));
  Stages::run<Phase::birthplace>(born.program.birth_stages, born);
  const Vec2s velocity = born.direction * speed + born.dice.about(Roll::velocity, flight.velocity);
  const auto [radial, tangential] =
      born.dice.about(Roll::accelerations, flight.radial_acceleration, flight.tangential_acceleration);
  put_point(put, Stream::x, born.position);
  put_point(put, Stream::birth_x, born.position);
  put_point(put, Stream::velocity_x, velocity);
  put_point(put, Stream::radial, {radial, tangential});
  return velocity;
}

template <class Put>
MOTE_INLINE void put_in_orbit(const Newborns& born, const Put& put) {
  const Orbit& orbit = born.def.orbit;
  const auto [angle, speed] = born.dice.about(Roll::angle_and_speed, born.def.angle, orbit.degrees_per_second);
  const auto [start, finish] = born.dice.about(Roll::radii, orbit.start_radius, orbit.finish_radius);
  const Floats turns = angle * kTurnsPerDegree + 0.5f;  // cocos2d-x starts an orbit opposite its angle.
  put(Stream::orbit_angle, turns);
  put(Stream::orbit_speed, speed * kTurnsPerDegree);
  put(Stream::orbit_radius, start);
  put(Stream::orbit_radius_change, orbit.finish_radius.mean == kSameAsStart ? all(0) : finish - start);
  put_point(put, Stream::radial, all(Vec2{}));
  if (born.def.trail.length > 0) put_point(put, Stream::birth_x, heading(turns) * start);
}

template <class Put>
MOTE_INLINE void set_sizes(const Newborns& born, Floats mass, const Put& put) {
  const EmitterDef& def = born.def;
  const auto [rolled_start, rolled_finish] = born.dice.about(Roll::sizes, def.start_size, def.finish_size);
  const Floats scale = def.size_from_mass ? mass : all(1);
  const Floats start = at_least(rolled_start, 0) * scale;
  put(Stream::size, start);
  put(Stream::size_change, def.finish_size.mean == kSameAsStart ? all(0) : at_least(rolled_finish, 0) * scale - start);
}

template <class Put>
MOTE_INLINE void set_rotations(const Newborns& born, Vec2s velocity, Floats life_ticks, const Put& put) {
  const EmitterDef& def = born.def;
  const auto [start, finish] = born.dice.about(Roll::rotations, def.start_rotation, def.finish_rotation);
  const bool faces_launch = def.motion == Motion::gravity && def.flight.rotation_is_direction;
  const Floats spun = velocity.x * def.flight.spin_from_velocity * life_ticks * kTick;
  put(Stream::rotation, faces_launch ? hn::Neg(turns_of(velocity)) : start * kTurnsPerDegree);
  put(Stream::rotation_change, (finish - start + spun + 0) * kTurnsPerDegree);  // + 0 makes -0 into 0.
}

MOTE_INLINE Shorts packed(Floats low, Floats high) {
  return as_shorts(halves(fixed_in_low_half(low * kFullChannel), fixed_in_low_half(high * kFullChannel)));
}

MOTE_INLINE Pair channel(const Newborns& born, Roll roll, float Color::* part) {
  const Varied<Color>& start = born.def.start_color;
  const Varied<Color>& finish = born.def.finish_color;
  const auto [at_birth, at_death] =
      born.dice.about(roll, {start.mean.*part, start.variance.*part}, {finish.mean.*part, finish.variance.*part});
  return {clamp(at_birth, 0, 1), clamp(at_death, 0, 1)};
}

template <class Put>
MOTE_INLINE void set_colors(Newborns& born, const Put& put) {
  const Pair r = channel(born, Roll::red, &Color::r);
  const Pair g = channel(born, Roll::green, &Color::g);
  const Pair b = channel(born, Roll::blue, &Color::b);
  const Pair a = channel(born, Roll::alpha, &Color::a);
  const Rgba& start = born.start_color = {r.first, g.first, b.first, a.first};
  const Rgba& finish = born.finish_color = {r.second, g.second, b.second, a.second};
  Stages::run<Phase::base_color>(born.program.birth_stages, born);
  Stages::run<Phase::color_shift>(born.program.birth_stages, born);
  const Colors from{packed(start.r, start.b), packed(start.g, start.a)};
  put(Stream::red_blue, as_floats(from.red_blue));
  put(Stream::green_alpha, as_floats(from.green_alpha));
  put(Stream::red_blue_change, as_floats(packed(finish.r, finish.b) - from.red_blue));
  put(Stream::green_alpha_change, as_floats(packed(finish.g, finish.a) - from.green_alpha));
}

/// Calls `put(stream, values)` for each stream of the particles with these numbers.
template <class Put>
MOTE_INLINE void roll(const EmitterProgram& program, Words ids, std::uint32_t seed, const Put& put) {
  const EmitterDef& def = *program.definition;
  Newborns born{program, def, dice_for(ids, seed)};
  const auto [rolled_life, rolled_mass] = born.dice.about(Roll::life_and_mass, program.life, def.mass);
  const Floats life_ticks = zero_unless(rolled_life > 0, at_most(rolled_life, kLongestLifeTicks));
  const Floats mass = at_least(rolled_mass, kLeastMass);
  put(Stream::id, as_floats(ids));
  put(Stream::inverse_life, 1 / (life_ticks * kTickMoments));
  put(Stream::mass, mass);
  put_point(put, Stream::step_x, all(Vec2{}));
  put_point(put, Stream::prior_step_x, all(Vec2{}));

  Vec2s velocity = all(Vec2{});
  if (def.motion == Motion::gravity) {
    velocity = launch(born, put);
  } else {
    put_in_orbit(born, put);
  }
  set_sizes(born, mass, put);
  set_rotations(born, velocity, life_ticks, put);
  set_colors(born, put);
}

void initialise_kernel(Emitter& emitter, Slots slots, std::uint32_t first_id) {
  for (std::uint32_t slot = vector_of(slots.first); slot < slots.last; slot += kLanes) {
    const Words ids = hn::Iota(kWords, 0) + words(first_id + slot - slots.first);
    roll(*emitter.program, ids, emitter.seed, SliceWriter(emitter.pool, slots, slot));
  }
}

SharedValues first_particle_kernel(const EmitterProgram& program) {
  SharedValues values{};
  roll(program, words(0), 0, ToFirst{values});
  return values;
}

float evaluate_kernel(const Ramps& curve, float time) { return hn::GetLane(value_at(curve, all(time))); }

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(initialise_kernel);
HWY_EXPORT(first_particle_kernel);
HWY_EXPORT(evaluate_kernel);

void initialise(Emitter& emitter, Slots slots, std::uint32_t first_id) {
  HWY_DYNAMIC_DISPATCH(initialise_kernel)(emitter, slots, first_id);
}

SharedValues first_particle(const EmitterProgram& program) {
  return HWY_DYNAMIC_DISPATCH(first_particle_kernel)(program);
}

std::span<const StageInfo> birth_stages() { return HWY_STATIC_DISPATCH(Stages)::kInfo; }

float evaluate(const Ramps& curve, float time) { return HWY_DYNAMIC_DISPATCH(evaluate_kernel)(curve, time); }

}  // namespace mote::sim
#endif
