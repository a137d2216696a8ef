// The World's calls on one playing effect. Each checks its handle and numbers, and hands on to the Instance.
#include <mote/world.hpp>

#include "sim/workspace.hpp"

namespace mote {
namespace {

/// Null if the handle is stale or the call's arguments are not `valid`.
sim::Instance* instance_of(sim::Scene& scene, EffectHandle effect, bool valid = true) {
  return valid ? scene.instances.find(effect) : nullptr;
}

void adopt(sim::Instance& instance, const Effect& effect, sim::Workspace& workspace) {
  instance.adopt(effect, workspace.boundary, workspace.cache);
  instance.tweaks.reset();
}

void adopt(sim::Instance& instance, sim::Tweaks tweaks, sim::Workspace& workspace) {
  adopt(instance, tweaks.result(), workspace);
  instance.tweaks = std::make_shared<const sim::Tweaks>(std::move(tweaks));
}

}  // namespace

void World::move_to(EffectHandle effect, Vec2 position) {
  if (auto* instance = instance_of(*scene_, effect, sim::is_finite(position))) {
    instance->set_local({instance->local().basis, workspace_->boundary(position)});
  }
}

void World::set_transform(EffectHandle effect, const Transform& transform) {
  if (auto* instance = instance_of(*scene_, effect, sim::is_finite(transform))) {
    instance->set_local(workspace_->boundary(transform));
  }
}

void World::set_parent(EffectHandle effect, const Transform& parent) {
  if (auto* instance = instance_of(*scene_, effect, sim::is_finite(parent)))
    instance->set_parent(workspace_->boundary(parent));
}

void World::set_parent(EffectHandle effect, const Affine& parent) {
  if (auto* instance = instance_of(*scene_, effect, sim::is_finite(parent)))
    instance->set_parent(workspace_->boundary(parent));
}

void World::teleport(EffectHandle effect, Vec2 position) {
  move_to(effect, position);
  if (auto* instance = instance_of(*scene_, effect, sim::is_finite(position))) instance->jump();
}

void World::stop(EffectHandle effect) {
  if (auto* instance = instance_of(*scene_, effect)) instance->stop();
}

void World::kill(EffectHandle effect) {
  if (auto* instance = instance_of(*scene_, effect)) {
    instance->release(workspace_->cache);
    scene_->instances.remove(effect);
    scene_->tidy = false;
  }
}

void World::restart(EffectHandle effect) { seek(effect, 0); }

void World::seek(EffectHandle effect, float seconds) {
  if (auto* instance = instance_of(*scene_, effect, std::isfinite(seconds))) {
    instance->seek(seconds, scene_->tick(), workspace_->context(*scene_));
  }
}

void World::set_paused(EffectHandle effect, bool paused) {
  if (auto* instance = instance_of(*scene_, effect)) instance->paused = paused;
}

void World::set_emission_paused(EffectHandle effect, bool paused) {
  if (auto* instance = instance_of(*scene_, effect)) instance->births_paused = paused;
}

void World::burst(EffectHandle effect, int count, std::size_t emitter) {
  if (auto* instance = instance_of(*scene_, effect, count > 0)) {
    if (emitter >= instance->emitters().size()) return;
    scene_->claim(std::min(count, instance->emitters()[emitter].program().definition->max_particles));
    instance->burst(static_cast<std::uint32_t>(count), emitter, workspace_->context(*scene_));
  }
}

void World::set_tint(EffectHandle effect, Color tint) {
  if (auto* instance = instance_of(*scene_, effect, sim::is_finite(tint))) instance->tint = tint;
}

void World::set_opacity(EffectHandle effect, float opacity) {
  if (auto* instance = instance_of(*scene_, effect, std::isfinite(opacity))) instance->tint.a = opacity;
}

void World::set_time_scale(EffectHandle effect, float scale) {
  if (auto* instance = instance_of(*scene_, effect, std::isfinite(scale))) instance->time_scale = scale;
}

void World::set_layer(EffectHandle effect, int layer) {
  if (auto* instance = instance_of(*scene_, effect)) {
    if (std::exchange(instance->layer, layer) != layer) scene_->tidy = false;
  }
}

void World::set_rate(EffectHandle effect, float rate, std::size_t emitter) {
  auto* instance = instance_of(*scene_, effect, std::isfinite(rate));
  if (instance != nullptr && emitter < instance->emitters().size())
    instance->emitters()[emitter].set_rate(std::max(rate, 0.0f));
}

Result<void> World::set(EffectHandle effect, std::string_view path, const Value& value) {
  sim::Instance* instance = instance_of(*scene_, effect);
  if (instance == nullptr) return failure(Problem::stale_handle, std::string(path), "the effect is no longer playing");
  sim::Tweaks tweaks = instance->tweaks ? *instance->tweaks : sim::Tweaks(instance->effect());
  if (Result<void> accepted = tweaks.set(path, value); !accepted) return accepted;
  if (same_name(path, "positionType")) instance->use_files_position_type();
  if (same_name(path, "emissionRate")) instance->emitters().front().set_rate(std::nullopt);
  adopt(*instance, std::move(tweaks), *workspace_);
  return {};
}

void World::set_effect(EffectHandle effect, const Effect& replacement) {
  if (auto* instance = instance_of(*scene_, effect)) adopt(*instance, replacement, *workspace_);
}

void World::replace(const Effect& old, const Effect& replacement) {
  for (const sim::Entry& entry : scene_->order) {
    sim::Instance* instance = instance_of(*scene_, entry.handle);
    if (instance == nullptr) continue;
    if (instance->tweaks && instance->tweaks->original() == old) {
      adopt(*instance, instance->tweaks->applied_to(replacement), *workspace_);
    } else if (instance->effect() == old) {
      adopt(*instance, replacement, *workspace_);
    }
  }
}

bool World::contains(EffectHandle effect) const { return instance_of(*scene_, effect) != nullptr; }

bool World::is_playing(EffectHandle effect) const {
  const auto* instance = instance_of(*scene_, effect);
  return instance != nullptr && instance->is_playing();
}

double World::time(EffectHandle effect) const {
  const auto* instance = instance_of(*scene_, effect);
  return instance != nullptr ? instance->seconds() : 0;
}

std::vector<Particle> World::particles(EffectHandle effect) const {
  auto* instance = instance_of(*scene_, effect);
  return instance != nullptr ? instance->particles(workspace_->boundary) : std::vector<Particle>{};
}

std::optional<Rect> World::bounds(EffectHandle effect) const {
  if (!contains(effect)) return std::nullopt;
  sim::Entry entry{effect, 0};
  const sim::Stretch alone(&entry, 1);
  return sim::bounds_of(workspace_->bounds_frame.build({*scene_, workspace_->boundary}, {&alone, 1}));
}

std::size_t World::particle_count(EffectHandle effect) const {
  const auto* instance = instance_of(*scene_, effect);
  return instance != nullptr ? instance->particle_count() : 0;
}

}  // namespace mote
