#include "sim/program/reach.hpp"

#include "sim/program/program.hpp"

namespace mote::sim {
namespace {

float magnitude(const Varied<float>& value) { return std::abs(value.mean) + std::abs(value.variance); }
Vec2 magnitudes(Vec2 v) { return {std::abs(v.x), std::abs(v.y)}; }
Rect sum(const Rect& a, const Rect& b) { return {a.min + b.min, a.max + b.max}; }

/// A box around the launch velocities that `speed` and `angle` give.
Rect launch_box(const EmitterDef& def) {
  const float speed = magnitude(def.flight.speed);
  const float spread = std::abs(def.angle.variance);
  if (spread >= 180 || def.flight.speed.mean < std::abs(def.flight.speed.variance)) {
    return grown({}, speed);
  }
  const float first = std::fmod(def.angle.mean, 360.0f) - spread;
  const float last = first + 2 * spread;
  Rect box{};
  // The ends of the arc, and where it crosses an axis.
  for (float angle = first;; angle = std::min(90 * std::floor(angle / 90 + 1.001f), last)) {
    const Vec2 tip = simd::unit_vector(angle / 360) * speed;
    box = box.joined({tip, tip});
    if (angle >= last) return box;
  }
}

/// How far along one axis a particle can get. Drag only shortens it.
float flight_along(float speed, float acceleration, float seconds, float coasting) {
  speed = std::max(speed, 0.0f);
  if (acceleration >= 0) return speed * coasting + acceleration * seconds * std::min(seconds / 2, coasting);
  const float rising = std::min(seconds, speed / -acceleration);
  return std::min((speed + acceleration * rising / 2) * rising, speed * coasting);
}

}  // namespace

float least_mass_of(const EmitterDef& def) { return std::max(def.mass.mean - std::abs(def.mass.variance), kLeastMass); }

void allow_for(Needs& needs, const Force& given, float least_mass, float total_mass) {
  constexpr float kStrongestEddy = 1.5f;  // Of the curl noise, in `strength`s, kept up in one direction.
  const Force force = with_default_distances(given);
  const float near = force.min_distance, far = force.max_distance;
  float strength = std::abs(force.strength);
  switch (force.type) {
    case ForceType::drag: return;
    case ForceType::wind: needs.acceleration += length(force.vector) / least_mass; return;
    case ForceType::turbulence: needs.acceleration += strength * kStrongestEddy / least_mass; return;
    case ForceType::mutual: strength *= total_mass; break;
    case ForceType::attractor: break;
    case ForceType::repeller:
    case ForceType::vortex: strength /= least_mass; break;
  }
  // A particle is soon through the strong part near the centre, so it is that part's energy which counts.
  const bool pulls = force.type != ForceType::vortex && (force.strength > 0) != (force.type == ForceType::repeller);
  const float at_edge = force.type == ForceType::vortex ? strength / far : strength / (far * far);
  const float energy = force.type == ForceType::vortex ? 4 * strength : 2 * strength / near;
  needs.turns = true;
  if (pulls && force.type != ForceType::mutual) {
    // It gives back on the way out what it took on the way in, but for the error of the steps through the centre.
    needs.offset += 2 * length(force.vector);
    needs.speed += std::min(std::sqrt(2 * energy), 2 * kTick * strength / (near * near));
  } else {
    needs.speed += std::sqrt(2 * energy);
    needs.acceleration += at_edge;
  }
}

Reach reach_of(const EmitterProgram& emitter, const Needs& needs) {
  const EmitterDef& def = *emitter.definition;
  const Flight& flight = def.flight;
  const float ticks = std::clamp(emitter.life.mean + std::abs(emitter.life.variance), 0.0f, kLongestLifeTicks);
  const float life = (ticks + 2) * kTick;
  Reach reach{.life = life};
  if (def.motion == Motion::radius) {
    reach.radius = std::max(magnitude(def.orbit.start_radius), magnitude(def.orbit.finish_radius));
    reach.speed = reach.radius * (magnitude(def.orbit.degrees_per_second) / 57 + 2 / life);
    reach.box = grown({}, reach.radius);
  } else {
    const Vec2 spread = magnitudes(flight.velocity.variance);
    const Rect launch = sum(launch_box(def), {flight.velocity.mean - spread, flight.velocity.mean + spread});
    const float top_speed =
        magnitude(flight.speed) + length(flight.velocity.mean) + length(flight.velocity.variance) + needs.speed;
    const float stray =
        needs.acceleration + length({magnitude(flight.radial_acceleration), magnitude(flight.tangential_acceleration)});
    const float drag = emitter.surroundings.drag(kEverything);
    const float coasting = drag > 0 ? std::min(life, magnitude(def.mass) / drag + kTick) : life;
    const auto along = [&](float speed, float gravity) { return flight_along(speed, gravity + stray, life, coasting); };
    const float gravity = length(flight.gravity);
    const Vec2 births = magnitudes(def.source_position.variance) + Vec2{needs.offset, needs.offset};
    const float distance = along(top_speed, gravity) * needs.speed_factor;
    const Rect flown = def.colliders.empty() && flight.speed_curve.empty() && !needs.turns
                           ? Rect{{-along(-launch.min.x, -flight.gravity.x), -along(-launch.min.y, -flight.gravity.y)},
                                  {along(launch.max.x, flight.gravity.x), along(launch.max.y, flight.gravity.y)}}
                           : grown({}, distance);
    reach.box = sum(flown, {births * -1, births});
    reach.radius = length(births) + distance;
    reach.speed = (top_speed + (gravity + stray) * coasting) * needs.speed_factor;
    reach.drift = flight_along(0, 1 / std::min(least_mass_of(def), 1.0f), life, coasting) * needs.speed_factor;
  }
  // A collider moves a particle that is born on its wrong side to its surface.
  for (const Collider& collider : def.colliders) {
    if (collider.type == ColliderType::line) continue;
    const float extent = collider.type == ColliderType::box ? length(collider.size) / 2 : collider.radius;
    const float shift = collider.hollow ? length(collider.position) + extent : extent;
    reach.box = grown(reach.box, shift);
    reach.radius += shift;
  }
  const float width = std::max(length({1, def.sprite.aspect}),
                               def.trail.length > 0 ? def.trail.width * peak_of(def.trail.width_curve) : 0);
  const float sprite = (emitter.greatest_size * needs.size_factor * width + reach.speed * needs.stretch) / 2;
  reach.box = grown(reach.box, sprite);
  reach.radius += sprite;
  return reach;
}

Reach combine_reaches(Program& program) {
  Reach whole{.box = kNowhere};
  for (const std::uint32_t index : program.tick_order) {
    EmitterProgram& emitter = program.emitters[index];
    Reach& reach = emitter.family_reach = emitter.reach;
    for (const Link& link : emitter.links) {
      const Reach& child = program.emitters[link.emitter].family_reach;
      const float inherited = std::abs(link.settings.inherit_velocity) * child.life;
      const float carried = inherited * (emitter.reach.speed + child.speed);
      reach.box = reach.box.joined(grown(sum(emitter.reach.box, child.box), carried));
      reach.radius = std::max(reach.radius, emitter.reach.radius + child.radius + carried);
      reach.life = std::max(reach.life, emitter.reach.life + child.life);
      reach.drift = std::max(reach.drift, emitter.reach.drift + child.drift + inherited * emitter.reach.life);
    }
    const Vec2 offset = emitter.definition->offset;
    reach.box = sum(reach.box, {offset, offset});
    reach.radius += length(offset);
    whole = {whole.box.joined(reach.box), std::max(whole.radius, reach.radius), 0, std::max(whole.life, reach.life),
             std::max(whole.drift, reach.drift)};
  }
  return whole;
}

}  // namespace mote::sim
