#include "sim/program/surroundings.hpp"

#include <algorithm>

namespace mote::sim {

Obstacle Obstacle::from(const Collider& collider) {
  if (collider.type != ColliderType::line) return {collider, rotation(collider.rotation)};
  const Vec2 along = collider.end - collider.position;
  const Vec2 axis = length(along) > 0 ? unit(along) : Vec2{1, 0};
  Collider box = collider;
  box.type = ColliderType::box;
  box.position = lerp(collider.position, collider.end, 0.5f);
  box.size = {length(along), 0};
  box.hollow = false;
  return {box, {axis, {-axis.y, axis.x}}};
}

void Surroundings::clear() {
  forces.clear();
  custom_forces.clear();
  obstacles.clear();
  handles.clear();
  pushed = dragged = attracted = obstructed = affected = 0;
}

Force with_default_distances(Force force) {
  constexpr float kLeastDistance = 0.001f;  // Keeps 1 / d² finite.
  const bool reaches_far = force.type == ForceType::repeller || force.type == ForceType::vortex;
  if (force.max_distance == 0) force.max_distance = reaches_far ? 50 : 25;
  force.min_distance = std::max(force.min_distance, kLeastDistance);
  force.max_distance = std::max(force.max_distance, force.min_distance);
  return force;
}

void Surroundings::add(const Force& force, Mask mask) {
  forces.push_back({with_default_distances(force), mask});
  (force.type == ForceType::drag ? dragged : force.type == ForceType::mutual ? attracted : pushed) |= mask;
  affected |= mask;
}

void Surroundings::add(const CustomForce& force, Mask mask) {
  custom_forces.push_back({&force, mask});
  pushed |= mask;
  affected |= mask;
}

void Surroundings::add(const Collider& collider, Mask mask, ColliderHandle handle) {
  obstacles.push_back({Obstacle::from(collider), mask});
  handles.push_back(handle);
  obstructed |= mask;
  affected |= mask;
}

float Surroundings::drag(Mask mask) const {
  float sum = 0;
  for (const auto& [force, felt_by] : forces) {
    if (force.type == ForceType::drag && (felt_by & mask) != 0) sum += std::max(force.strength, 0.0f);
  }
  return sum;
}

}  // namespace mote::sim
