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

/// A vector of particles in the space of the forces that act on them.
struct Bodies {
  Vec2s position;
  Floats inverse_mass;
};

/// The acceleration of an attractor, a repeller or a vortex.
MOTE_INLINE Vec2s point_force(const Force& force, const Bodies& bodies) {
  const bool is_vortex = force.type == ForceType::vortex;
  const Vec2s inward = all(force.vector) - bodies.position;
  const Floats distance = length(inward);
  const Floats clamped = clamp(distance, force.min_distance, force.max_distance);
  const Floats divisor = distance * (is_vortex ? clamped : clamped * clamped);
  // An attractor pulls in proportion to the mass.
  const Floats strength =
      force.type == ForceType::attractor ? all(force.strength) : bodies.inverse_mass * -force.strength;
  const Bools acts = divisor > 1e-24f && !(distance > (force.radius > 0 ? force.radius : kFarthest));
  return (is_vortex ? left_of(inward) : inward) * zero_unless(acts, strength / divisor);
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

MOTE_INLINE Vec2s turbulence(const Force& force, const Bodies& bodies, std::int64_t tick) {
  // A gradient has changed beyond recognition after a quarter turn.
  const auto turn_per_tick = static_cast<std::uint32_t>(force.churn * kTick * 0x1p30f);
  const Words phase = words(turn_per_tick * static_cast<std::uint32_t>(tick));
  const Words seed = scrambled(words(static_cast<std::uint32_t>(force.seed)));
  return curl_noise(bodies.position * (1 / force.scale), seed, phase) * (bodies.inverse_mass * force.strength);
}

/// Of all the forces that depend on a particle's place alone: all but drag and mutual attraction.
MOTE_INLINE Vec2s acceleration_in(const Surroundings& surroundings, Mask mask, const Bodies& bodies,
                                  std::int64_t tick) {
  Vec2s sum = all(Vec2{});
  for (const auto& [force, felt_by] : surroundings.forces) {
    if ((felt_by & mask) == 0) continue;
    switch (force.type) {
      case ForceType::attractor:
      case ForceType::repeller:
      case ForceType::vortex: sum = sum + point_force(force, bodies); break;
      case ForceType::turbulence: sum = sum + turbulence(force, bodies, tick); break;
      case ForceType::wind: sum = sum + all(force.vector) * bodies.inverse_mass; break;
      case ForceType::drag:
      case ForceType::mutual: break;
    }
  }
  return sum;
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
