// The World as a whole: playing, updating, drawing and snapshots.
#include <mote/world.hpp>

#include "sim/program/mix.hpp"
#include "sim/tick/emit.hpp"
#include "sim/tick/lifecycle.hpp"
#include "sim/world/budget.hpp"
#include "sim/world/sleep.hpp"

namespace mote {

Result<Effect> Effect::create(EffectDef definition, const Limits& limits) {
  auto program = std::make_shared<sim::Program>(sim::Program{.definition = std::move(definition), .limits = limits});
  return sim::compile(*program, sim::catalog()).map([&] { return Effect(std::move(program)); });
}

const EffectDef& Effect::definition() const { return program_->definition; }

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

World::World(WorldOptions options)
    : scene_(std::make_unique<sim::Scene>()), workspace_(std::make_unique<sim::Workspace>(std::move(options))) {
  scene_->budget.particles = workspace_->options.particle_budget;
}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

EffectHandle World::play(const Effect& effect, const PlayOptions& options) {
  if (!sim::is_finite(Transform{options.position.value_or(Vec2{}), options.rotation, options.scale}) ||
      !sim::is_finite(options.parent) || !sim::is_finite(options.tint) ||
      !sim::is_finite(Vec2{options.time_scale, options.prewarm})) {
    return {};
  }
  sim::Scene& scene = *scene_;
  sim::Workspace& workspace = *workspace_;
  const EffectHandle handle = scene.instances.add();
  sim::Instance& instance = scene.instances[handle];
  const Vec2 position = options.position.value_or(effect.definition().emitters.front().source_position.mean);
  const Affine parent = workspace.flip(options.parent);
  const std::uint64_t serial = scene.plays++;
  instance = {.program = sim::Program::of(effect).get(),
              .time_scale = std::clamp(options.time_scale, 0.0f, sim::kGreatestTimeScale),
              .mask = options.mask,
              .reports = options.report_events,
              .tint = options.tint,
              .layer = options.layer,
              .parent = parent,
              .local = workspace.flip(Transform{position, options.rotation, options.scale}),
              .seed = options.seed.value_or(static_cast<std::uint32_t>(sim::mix(workspace.options.seed, serial))),
              .keep = options.keep,
              .awaits_position = !options.position,
              .awaits_parent = parent == Affine{},
              .placed_by_file = !options.position,
              .position_type = options.position_type,
              .serial = serial,
              .played_in = scene.updates,
              .adopted_at = workspace.replacements.count(),
              .effect = sim::Program::of(effect)};
  sim::start(instance, workspace.cache);
  workspace.order.add(scene.instances, handle);
  workspace.most_effects = std::max(workspace.most_effects, scene.instances.size());
  const sim::Budget unclaimed = scene.budget;
  sim::claim(scene.budget, instance);
  const sim::TickContext context = workspace.context(scene);
  sim::seek(instance, options.prewarm, scene.tick(), context);
  sim::show_opening(instance, context);
  if (options.position && sim::sleep_if_far(scene, workspace, handle)) {
    scene.budget = unclaimed;
  } else {
    sim::enforce_budget(scene, workspace, instance.particle_count());
  }
  return handle;
}

void World::update(float seconds) {
  sim::Scene& scene = *scene_;
  sim::Workspace& workspace = *workspace_;
  scene.events.clear();
  if (!std::isfinite(seconds)) return;
  scene.events.take(scene.pending);
  const float step = std::min(seconds, workspace.options.max_catch_up);
  if (!(step > 0)) return;

  ++scene.updates;
  sim::update_sleep(scene, workspace);
  sim::divide_budget(scene, workspace);
  const sim::Elapsed elapsed{double{step} * sim::kTicksPerSecond, double{seconds} * sim::kTicksPerSecond};
  workspace.advance(scene, elapsed);
  scene.clock = scene.clock.after(std::min(elapsed.simulated, 1e12));
  for (const EffectHandle handle : scene.events.finished) {
    if (!scene.instances[handle].keep) kill(handle);
  }
  if (scene.budget.particles > 0) {
    scene.budget.live = 0;
    sim::enforce_budget(scene, workspace, particle_count());
  }
  workspace.age(scene, step);
}

DrawList World::draw_list(const std::optional<Rect>& view) {
  const sim::Instances& instances = scene_->instances;
  sim::Workspace& workspace = *workspace_;
  const sim::DrawRequest request{instances, workspace.flip, view ? &*view : nullptr, workspace.parallel_for()};
  return {workspace.builder.build(request, workspace.order.batches(instances, request.parallel_for != nullptr)),
          workspace.options.y_axis};
}

std::size_t World::particle_count() const {
  std::size_t count = 0;
  scene_->instances.for_each([&](EffectHandle handle) {
    const sim::Instance& instance = scene_->instances[handle];
    if (!instance.asleep_since) count += instance.particle_count();
  });
  return count;
}

std::size_t World::effect_count() const { return scene_->instances.size(); }
std::span<const EffectHandle> World::finished() const { return scene_->events.finished; }
std::span<const ParticleEvent> World::deaths() const { return scene_->events.deaths; }
std::span<const ParticleEvent> World::collisions() const { return scene_->events.collisions; }

void World::set_particle_budget(std::size_t particles) {
  scene_->budget.particles = particles;
  sim::divide_budget(*scene_, *workspace_);
  sim::enforce_budget(*scene_, *workspace_, 0);
}

void World::set_active_area(const Rect& area) { set_active_areas({&area, 1}); }

void World::set_active_areas(std::span<const Rect> areas) {
  if (!std::ranges::all_of(areas, [](const Rect& r) { return sim::is_finite(r.min) && sim::is_finite(r.max); })) return;
  sim::Sleep& sleep = scene_->sleep;
  sleep.areas.clear();
  for (const Rect& area : areas) sleep.areas.push_back(workspace_->flip(area));
  sim::wake_those_in_reach(*scene_, *workspace_);
}

void World::clear() {
  sim::Scene& scene = *scene_;
  scene.instances.for_each([&](EffectHandle handle) { kill(handle); });
  scene.forces.for_each([&](ForceHandle handle) { remove_force(handle); });
  scene.colliders.for_each([&](ColliderHandle handle) { remove_collider(handle); });
  scene.events.clear();
  scene.pending.clear();
  scene.sleep = {};
  sim::divide_budget(scene, *workspace_);
}

void World::save(Snapshot& snapshot) const {
  if (!snapshot.scene_) snapshot.scene_ = std::make_unique<sim::Scene>();
  *snapshot.scene_ = *scene_;
}

void World::restore(const Snapshot& snapshot) {
  if (!snapshot.scene_) return clear();
  *scene_ = *snapshot.scene_;
  workspace_->surroundings_stale = true;
  workspace_->order.rebuild(scene_->instances);
}

std::uint64_t World::state_hash() const { return sim::mix(sim::hash_of(*scene_), workspace_->options.seed); }
std::size_t World::memory_bytes() const { return sim::bytes_in(*scene_) + workspace_->bytes(); }

std::string_view instruction_set() { return simd::target_name(); }

}  // namespace mote
