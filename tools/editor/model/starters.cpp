#include "editor/model/starters.hpp"

#include <cstddef>

namespace mote::editor {

EmitterDef starter_emitter() {
  EmitterDef emitter;
  emitter.max_particles = 150;
  emitter.life = {1.5f, 0.3f};
  emitter.angle = {90, 20};
  emitter.emission.duration = kForever;
  emitter.flight.speed = {140, 30};
  emitter.start_size = {32, 8};
  emitter.finish_size = {8, 0};
  emitter.start_color.mean = {1, 0.6f, 0.25f, 1};
  emitter.finish_color.mean = {0.9f, 0.15f, 0.1f, 0};
  emitter.sprite.texture = Texture::soft_dot();  // cocos2d-x cannot draw without one in the file.
  emitter.sprite.texture_file_name = "soft_dot.png";
  emitter.sprite.blend = {BlendFactor::src_alpha, BlendFactor::one};
  return emitter;
}

EmitterDef starter_sub_emitter() {
  EmitterDef emitter = starter_emitter();
  emitter.name = "Sparks";
  emitter.max_particles = 1000;
  emitter.life = {0.6f, 0.2f};
  emitter.angle = {90, 180};
  emitter.flight.speed = {70, 40};
  emitter.start_size = {12, 4};
  emitter.finish_size = {2, 0};
  emitter.start_color.mean = {1, 0.9f, 0.6f, 1};
  return emitter;
}

SubEmitter starter_link() { return {.count = 6}; }

Force starter_force(ForceType type) {
  constexpr Vec2 kAside{80, 120};
  switch (type) {
    case ForceType::attractor: return {.type = type, .vector = kAside, .strength = 200'000};
    case ForceType::repeller: return {.type = type, .vector = kAside, .strength = 500'000};
    case ForceType::mutual: return {.type = type, .strength = 2000};
    case ForceType::wind: return {.type = type, .vector = {150, 0}};
    case ForceType::drag: return {.type = type, .strength = 1};
    case ForceType::vortex: return {.type = type, .vector = kAside, .strength = 10'000};
    case ForceType::turbulence: break;
  }
  return {.type = type, .strength = 300};
}

Collider starter_collider(ColliderType type) {
  if (type == ColliderType::line) return {.type = type, .position = {-150, -80}, .end = {150, -80}};
  return {.type = type, .position = {0, 150}, .size = {120, 40}, .radius = 40};
}

void complete_choices(const EmitterDef& before, EmitterDef& emitter) {
  Shape& shape = emitter.shape;
  if (shape.type != before.shape.type) {
    if (shape.type == ShapeType::polygon && shape.points.empty()) shape.points = {{-60, -35}, {60, -35}, {0, 70}};
    if (shape.type == ShapeType::ring && shape.inner_radius == 0) shape.inner_radius = shape.radius * 0.75f;
  }
  if (emitter.motion == Motion::radius && before.motion != Motion::radius && emitter.orbit == Orbit{}) {
    emitter.orbit = {.start_radius = {100, 0}, .degrees_per_second = {180, 0}};
  }
  // A trail tapers until it is told otherwise, and leaves no curve behind if it is turned off again.
  const Curve taper{{0, 1}, {1, 0}};
  Trail& trail = emitter.trail;
  if (before.trail == Trail{} && trail.length > 0) trail.width_curve = taper;
  if (before.trail.length > 0 && trail == Trail{.width_curve = taper}) trail.width_curve.clear();
  // Strengths of different types are orders of magnitude apart.
  if (emitter.forces.size() != before.forces.size()) return;
  for (std::size_t index = 0; index < emitter.forces.size(); ++index) {
    Force& force = emitter.forces[index];
    if (force.type == before.forces[index].type) continue;
    const Force starter = starter_force(force.type);
    force.strength = starter.strength;
    if (force.vector == Vec2{}) force.vector = starter.vector;
  }
}

}  // namespace mote::editor
