// The game's own forces and colliders.
#include <mote/world.hpp>

#include "effect/validate.hpp"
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
auto add_to(Map& map, Item item, Mask mask, sim::Workspace& workspace) {
  const auto handle = map.add();
  map[handle] = {std::move(item), mask};
  workspace.surroundings_stale = true;
  return handle;
}

template <class Map, class Handle, class Item>
void change_in(Map& map, Handle handle, const Item& item, sim::Workspace& workspace) {
  auto* entry = map.find(handle);
  if (entry == nullptr || !detail::is_valid(item)) return;
  entry->item = inward(item, workspace.flip);
  workspace.surroundings_stale = true;
}

template <class Map, class Handle>
void remove_from(Map& map, Handle handle, sim::Workspace& workspace) {
  if (auto* entry = map.find(handle)) *entry = {};  // Lets go of what a custom force has captured.
  map.remove(handle);
  workspace.surroundings_stale = true;
}

}  // namespace

ForceHandle World::add_force(const Force& force, Mask mask) {
  if (!detail::is_valid(force)) return {};
  return add_to(scene_->forces, inward(force, workspace_->flip), mask, *workspace_);
}

ForceHandle World::add_force(CustomForce force, Mask mask) {
  if (!force) return {};
  return add_to(scene_->forces, std::make_shared<const CustomForce>(std::move(force)), mask, *workspace_);
}

ColliderHandle World::add_collider(const Collider& collider, Mask mask) {
  if (!detail::is_valid(collider)) return {};
  return add_to(scene_->colliders, inward(collider, workspace_->flip), mask, *workspace_);
}

void World::set_force(ForceHandle handle, const Force& force) { change_in(scene_->forces, handle, force, *workspace_); }

void World::set_collider(ColliderHandle handle, const Collider& collider) {
  change_in(scene_->colliders, handle, collider, *workspace_);
}

void World::remove_force(ForceHandle handle) { remove_from(scene_->forces, handle, *workspace_); }
void World::remove_collider(ColliderHandle handle) { remove_from(scene_->colliders, handle, *workspace_); }

void World::apply_impulse(const Impulse& impulse, Mask mask) {
  if (!sim::is_finite(impulse.position) || !sim::is_finite(Vec2{impulse.strength, impulse.radius}) ||
      impulse.radius <= 0) {
    return;
  }
  const Impulse inside{workspace_->flip(impulse.position), impulse.strength, impulse.radius};
  sim::wake_those_in(*scene_, *workspace_, sim::grown({inside.position, inside.position}, inside.radius));
  for (const sim::Order::Entry& entry : workspace_->order.entries(scene_->instances)) {
    sim::Instance& instance = scene_->instances[entry.handle];
    if ((instance.mask & mask) == 0) continue;
    for (sim::Emitter& emitter : instance.emitters) {
      if (!sim::apply_impulse(emitter, inside, instance.clock.lead() * sim::kTickMoments)) continue;
      instance.untouched_in.reset();
      sim::keep_awake(instance);
    }
  }
}

}  // namespace mote
