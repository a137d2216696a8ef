// Forces, as accelerations. They work alike in an emitter's axes and in the world's.
#if defined(MOTE_SIM_FORCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SIM_FORCES_INL
#undef MOTE_SIM_FORCES_INL
#else
#define MOTE_SIM_FORCES_INL
#endif

#include "sim/program/clock.hpp"
#include "sim/program/dice-inl.hpp"
#include "sim/program/surroundings.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

/// Forces work on this many slots at a time. One force after another over a block makes short loops, which run faster
/// than all forces on one vector after another.
inline constexpr std::uint32_t kBlock = 256;

struct alignas(64) Row : std::array<float, kBlock> {};

struct PointRows {
  Row x, y;

  MOTE_INLINE Points<float> points() { return {x.data(), y.data()}; }
};

/// A block of particles in the space of the forces that act on them.
struct Bodies {
  PointRows position, acceleration;
  Row inverse_mass;
  std::uint32_t size;  ///< Slots.

  /// Adds `push(position, inverse_mass)` to each acceleration.
  template <class Push>
  MOTE_INLINE void accelerate(const Push& push) {
    for (std::uint32_t i = 0, count = size; i < count; i += kLanes) {
      acceleration.points().set(i,
                                acceleration.points()[i] + push(position.points()[i], load(inverse_mass.data() + i)));
    }
  }
};

template <ForceType kType>
MOTE_INLINE void apply_point_force(const Force force, Bodies& bodies) {
  const float radius = force.radius > 0 ? force.radius : kFarthest;
  bodies.accelerate([&](Vec2s position, Floats inverse_mass) MOTE_LAMBDA {
    const Vec2s inward = all(force.vector) - position;
    const Floats distance = length(inward);
    const Floats clamped = clamp(distance, force.min_distance, force.max_distance);
    const Floats divisor = distance * (kType == ForceType::vortex ? clamped : clamped * clamped);
    // An attractor pulls in proportion to the mass.
    const Floats strength = kType == ForceType::attractor ? all(force.strength) : inverse_mass * -force.strength;
    const Floats scale = zero_unless(divisor > 1e-24f && !(distance > radius), strength / divisor);
    return (kType == ForceType::vortex ? left_of(inward) : inward) * scale;
  });
}

/// One lattice point's gradient, which turns steadily with `phase`.
MOTE_INLINE Vec2s eddy(Words corner, Words phase) {
  const Words angle = scrambled(corner) + phase;
  // Two parabolic waves a quarter turn apart: near enough to a cosine and a sine.
  const Floats a = to_floats(angle) * 0x1p-30f;
  const Floats b = to_floats(angle + words(1U << 30U)) * 0x1p-30f;
  return {a * (2 - hn::Abs(a)), b * (2 - hn::Abs(b))};
}

/// The curl of gradient noise (Bridson, Hourihan and Nordenstam, 2007), so it gathers particles nowhere.
MOTE_INLINE Vec2s curl_noise(Vec2s point, Words seed, Words phase) {
  constexpr std::uint32_t kAcross = 0x8DA6B343;
  constexpr std::uint32_t kUp = 0xD8163841;
  const Vec2s cell{hn::Floor(point.x), hn::Floor(point.y)};
  const Vec2s p = point - cell;
  const Words corner = as_words(truncated(cell.x)) * words(kAcross) + as_words(truncated(cell.y)) * words(kUp) + seed;
  const Vec2s g00 = eddy(corner, phase);
  const Vec2s g10 = eddy(corner + words(kAcross), phase);
  const Vec2s g01 = eddy(corner + words(kUp), phase);
  const Vec2s g11 = eddy(corner + words(kAcross + kUp), phase);
  const Floats n00 = dot(g00, p);
  const Floats n10 = dot(g10, p) - g10.x;
  const Floats n01 = dot(g01, p) - g01.y;
  const Floats n11 = dot(g11, p) - g11.x - g11.y;

  const Vec2s ease{p.x * p.x * (3 - p.x * 2), p.y * p.y * (3 - p.y * 2)};
  const Vec2s ease_slope{p.x * (1 - p.x) * 6, p.y * (1 - p.y) * 6};
  const Vec2s low = g00 + (g10 - g00) * ease.x;
  const Vec2s high = g01 + (g11 - g01) * ease.x;
  const Floats twist = n00 - n10 - n01 + n11;
  const Vec2s slope = low + (high - low) * ease.y +
                      Vec2s{ease_slope.x * (n10 - n00 + twist * ease.y), ease_slope.y * (n01 - n00 + twist * ease.x)};
  return left_of(slope);
}

MOTE_INLINE void apply_turbulence(const Force force, Bodies& bodies, std::int64_t tick) {
  // A gradient has changed beyond recognition after a quarter turn.
  const auto turn_per_tick = static_cast<std::uint32_t>(force.churn * kTick * 0x1p30f);
  const Words phase = words(turn_per_tick * static_cast<std::uint32_t>(tick));
  const Words seed = scrambled(words(static_cast<std::uint32_t>(force.seed)));
  bodies.accelerate([&](Vec2s position, Floats inverse_mass) MOTE_LAMBDA {
    return curl_noise(position * (1 / force.scale), seed, phase) * (inverse_mass * force.strength);
  });
}

/// All that depend on a particle's place alone, which drag and mutual attraction do not.
HWY_NOINLINE inline void apply_forces(const Surroundings& surroundings, Mask mask, Bodies& bodies, std::int64_t tick) {
  for (const auto& [force, felt_by] : surroundings.forces) {
    if ((felt_by & mask) == 0) continue;
    switch (force.type) {
      case ForceType::attractor: apply_point_force<ForceType::attractor>(force, bodies); break;
      case ForceType::repeller: apply_point_force<ForceType::repeller>(force, bodies); break;
      case ForceType::vortex: apply_point_force<ForceType::vortex>(force, bodies); break;
      case ForceType::turbulence: apply_turbulence(force, bodies, tick); break;
      case ForceType::wind:
        bodies.accelerate([wind = force.vector](Vec2s, Floats inverse_mass)
                              MOTE_LAMBDA { return all(wind) * inverse_mass; });
        break;
      case ForceType::drag:
      case ForceType::mutual: break;
    }
  }
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
