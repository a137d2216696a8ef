// The game's own forces and colliders.
#include <mote/world.hpp>

#include "effect/validate.hpp"
#include "sim/workspace.hpp"

namespace mote {
namespace {

Force inward(Force force, sim::Boundary boundary) {
  force.vector = boundary(force.vector);
  return force;
}

Collider inward(Collider collider, sim::Boundary boundary) {
  collider.position = boundary(collider.position);
  collider.end = boundary(collider.end);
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
  entry->item = inward(item, workspace.boundary);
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
  return add_to(scene_->forces, inward(force, workspace_->boundary), mask, *workspace_);
}

ForceHandle World::add_force(CustomForce force, Mask mask) {
  if (!force) return {};
  return add_to(scene_->forces, std::make_shared<const CustomForce>(std::move(force)), mask, *workspace_);
}

ColliderHandle World::add_collider(const Collider& collider, Mask mask) {
  if (!detail::is_valid(collider)) return {};
  return add_to(scene_->colliders, inward(collider, workspace_->boundary), mask, *workspace_);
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
  const Impulse inside{workspace_->boundary(impulse.position), impulse.strength, impulse.radius};
  for (const sim::Entry& entry : scene_->order) {
    sim::Instance* const instance = scene_->instances.find(entry.handle);
    if (instance != nullptr && instance->feels(mask)) instance->blast(inside);
  }
}

}  // namespace mote
