// The World's calls on one playing effect.
#include <mote/world.hpp>

#include "sim/draw/reading.hpp"
#include "sim/tick/emit.hpp"
#include "sim/tick/lifecycle.hpp"
#include "sim/tick/placement.hpp"
#include "sim/world/budget.hpp"
#include "sim/world/sleep.hpp"

namespace mote {
namespace {

using sim::Instance;

/// Null if the handle is stale or the call's arguments are not `valid`.
Instance* instance_of(sim::Scene& scene, EffectHandle effect, bool valid = true) {
  return valid ? scene.instances.find(effect) : nullptr;
}

/// Every change to how an effect plays goes through here. It wakes the effect, and emits its opening anew.
template <class Change>
void change(sim::Scene& scene, sim::Workspace& workspace, EffectHandle effect, const Change& make) {
  Instance& instance = scene.instances[effect];
  sim::wake(scene, workspace, effect);
  sim::retract_opening(instance);
  sim::keep_awake(instance);
  make();
  sim::keep_awake(instance);
  instance.was_playing = instance.was_playing || instance.is_playing();
  if (instance.clock.ticks > 0) return;
  sim::show_opening(instance, workspace.context(scene));
  sim::enforce_budget(scene, workspace, instance.particle_count());
}

/// `part` is the instance's `local` or `parent`, and `awaited` says that the game has yet to give it.
void set_placement(sim::Scene& scene, sim::Workspace& workspace, EffectHandle effect, Affine& part, bool& awaited,
                   const Affine& to) {
  Instance& instance = scene.instances[effect];
  const bool jumps = std::exchange(awaited, false) && instance.played_in == scene.updates;
  if (part == to) return;
  change(scene, workspace, effect, [&] {
    part = to;
    sim::aim(instance);
    if (jumps) sim::jump(instance);
  });
}

/// An effect that the game has never placed stands where its file says.
void follow_file(Instance& instance, sim::YFlip flip) {
  const Vec2 source = flip(instance.program->definition.emitters.front().source_position.mean);
  if (!instance.placed_by_file || std::exchange(instance.local.origin, source) == source) return;
  sim::aim(instance);
  sim::jump(instance);
}

/// `tweaks` may be null.
void adopt(Instance& instance, std::shared_ptr<const sim::Program> effect, std::shared_ptr<sim::Tweaks> tweaks,
           sim::Workspace& workspace) {
  sim::adopt(instance, tweaks ? tweaks->program() : *effect);
  if (effect != instance.effect) instance.adopted_at = workspace.replacements.count();
  instance.effect = std::move(effect);
  instance.tweaks = std::move(tweaks);
  follow_file(instance, workspace.flip);
}

Result<void> set_parameter(Instance& instance, std::string_view path, const Value& value, sim::Workspace& workspace) {
  const bool is_private = instance.tweaks.use_count() == 1;
  if (sim::Tweaks::Change* const earlier = is_private ? instance.tweaks->repeatable(path) : nullptr) {
    sim::Emitter& emitter = instance.emitters[earlier->emitter];
    const sim::Outgoing old(*emitter.program);
    if (Result<void> accepted = instance.tweaks->set_again(*earlier, value, sim::catalog()); !accepted) return accepted;
    sim::adapt(instance, emitter, old);
    follow_file(instance, workspace.flip);
  } else {
    auto tweaks = instance.tweaks ? std::make_shared<sim::Tweaks>(*instance.tweaks)
                                  : std::make_shared<sim::Tweaks>(*instance.effect);
    sim::Tweaks::Change* const again = tweaks->repeatable(path);
    Result<void> accepted =
        again != nullptr ? tweaks->set_again(*again, value, sim::catalog()) : tweaks->set(path, value, sim::catalog());
    if (!accepted) return accepted;
    adopt(instance, instance.effect, std::move(tweaks), workspace);
  }
  if (same_name(path, "emissionRate")) sim::set_rate(instance, instance.emitters.front(), std::nullopt);
  if (same_name(path, "positionType")) {
    instance.position_type.reset();
    sim::aim(instance);
  }
  return {};
}

}  // namespace

void World::move_to(EffectHandle effect, Vec2 position) {
  if (auto* instance = instance_of(*scene_, effect, sim::is_finite(position))) {
    instance->placed_by_file = false;
    set_placement(*scene_, *workspace_, effect, instance->local, instance->awaits_position,
                  {instance->local.basis, workspace_->flip(position)});
  }
}

void World::set_transform(EffectHandle effect, const Transform& transform) {
  if (auto* instance = instance_of(*scene_, effect, sim::is_finite(transform))) {
    instance->placed_by_file = false;
    set_placement(*scene_, *workspace_, effect, instance->local, instance->awaits_position,
                  workspace_->flip(transform));
  }
}

void World::set_parent(EffectHandle effect, const Transform& parent) {
  if (auto* instance = instance_of(*scene_, effect, sim::is_finite(parent))) {
    set_placement(*scene_, *workspace_, effect, instance->parent, instance->awaits_parent, workspace_->flip(parent));
  }
}

void World::set_parent(EffectHandle effect, const Affine& parent) {
  if (auto* instance = instance_of(*scene_, effect, sim::is_finite(parent))) {
    set_placement(*scene_, *workspace_, effect, instance->parent, instance->awaits_parent, workspace_->flip(parent));
  }
}

void World::teleport(EffectHandle effect, Vec2 position) {
  move_to(effect, position);
  if (auto* instance = instance_of(*scene_, effect, sim::is_finite(position))) sim::jump(*instance);
}

void World::stop(EffectHandle effect) {
  if (auto* instance = instance_of(*scene_, effect); instance != nullptr && !instance->stopped) {
    change(*scene_, *workspace_, effect, [&] { instance->stopped = true; });
  }
}

void World::kill(EffectHandle effect) {
  if (auto* instance = instance_of(*scene_, effect)) {
    if (!instance->asleep_since) sim::claim(scene_->budget, *instance, -1);
    sim::release(*instance, workspace_->cache);
    scene_->instances.remove(effect);
    workspace_->order.invalidate();
  }
}

void World::restart(EffectHandle effect) { seek(effect, 0); }

void World::seek(EffectHandle effect, float seconds) {
  if (auto* instance = instance_of(*scene_, effect, std::isfinite(seconds))) {
    if (std::exchange(instance->asleep_since, std::nullopt)) workspace_->order.add(scene_->instances, effect);
    const sim::TickContext context = workspace_->context(*scene_);
    sim::seek(*instance, seconds, scene_->tick(), context);
    sim::show_opening(*instance, context);
    sim::enforce_budget(*scene_, *workspace_, instance->particle_count());
  }
}

void World::set_paused(EffectHandle effect, bool paused) {
  if (auto* instance = instance_of(*scene_, effect); instance != nullptr && instance->paused != paused) {
    sim::wake(*scene_, *workspace_, effect);
    instance->paused = paused;
  }
}

void World::set_emission_paused(EffectHandle effect, bool paused) {
  if (auto* instance = instance_of(*scene_, effect); instance != nullptr && instance->emission_paused != paused) {
    change(*scene_, *workspace_, effect, [&] { sim::set_emission_paused(*instance, paused); });
  }
}

void World::burst(EffectHandle effect, int count, std::size_t emitter) {
  auto* instance = instance_of(*scene_, effect, count > 0);
  if (instance == nullptr || emitter >= instance->emitters.size()) return;
  change(*scene_, *workspace_, effect, [&] {
    const std::uint32_t before = instance->particle_count();
    sim::claim(scene_->budget, std::min(count, instance->program->definition.emitters[emitter].max_particles));
    const sim::TickContext context = workspace_->context(*scene_);
    sim::burst(instance->emitters[emitter],
               {.context = context, .instance = *instance, .reports_as = instance->reports ? effect : EffectHandle{}},
               static_cast<std::uint32_t>(count));
    scene_->pending.take(context.worker().events);
    sim::enforce_budget(*scene_, *workspace_, std::max(instance->particle_count(), before) - before);
  });
}

void World::set_tint(EffectHandle effect, Color tint) {
  if (auto* instance = instance_of(*scene_, effect, sim::is_finite(tint))) instance->tint = tint;
}

void World::set_opacity(EffectHandle effect, float opacity) {
  if (auto* instance = instance_of(*scene_, effect, std::isfinite(opacity))) {
    instance->opacity = std::clamp(opacity, 0.0f, 1.0f);
  }
}

void World::set_time_scale(EffectHandle effect, float scale) {
  if (auto* instance = instance_of(*scene_, effect, std::isfinite(scale))) {
    scale = std::clamp(scale, 0.0f, sim::kGreatestTimeScale);
    if (scale != instance->time_scale) sim::wake(*scene_, *workspace_, effect);
    instance->time_scale = scale;
  }
}

void World::set_layer(EffectHandle effect, int layer) {
  if (auto* instance = instance_of(*scene_, effect)) {
    if (std::exchange(instance->layer, layer) != layer) workspace_->order.invalidate();
  }
}

void World::set_rate(EffectHandle effect, float rate, std::size_t emitter) {
  auto* instance = instance_of(*scene_, effect, std::isfinite(rate));
  rate = std::max(rate, 0.0f);
  if (instance == nullptr || emitter >= instance->emitters.size() || instance->emitters[emitter].rate == rate) return;
  change(*scene_, *workspace_, effect, [&] { sim::set_rate(*instance, instance->emitters[emitter], rate); });
}

Result<void> World::set(EffectHandle effect, std::string_view path, const Value& value) {
  Instance* instance = instance_of(*scene_, effect);
  if (instance == nullptr) return failure(Problem::stale_handle, std::string(path), "the effect is no longer playing");
  const sim::Tweaks::Change* earlier = instance->tweaks ? instance->tweaks->repeatable(path) : nullptr;
  if (earlier != nullptr && earlier->value == value && !instance->emitters.front().rate) return {};
  Result<void> result;
  change(*scene_, *workspace_, effect, [&] { result = set_parameter(*instance, path, value, *workspace_); });
  return result;
}

void World::set_effect(EffectHandle effect, const Effect& replacement) {
  if (auto* instance = instance_of(*scene_, effect)) {
    change(*scene_, *workspace_, effect,
           [&] { adopt(*instance, sim::Program::of(replacement), nullptr, *workspace_); });
  }
}

void World::replace(const Effect& old, const Effect& replacement) {
  const auto& from = sim::Program::of(old);
  const auto& to = sim::Program::of(replacement);
  sim::Replacements& replacements = workspace_->replacements;
  if (from != to) replacements.add(from, to);
  scene_->instances.for_each([&](EffectHandle effect) {
    Instance& instance = scene_->instances[effect];
    if (instance.effect == to) return;
    if (instance.effect != from && !replacements.leads(instance.effect, instance.adopted_at, from, to)) return;
    const auto tweaks = instance.tweaks ? std::make_shared<sim::Tweaks>(*to) : nullptr;
    if (tweaks) tweaks->repeat(*instance.tweaks, sim::catalog());
    change(*scene_, *workspace_, effect, [&] { adopt(instance, to, tweaks, *workspace_); });
  });
}

bool World::contains(EffectHandle effect) const { return scene_->instances.find(effect) != nullptr; }

bool World::is_playing(EffectHandle effect) const {
  const Instance* instance = scene_->instances.find(effect);
  return instance != nullptr && instance->is_playing();
}

bool World::is_asleep(EffectHandle effect) const {
  const Instance* instance = scene_->instances.find(effect);
  return instance != nullptr && instance->asleep_since;
}

double World::time(EffectHandle effect) const {
  const Instance* instance = scene_->instances.find(effect);
  if (instance == nullptr) return 0;
  const double unsimulated = static_cast<double>(instance->skipped_ticks) + sim::ticks_slept(*scene_, *instance);
  return instance->clock.seconds() - instance->prewarmed_seconds + unsimulated / sim::kTicksPerSecond;
}

std::vector<Particle> World::particles(EffectHandle effect) const {
  const Instance* instance = scene_->instances.find(effect);
  return instance != nullptr ? sim::particles_of(*instance, workspace_->flip) : std::vector<Particle>{};
}

std::optional<Rect> World::bounds(EffectHandle effect) const {
  const Instance* instance = scene_->instances.find(effect);
  return instance != nullptr ? sim::bounds_of(*instance, workspace_->flip) : std::nullopt;
}

std::size_t World::particle_count(EffectHandle effect) const {
  const Instance* instance = scene_->instances.find(effect);
  return instance != nullptr ? instance->particle_count() : 0;
}

}  // namespace mote
