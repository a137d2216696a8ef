#include "sim/workspace.hpp"

namespace mote::sim {
namespace {

void advance_each(Scene& scene, std::span<const EffectHandle> effects, float seconds, const Context& context) {
  for (std::size_t index = 0; index < effects.size(); ++index) {
    // A small effect's time goes on waiting for memory, so ask early: first for its emitter, then for its particles.
    if (index + 3 < effects.size()) prefetch_whole(scene.instances[effects[index + 3]].emitters().front());
    if (index + 1 < effects.size()) scene.instances[effects[index + 1]].emitters().front().pool().prefetch_for_tick();

    Instance& instance = scene.instances[effects[index]];
    instance.advance(seconds, context);
    const bool playing = instance.is_playing();
    if (std::exchange(instance.was_playing, playing) && !playing)
      context.worker().events.finished.push_back(effects[index]);
  }
}

}  // namespace

Workspace::Workspace(WorldOptions given)
    : options(std::move(given)),
      boundary{options.y_axis == YAxis::up ? 1.0f : -1.0f},
      workers(options.parallel_for ? kMostJobs : 1) {}

Context Workspace::context(const Scene& scene, kernels::Splats& splats) {
  if (std::exchange(surroundings_stale, false)) {
    surroundings.clear();
    scene.forces.for_each([&](ForceHandle, const auto& force) {
      if (const auto* plain = std::get_if<Force>(&force.item)) return surroundings.add(*plain, force.mask);
      surroundings.add(*std::get<std::shared_ptr<const CustomForce>>(force.item), force.mask);
    });
    scene.colliders.for_each(
        [&](ColliderHandle handle, const auto& collider) { surroundings.add(collider.item, collider.mask, handle); });
  }
  return {surroundings, boundary, scene.share, workers, parallel_for(), splats};
}

void Workspace::advance(Scene& scene, float seconds) {
  kernels::Splats splats;
  const Context whole = context(scene, splats);
  const std::span<const EffectHandle> order = scene.order;
  if (parallel_for() == nullptr) {
    advance_each(scene, order, seconds, whole);
    scene.events.take(whole.worker().events);
    return;
  }

  // A large effect splits its own work. A stretch of small ones is shared out, a few effects to a job.
  constexpr std::size_t kSlotsForAnEffect = 64;
  for (std::size_t first = 0; first < order.size();) {
    std::size_t last = first;
    std::size_t total = 0;
    for (; last < order.size(); ++last) {
      const std::size_t cost = scene.instances[order[last]].capacity() + kSlotsForAnEffect;
      if (jobs_for(cost) > 1) break;
      total += cost;
    }
    const std::span<const EffectHandle> stretch = order.subspan(first, std::max<std::size_t>(last - first, 1));
    const std::size_t jobs = jobs_for(total);
    if (jobs == 1) {
      advance_each(scene, stretch, seconds, whole);
    } else {
      run_jobs(options.parallel_for, jobs, [&](std::size_t job) {
        kernels::Splats own_splats;
        const Context own{surroundings, boundary, scene.share, {&workers[job], 1}, nullptr, own_splats};
        const std::size_t start = stretch.size() * job / jobs;
        advance_each(scene, stretch.subspan(start, stretch.size() * (job + 1) / jobs - start), seconds, own);
      });
    }
    for (Worker& worker : std::span(workers).first(jobs)) scene.events.take(worker.events);
    first += stretch.size();
  }
}

std::size_t Workspace::bytes() const {
  std::size_t total = sizeof(Workspace) + bytes_of(workers) + cache.bytes() + frame.bytes() + bounds_frame.bytes();
  for (const Worker& worker : workers) total += worker.bytes();
  return total;
}

}  // namespace mote::sim
