#include "sim/world/trial.hpp"

#include "sim/draw/kernels.hpp"
#include "sim/draw/reading.hpp"
#include "sim/tick/lifecycle.hpp"
#include "sim/tick/tick.hpp"

namespace mote::sim {
namespace {

constexpr double kLongestTrial = 120 * kTicksPerSecond;
constexpr float kMostParticles = 500;  ///< A larger effect is thinned to this.
constexpr std::uint32_t kEnoughBirths = 500;
constexpr double kMostWork = 200'000;  ///< Particles moved. No further seed is tried after this many.
constexpr float kMargin =
    0.2f;  ///< Of the size seen, on each side, for particles that are luckier than any in the trial.

/// Until every emitter has done all that it ever does, and those particles have died.
double ticks_to_see_all(const Program& program) {
  const double life = program.reach.life * kTicksPerSecond;
  double longest = 0;
  for (const EmitterProgram& emitter : program.emitters) {
    const Schedule& schedule = emitter.schedule;
    const double varied = static_cast<double>(schedule.period > 0 ? schedule.period : schedule.uneven);
    const double flowing = std::min(life, static_cast<double>(schedule.flow));
    longest = std::max(longest, static_cast<double>(schedule.delay) + std::max(varied, flowing));
  }
  return longest + life;
}

Reach run_trial(const Program& program) {
  Reach reach = program.reach;
  const double ticks = ticks_to_see_all(program);
  const bool pulls_itself = std::ranges::any_of(
      program.emitters, [](const EmitterProgram& emitter) { return emitter.surroundings.attracted != 0; });
  const float share = std::min(kMostParticles / static_cast<float>(program.capacity), 1.0f);
  if (ticks > kLongestTrial || (pulls_itself && share < 1)) return reach;

  const Surroundings nothing;
  Worker worker;
  const TickContext context{nothing, {}, share, {&worker, 1}, nullptr, read_particles};
  MemoryCache cache;
  Instance instance{.program = &program};
  start(instance, cache);
  Rect seen{};
  const double step = std::ceil(ticks / 32);
  std::vector<std::uint32_t> births(program.emitters.size());
  for (std::size_t index = 0; index < births.size(); ++index) {
    if (!program.definition.emitters[index].enabled) births[index] = kEnoughBirths;
  }
  for (double work = 0; work < kMostWork && std::ranges::min(births) < kEnoughBirths; ++instance.seed) {
    rewind(instance);
    // Each seed is looked at on other ticks, lest a brief particle always fall between two looks.
    run_unseen(instance, 1 + std::fmod(instance.seed, step), context);
    for (; static_cast<double>(instance.clock.ticks) < ticks; run_unseen(instance, step, context)) {
      seen = seen.joined(bounds_of(instance, {}).value_or(seen));
      work += step * static_cast<double>(instance.particle_count() + kPageSlots * births.size());
    }
    for (std::size_t index = 0; index < births.size(); ++index) births[index] += instance.emitters[index].next_id;
  }
  if (std::ranges::min(births) == 0) return reach;  // A rare trigger, or a rate that the game sets, may yet go far.
  seen = grown(seen, kMargin * std::max(seen.size().x, seen.size().y));
  reach.box = {{std::max(seen.min.x, reach.box.min.x), std::max(seen.min.y, reach.box.min.y)},
               {std::min(seen.max.x, reach.box.max.x), std::min(seen.max.y, reach.box.max.y)}};
  reach.radius = std::min(reach.radius, length({std::max(-seen.min.x, seen.max.x), std::max(-seen.min.y, seen.max.y)}));
  return reach;
}

}  // namespace

const Reach& tried_reach_of(const Instance& instance) {
  const Program& original = *instance.effect;
  if (instance.tweaks && !instance.tweaks->keeps_paths()) return instance.program->reach;
  std::call_once(original.trial->made, [&] { original.trial->reach = run_trial(original); });
  return original.trial->reach;
}

}  // namespace mote::sim
