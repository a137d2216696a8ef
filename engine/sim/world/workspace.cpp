#include "sim/world/workspace.hpp"

#include "sim/draw/kernels.hpp"
#include "sim/tick/kernels.hpp"

namespace mote::sim {

Catalog catalog() { return {birth_stages(), motion_stages(), look_stages(), first_particle}; }

Workspace::Workspace(WorldOptions given)
    : options(std::move(given)),
      flip{options.y_axis == YAxis::up ? 1.0f : -1.0f},
      workers(options.parallel_for ? kMostJobs : 1) {}

TickContext Workspace::context(const Scene& scene) {
  if (std::exchange(surroundings_stale, false)) {
    surroundings.clear();
    scene.forces.for_each([&](ForceHandle handle) {
      const auto& [force, mask] = scene.forces[handle];
      if (const auto* plain = std::get_if<Force>(&force)) return surroundings.add(*plain, mask);
      surroundings.add(*std::get<std::shared_ptr<const CustomForce>>(force), mask);
    });
    scene.colliders.for_each([&](ColliderHandle handle) {
      surroundings.add(scene.colliders[handle].item, scene.colliders[handle].mask, handle);
    });
  }
  return {surroundings, flip, scene.budget.share, workers, parallel_for(), read_particles};
}

void Workspace::advance(Scene& scene, Elapsed elapsed) {
  const TickContext whole = context(scene);
  const auto batches = order.batches(scene.instances, parallel_for() != nullptr);
  const auto is_large = [](Order::Batch batch) { return !batch.empty() && batch.front().is_large(); };
  for (auto first = batches.begin(); first != batches.end();) {
    const auto last = is_large(*first) ? first + 1 : std::find_if(first, batches.end(), is_large);
    const std::span<const Order::Batch> jobs(first, last);
    run_jobs(parallel_for(), jobs.size(), [&](std::size_t job) {
      const TickContext own{surroundings, flip, whole.budget_share, {&workers[job], 1}, nullptr, read_particles};
      sim::advance(scene.instances, jobs[job], elapsed, jobs.size() == 1 ? whole : own);
    });
    for (Worker& worker : std::span(workers).first(jobs.size())) scene.events.take(worker.events);
    first = last;
  }
}

void Workspace::age(Scene& scene, float seconds) {
  constexpr double kSecondsBetweenTrims = 30;
  seconds_since_trim += seconds;
  if (seconds_since_trim < kSecondsBetweenTrims) return;
  seconds_since_trim = 0;
  const std::size_t effects = scene.instances.size();
  const std::size_t most = std::max(std::exchange(most_effects, effects), effects);
  scene.instances.trim(most);
  cache.trim();
  builder.trim();
  order.trim(most);
  if (most > 0) return;
  for (Worker& worker : workers) worker = {};
  scene.events.deaths.shrink_to_fit();
  scene.events.collisions.shrink_to_fit();
}

std::size_t Workspace::bytes() const {
  std::size_t total = sizeof(Workspace) + bytes_of(workers, wakers) + order.bytes() + cache.bytes() + builder.bytes();
  for (const Worker& worker : workers) total += worker.bytes();
  return total;
}

}  // namespace mote::sim
