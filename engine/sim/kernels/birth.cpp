// The values that particles are born with.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernels/birth.cpp"
#include <hwy/foreach_target.h>

#include "sim/kernels/block-inl.hpp"
#include "sim/kernels/ramps-inl.hpp"
#include "sim/kernels/shape-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {
namespace {

constexpr float kTurnsPerDegree = 1 / 360.0f;

/// One vector of particles in the making.
struct Brood {
  const EmitterProgram& program;
  const EmitterDef& def;
  Pool& pool;
  std::uint32_t slot;
  Bools lanes;  ///< The others hold particles already born.
  Dice dice;

  MOTE_INLINE void put(Stream stream, Floats values) const {
    if (pool.stores(stream)) put(pool[stream], values);
  }
  MOTE_INLINE void put(float* column, Floats values) const {
    store(select(lanes, values, load(column + slot)), column + slot);
  }
  MOTE_INLINE void put(Stream x, Stream y, Vec2s points) const {
    put(x, points.x);
    put(y, points.y);
  }
};

/// Returns the velocity.
MOTE_INLINE Vec2s launch(const Brood& brood) {
  const EmitterDef& def = brood.def;
  const Dice& dice = brood.dice;
  const auto [angle, speed] = dice.about(Roll::angle_and_speed, def.angle, def.flight.speed);
  Vec2s position = dice.about(Roll::offset, {{}, def.source_position.variance});
  Vec2s direction = heading(angle / all(360));
  if (def.shape.type != ShapeType::point) {
    const Birthplaces places = birthplaces(brood.program, dice);
    position = position + places.position;
    if (def.shape.launch_outward) direction = Mat2s{places.outward, left_of(places.outward)} * direction;
  }
  const Vec2s velocity = direction * speed + dice.about(Roll::velocity, def.flight.velocity);
  const auto [radial, tangential] =
      dice.about(Roll::accelerations, def.flight.radial_acceleration, def.flight.tangential_acceleration);

  brood.put(Stream::x, Stream::y, position);
  brood.put(Stream::birth_x, Stream::birth_y, position);
  brood.put(Stream::velocity_x, Stream::velocity_y, velocity);
  brood.put(Stream::radial, radial);
  brood.put(Stream::tangential, tangential);
  return velocity;
}

MOTE_INLINE void put_in_orbit(const Brood& brood) {
  const Orbit& orbit = brood.def.orbit;
  const auto [angle, speed] = brood.dice.about(Roll::angle_and_speed, brood.def.angle, orbit.degrees_per_second);
  const auto [start, finish] = brood.dice.about(Roll::radii, orbit.start_radius, orbit.finish_radius);
  const Floats turns = angle * kTurnsPerDegree + 0.5f;  // cocos2d-x starts an orbit opposite its angle.
  brood.put(Stream::orbit_angle, turns);
  brood.put(Stream::orbit_speed, speed * kTurnsPerDegree);
  brood.put(Stream::orbit_radius, start);
  brood.put(Stream::orbit_radius_change, orbit.finish_radius.mean == kSameAsStart ? all(0) : finish - start);
  brood.put(Stream::radial, Stream::tangential, all(Vec2{}));
  if (brood.pool.stores(Stream::birth_x)) brood.put(Stream::birth_x, Stream::birth_y, heading(turns) * start);
}

MOTE_INLINE void set_sizes(const Brood& brood, Floats mass) {
  const EmitterDef& def = brood.def;
  const auto [rolled_start, rolled_finish] = brood.dice.about(Roll::sizes, def.start_size, def.finish_size);
  const Floats scale = def.size_from_mass ? mass : all(1);
  const Floats start = at_least(rolled_start, 0) * scale;
  brood.put(Stream::size, start);
  brood.put(Stream::size_change,
            def.finish_size.mean == kSameAsStart ? all(0) : at_least(rolled_finish, 0) * scale - start);
}

MOTE_INLINE void set_rotations(const Brood& brood, Vec2s velocity, Floats life_ticks) {
  const EmitterDef& def = brood.def;
  const auto [start, finish] = brood.dice.about(Roll::rotations, def.start_rotation, def.finish_rotation);
  const bool faces_launch = def.motion == Motion::gravity && def.flight.rotation_is_direction;
  const Floats spun = velocity.x * def.flight.spin_from_velocity * life_ticks * kTick;
  brood.put(Stream::rotation, faces_launch ? hn::Neg(turns_of(velocity)) : start * kTurnsPerDegree);
  brood.put(Stream::rotation_change, (finish - start + spun + 0) * kTurnsPerDegree);  // + 0 makes -0 into 0.
}

struct Rgba {
  Floats r, g, b, a;
};

MOTE_INLINE Rgba product(const Rgba& x, const Rgba& y) { return {x.r * y.r, x.g * y.g, x.b * y.b, x.a * y.a}; }

MOTE_INLINE Rgba from_palette(const std::vector<Color>& palette, const Dice& dice) {
  const auto picks = lanes_of(dice.bits(Roll::palette));
  Lanes<float> r, g, b, a;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const Color& color = palette[(std::uint64_t{picks[lane]} * palette.size()) >> 32U];
    r[lane] = color.r;
    g[lane] = color.g;
    b[lane] = color.b;
    a[lane] = color.a;
  }
  return {load(r.data()), load(g.data()), load(b.data()), load(a.data())};
}

/// How much of a primary is missing from a hue that is so many sixths of a turn away from it.
MOTE_INLINE Floats lack_of_primary(Floats sixths) {
  return clamp(hn::Abs(sixths - hn::Round(sixths * (1 / 6.0f)) * 6) - 1, 0, 1);
}

/// Keeps HSV's saturation and value.
MOTE_INLINE Rgba with_hue_turned(const Rgba& c, Floats degrees) {
  const Floats value = hn::Max(c.r, hn::Max(c.g, c.b));
  const Floats chroma = value - hn::Min(c.r, hn::Min(c.g, c.b));
  const Floats per_chroma = 1 / at_least(chroma, 1e-12f);
  const Floats sixths =
      degrees * (1 / 60.0f) + select(c.r == value, (c.g - c.b) * per_chroma,
                                     select(c.g == value, (c.b - c.r) * per_chroma + 2, (c.r - c.g) * per_chroma + 4));
  return {value - chroma * lack_of_primary(sixths), value - chroma * lack_of_primary(sixths - 2),
          value - chroma * lack_of_primary(sixths - 4), c.a};
}

MOTE_INLINE Shorts packed(Floats low, Floats high) {
  return as_shorts(halves(fixed_in_low_half(low * kFullChannel), fixed_in_low_half(high * kFullChannel)));
}

MOTE_INLINE Pair channel(const Brood& brood, Roll roll, float Color::* part) {
  const Varied<Color>& start = brood.def.start_color;
  const Varied<Color>& finish = brood.def.finish_color;
  const auto [at_birth, at_death] =
      brood.dice.about(roll, {start.mean.*part, start.variance.*part}, {finish.mean.*part, finish.variance.*part});
  return {clamp(at_birth, 0, 1), clamp(at_death, 0, 1)};
}

MOTE_INLINE void set_colors(const Brood& brood) {
  const EmitterDef& def = brood.def;
  const Pair r = channel(brood, Roll::red, &Color::r);
  const Pair g = channel(brood, Roll::green, &Color::g);
  const Pair b = channel(brood, Roll::blue, &Color::b);
  const Pair a = channel(brood, Roll::alpha, &Color::a);
  Rgba start{r.first, g.first, b.first, a.first};
  Rgba finish{r.second, g.second, b.second, a.second};
  if (!def.palette.empty()) {
    const Rgba picked = from_palette(def.palette, brood.dice);
    start = product(start, picked);
    finish = product(finish, picked);
  }
  if (def.hue_variance != 0) {
    const Floats degrees = brood.dice.about(Roll::hue, {0, def.hue_variance}, {}).first;
    start = with_hue_turned(start, degrees);
    finish = with_hue_turned(finish, degrees);
  }
  const Colors from{packed(start.r, start.b), packed(start.g, start.a)};
  brood.put(Stream::red_blue, as_floats(from.red_blue));
  brood.put(Stream::green_alpha, as_floats(from.green_alpha));
  brood.put(Stream::red_blue_change, as_floats(packed(finish.r, finish.b) - from.red_blue));
  brood.put(Stream::green_alpha_change, as_floats(packed(finish.g, finish.a) - from.green_alpha));
}

void prepare_slots(const EmitterProgram& program, Pool& pool, Slots slots, std::uint32_t first_id, std::uint32_t seed) {
  const EmitterDef& def = *program.definition;
  for (std::uint32_t slot = vector_of(slots.first); slot < slots.last; slot += kLanes) {
    const Words ids = hn::Iota(kWords, 0) + words(first_id + slot - slots.first);
    const Brood brood{program, def, pool, slot, lanes_within(slots, slot), dice_for(ids, seed)};
    const auto [rolled_life, rolled_mass] = brood.dice.about(Roll::life_and_mass, program.life, def.mass);
    const Floats life_ticks = zero_unless(rolled_life > 0, at_most(rolled_life, kLongestLifeTicks));
    const Floats mass = at_least(rolled_mass, kLeastMass);
    brood.put(Stream::id, as_floats(ids));
    brood.put(Stream::pace, 1 / (life_ticks * kTickMoments));
    brood.put(Stream::mass, mass);
    for (const Stream step : kStepStreams) brood.put(step, all(0));

    Vec2s velocity = all(Vec2{});
    if (def.motion == Motion::gravity) {
      velocity = launch(brood);
    } else {
      put_in_orbit(brood);
    }
    set_sizes(brood, mass);
    set_rotations(brood, velocity, life_ticks);
    set_colors(brood);
  }
}

float evaluate_once(const Ramps& curve, float time) { return hn::GetLane(value_at(curve, all(time))); }

Vec2 heading_once(float turns) {
  const Vec2s direction = heading(all(turns));
  return {hn::GetLane(direction.x), hn::GetLane(direction.y)};
}

std::int64_t target() { return HWY_TARGET; }

}  // namespace
}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim::kernels {

HWY_EXPORT(prepare_slots);
HWY_EXPORT(evaluate_once);
HWY_EXPORT(heading_once);
HWY_EXPORT(target);

void prepare(const EmitterProgram& program, Pool& pool, Slots slots, std::uint32_t first_id, std::uint32_t seed) {
  HWY_DYNAMIC_DISPATCH(prepare_slots)(program, pool, slots, first_id, seed);
}

float evaluate(const Ramps& curve, float time) { return HWY_DYNAMIC_DISPATCH(evaluate_once)(curve, time); }

Vec2 heading(float turns) { return HWY_DYNAMIC_DISPATCH(heading_once)(turns); }

const char* target_name() { return hwy::TargetName(HWY_DYNAMIC_DISPATCH(target)()); }

}  // namespace mote::sim::kernels
#endif
