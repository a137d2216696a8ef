#include "sim/workspace.hpp"

#include "sim/prefetch.hpp"

namespace mote::sim {
namespace {

void advance_each(Scene& scene, Stretch effects, float seconds, const Context& context) {
  const auto first_emitter = [&](std::size_t index) -> const Emitter& {
    return scene.instances[effects[index].handle].emitters().front();
  };
  for (std::size_t index = 0; index < effects.size(); ++index) {
    // A small effect's time goes on waiting for memory, so ask early: for it, its emitter and its particles in turn.
    if (index + 6 < effects.size()) prefetch_whole(scene.instances[effects[index + 6].handle]);
    if (index + 4 < effects.size()) prefetch_whole(first_emitter(index + 4));
    if (index + 2 < effects.size()) prefetch_for_tick(first_emitter(index + 2).pool());

    Entry& entry = effects[index];
    prefetch_output<24>(&entry);
    Instance& instance = scene.instances[entry.handle];
    instance.advance(seconds, context);
    entry.particles = static_cast<std::uint32_t>(instance.particle_count());
    const bool playing = entry.particles > 0 || instance.is_playing();
    if (std::exchange(instance.was_playing, playing) && !playing)
      context.worker().events.finished.push_back(entry.handle);
  }
}

}  // namespace

Workspace::Workspace(WorldOptions given)
    : options(std::move(given)),
      boundary{options.y_axis == YAxis::up ? 1.0f : -1.0f},
      workers(options.parallel_for ? kMostJobs : 1) {}

Context Workspace::context(const Scene& scene) {
  if (std::exchange(surroundings_stale, false)) {
    surroundings.clear();
    scene.forces.for_each([&](ForceHandle, const auto& force) {
      if (const auto* plain = std::get_if<Force>(&force.item)) return surroundings.add(*plain, force.mask);
      surroundings.add(*std::get<std::shared_ptr<const CustomForce>>(force.item), force.mask);
    });
    scene.colliders.for_each(
        [&](ColliderHandle handle, const auto& collider) { surroundings.add(collider.item, collider.mask, handle); });
  }
  return {surroundings, boundary, scene.share, workers, parallel_for()};
}

void Workspace::cut_order(Scene& scene) {
  if (parallel_for() != nullptr) return cut_into_stretches(scene.order, stretches);
  stretches.assign(1, scene.order);
}

void Workspace::advance(Scene& scene, float seconds) {
  const Context whole = context(scene);
  cut_order(scene);
  const auto is_heavy = [](Stretch stretch) { return !stretch.empty() && stretch.front().is_heavy(); };
  for (auto first = stretches.begin(); first != stretches.end();) {
    const auto last = is_heavy(*first) ? first + 1 : std::find_if(first, stretches.end(), is_heavy);
    const std::span<const Stretch> jobs(first, last);
    run_jobs(parallel_for(), jobs.size(), [&](std::size_t job) {
      const Context own{surroundings, boundary, scene.share, {&workers[job], 1}, nullptr};
      advance_each(scene, jobs[job], seconds, jobs.size() == 1 ? whole : own);
    });
    for (Worker& worker : std::span(workers).first(jobs.size())) scene.events.take(worker.events);
    first = last;
  }
}

std::span<const Run> Workspace::draw(Scene& scene, const Rect* view) {
  cut_order(scene);
  return frame.build({scene, boundary, view, parallel_for()}, stretches);
}

std::size_t Workspace::bytes() const {
  std::size_t total =
      sizeof(Workspace) + bytes_of(workers, stretches) + cache.bytes() + frame.bytes() + bounds_frame.bytes();
  for (const Worker& worker : workers) total += worker.bytes();
  return total;
}

}  // namespace mote::sim
