#include "sim/world/budget.hpp"

#include "sim/tick/emit.hpp"

namespace mote::sim {
namespace {

/// The particles that an emitter has or soon will, if no budget held it back.
float demand_of(const Instance& instance, const Emitter& emitter) {
  const EmitterProgram& program = *emitter.program;
  const auto capacity = static_cast<float>(std::max(program.layout.capacity, emitter.pool.live));
  const float unthinned = std::min(static_cast<float>(emitter.pool.live) * emitter.weight, capacity);
  const Schedule& schedule = program.schedule;
  const bool emits = !instance.paused && !instance.emission_paused && instance.will_emit(emitter);
  const std::optional<std::int64_t> phase = schedule.phase(instance.tick());
  if (!emits || !phase) return unthinned;

  const Emission& emission = program.definition->emission;
  const float life = program.life.mean > 0 ? program.life.mean : std::abs(program.life.variance);
  // What curves and colliders leave cannot be worked out, but after a lifetime it can be counted.
  const bool is_cut = !emission.rate_curve.empty() || emitter.pool.motion == MotionModel::swept;
  if (is_cut && emission.bursts.empty() && static_cast<float>(*phase) > life) return unthinned;
  const auto flow = static_cast<float>(schedule.flow);
  const float ticks =
      life <= flow ? life : flow * std::max(schedule.period > 0 ? life / static_cast<float>(schedule.period) : 0, 1.0f);
  float planned = ticks > 0 ? emitter.by_time.rate() * ticks * kTick : 0;
  const bool is_unplanned = planned == 0 || emission.per_distance > 0;
  for (const Burst& burst : emission.bursts) {
    const double over = burst.time + static_cast<double>(burst.repeats) * burst.interval + life * kTick;
    if (schedule.period == 0 && static_cast<double>(instance.tick() - schedule.delay) > over * kTicksPerSecond)
      continue;
    const float overlapping = std::min(static_cast<float>(burst.repeats), life * kTick / burst.interval);
    planned += static_cast<float>(burst.count) * (1 + overlapping);
  }
  return std::min(is_unplanned ? std::max(planned, unthinned) : planned, capacity);
}

bool is_exceeded(const Budget& budget) {
  constexpr double kTolerance = 1.1;  // Thinned emission wanders about this much, and removing particles shows.
  return budget.particles > 0 && static_cast<double>(budget.live) > kTolerance * static_cast<double>(budget.particles);
}

/// With `spares_parents`, the few that trigger many others are left alone.
void remove_excess(Scene& scene, Order::Batch awake, bool spares_parents) {
  const float share = scene.budget.share;
  float carried = 0.5f;
  scene.budget.live = 0;
  for (Order::Entry& entry : awake) {
    Instance& instance = scene.instances[entry.handle];
    for (Emitter& emitter : instance.emitters) {
      if (spares_parents && share_for(emitter, share) > share) continue;
      const float allowed = demand_of(instance, emitter) * share;
      const auto live = static_cast<float>(emitter.pool.live);
      if (live <= allowed) continue;
      const float kept = std::min(std::floor(allowed + carried), live);
      carried += allowed - kept;
      emitter.weight *= live / std::max(kept, 1.0f);
      emitter.pool.thin_to(static_cast<std::uint32_t>(kept));
    }
    entry.particles = instance.particle_count();
    scene.budget.live += entry.particles;
  }
}

}  // namespace

void divide_budget(Scene& scene, Workspace& workspace) {
  Budget& budget = scene.budget;
  budget = {.particles = budget.particles};
  if (budget.particles == 0) return;
  for (const Order::Entry& entry : workspace.order.entries(scene.instances)) {
    claim(budget, scene.instances[entry.handle]);
    budget.live += scene.instances[entry.handle].particle_count();
  }
}

void claim(Budget& budget, const Instance& instance, float sign) {
  if (budget.particles == 0) return;
  for (const Emitter& emitter : instance.emitters) claim(budget, sign * demand_of(instance, emitter));
}

void claim(Budget& budget, double particles) {
  if (budget.particles == 0) return;
  budget.demand = std::max(budget.demand + particles, 1.0);
  budget.share = static_cast<float>(std::min(static_cast<double>(budget.particles) / budget.demand, 1.0));
}

void enforce_budget(Scene& scene, Workspace& workspace, std::size_t added) {
  if (scene.budget.particles == 0) return;
  scene.budget.live += added;
  if (!is_exceeded(scene.budget)) return;
  divide_budget(scene, workspace);
  for (const bool spares_parents : {true, false}) {
    if (is_exceeded(scene.budget)) remove_excess(scene, workspace.order.entries(scene.instances), spares_parents);
  }
}

}  // namespace mote::sim
