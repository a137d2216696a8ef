// The World as a whole: playing, updating, drawing and snapshots.
#include <mote/world.hpp>

#include "sim/mix.hpp"
#include "sim/workspace.hpp"

namespace mote {

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

World::World(WorldOptions options)
    : scene_(std::make_unique<sim::Scene>()), workspace_(std::make_unique<sim::Workspace>(std::move(options))) {
  scene_->particle_budget = workspace_->options.particle_budget;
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
  // A game that plays and kills without updating must not grow the list for ever.
  if (scene.order.size() > 2 * scene.instances.size()) scene.tidy_up();
  const sim::Instance* last = scene.order.empty() ? nullptr : scene.instances.find(scene.order.back().handle);
  if (last != nullptr && last->layer > options.layer) scene.tidy = false;

  const EffectHandle handle = scene.instances.add();
  scene.order.push_back({handle, sim::Program::of(effect).capacity});
  sim::Instance& instance = scene.instances[handle];
  instance.serial = scene.plays++;
  PlayOptions seeded = options;
  if (!seeded.seed) seeded.seed = static_cast<std::uint32_t>(sim::mix(workspace_->options.seed, instance.serial));
  instance.start(effect, seeded, handle, scene.tick(), workspace_->boundary, workspace_->cache);
  if (scene.particle_budget > 0) scene.claim(instance.demand());
  if (options.prewarm > 0 || sim::Program::of(effect).prewarm > 0) seek(handle, options.prewarm);
  return handle;
}

void World::update(float seconds) {
  sim::Scene& scene = *scene_;
  scene.events.clear();
  const float step = std::min(seconds, workspace_->options.max_catch_up);
  if (!std::isfinite(seconds) || !(step > 0)) return;

  scene.tidy_up();
  scene.divide_budget();
  workspace_->advance(scene, step);
  workspace_->cache.age(step);
  scene.seconds += step;

  for (const EffectHandle handle : scene.events.finished) {
    if (!scene.instances[handle].keep) kill(handle);
  }
}

DrawList World::draw_list(const std::optional<Rect>& view) {
  scene_->tidy_up();
  return {workspace_->draw(*scene_, view ? &*view : nullptr), workspace_->options.y_axis};
}

std::size_t World::particle_count() const {
  std::size_t count = 0;
  scene_->instances.for_each([&](EffectHandle, const sim::Instance& instance) { count += instance.particle_count(); });
  return count;
}

std::size_t World::effect_count() const { return scene_->instances.size(); }
std::span<const EffectHandle> World::finished() const { return scene_->events.finished; }
std::span<const ParticleEvent> World::deaths() const { return scene_->events.deaths; }
std::span<const ParticleEvent> World::collisions() const { return scene_->events.collisions; }

void World::set_particle_budget(std::size_t particles) {
  scene_->particle_budget = particles;
  scene_->divide_budget();
}

void World::save(Snapshot& snapshot) const {
  if (!snapshot.scene_) snapshot.scene_ = std::make_unique<sim::Scene>();
  *snapshot.scene_ = *scene_;
}

void World::restore(const Snapshot& snapshot) {
  if (snapshot.scene_) {
    *scene_ = *snapshot.scene_;
  } else {
    *scene_ = {.particle_budget = scene_->particle_budget};
  }
  workspace_->surroundings_stale = true;
  for (sim::Worker& worker : workspace_->workers) worker.events.clear();
}

std::uint64_t World::state_hash() const { return scene_->hash(); }
std::size_t World::memory_bytes() const { return scene_->bytes() + workspace_->bytes(); }

std::string_view instruction_set() { return sim::kernels::target_name(); }

}  // namespace mote
