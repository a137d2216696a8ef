// The game's own forces and colliders.
#include <mote/world.hpp>

#include "effect/validate.hpp"
#include "sim/tick/emit.hpp"
#include "sim/tick/kernels.hpp"
#include "sim/world/sleep.hpp"

namespace mote {
namespace {

Force inward(Force force, sim::YFlip flip) {
  force.vector = flip(force.vector);
  return force;
}

Collider inward(Collider collider, sim::YFlip flip) {
  collider.position = flip(collider.position);
  collider.end = flip(collider.end);
  return collider;
}

template <class Map, class Item>
auto add_to(Map& map, Item item, Mask mask, sim::Scene& scene, sim::Workspace& workspace) {
  const auto handle = map.add();
  map[handle] = {std::move(item), mask};
  workspace.surroundings_stale = true;
  scene.sleep.changed_at = scene.clock.ticks;
  return handle;
}

template <class Map, class Handle, class Item>
void change_in(Map& map, Handle handle, const Item& item, sim::Scene& scene, sim::Workspace& workspace) {
  auto* entry = map.find(handle);
  if (entry == nullptr || !detail::is_valid(item)) return;
  entry->item = inward(item, workspace.flip);
  workspace.surroundings_stale = true;
  // Games move some collider in every frame, and few sleepers are near it.
  if (std::is_same_v<Item, Force>) scene.sleep.changed_at = scene.clock.ticks;
}

template <class Map, class Handle>
void remove_from(Map& map, Handle handle, sim::Scene& scene, sim::Workspace& workspace) {
  if (auto* entry = map.find(handle)) *entry = {};  // Lets go of what a custom force has captured.
  map.remove(handle);
  workspace.surroundings_stale = true;
  scene.sleep.changed_at = scene.clock.ticks;
}

}  // namespace

ForceHandle World::add_force(const Force& force, Mask mask) {
  if (!detail::is_valid(force)) return {};
  return add_to(scene_->forces, inward(force, workspace_->flip), mask, *scene_, *workspace_);
}

ForceHandle World::add_force(CustomForce force, Mask mask) {
  if (!force) return {};
  return add_to(scene_->forces, std::make_shared<const CustomForce>(std::move(force)), mask, *scene_, *workspace_);
}

ColliderHandle World::add_collider(const Collider& collider, Mask mask) {
  if (!detail::is_valid(collider)) return {};
  return add_to(scene_->colliders, inward(collider, workspace_->flip), mask, *scene_, *workspace_);
}

void World::set_force(ForceHandle handle, const Force& force) {
  change_in(scene_->forces, handle, force, *scene_, *workspace_);
}

void World::set_collider(ColliderHandle handle, const Collider& collider) {
  change_in(scene_->colliders, handle, collider, *scene_, *workspace_);
}

void World::remove_force(ForceHandle handle) { remove_from(scene_->forces, handle, *scene_, *workspace_); }
void World::remove_collider(ColliderHandle handle) { remove_from(scene_->colliders, handle, *scene_, *workspace_); }

void World::apply_impulse(const Impulse& impulse, Mask mask) {
  if (!sim::is_finite(impulse.position) || !sim::is_finite(Vec2{impulse.strength, impulse.radius}) ||
      impulse.radius <= 0) {
    return;
  }
  const Impulse inside{workspace_->flip(impulse.position), impulse.strength, impulse.radius};
  sim::wake_those_in(*scene_, *workspace_, sim::grown({inside.position, inside.position}, inside.radius), mask);
  for (const sim::Order::Entry& entry : workspace_->order.entries(scene_->instances)) {
    sim::Instance& instance = scene_->instances[entry.handle];
    if ((instance.mask & mask) == 0) continue;
    sim::retract_opening(instance);  // It belongs to the first tick, which comes after the impulse.
    for (sim::Emitter& emitter : instance.emitters) {
      if (sim::apply_impulse(emitter, inside, instance.clock.lead() * sim::kTickMoments)) sim::keep_awake(instance);
    }
    sim::show_opening(instance, workspace_->context(*scene_));
  }
}

}  // namespace mote
