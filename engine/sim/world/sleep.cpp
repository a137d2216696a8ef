#include "sim/world/sleep.hpp"

#include <numeric>

#include "sim/tick/lifecycle.hpp"
#include "sim/tick/placement.hpp"
#include "sim/world/budget.hpp"
#include "sim/world/trial.hpp"

namespace mote::sim {
namespace {

constexpr std::int64_t kEndless = Schedule::kEndless;

/// The ticks after which nothing is left of what an effect has emitted.
std::int64_t memory_of(const Instance& instance) {
  return static_cast<std::int64_t>(instance.program->reach.life * kTicksPerSecond) + 1;
}

/// The ticks that it takes to look as if it had always played. A pool that fills up early goes on to emit in waves.
std::int64_t warm_up_of(const Instance& instance) {
  const bool fills_up = std::ranges::any_of(instance.emitters, [](const Emitter& emitter) {
    const EmitterProgram& program = *emitter.program;
    return program.autonomous &&
           emitter.by_time.rate() * program.life.mean * kTick > 1.25f * static_cast<float>(program.layout.capacity);
  });
  return memory_of(instance) * (fills_up ? 2 : 1);
}

/// The ticks after which an effect looks the same again, if it has settled and stays so for `ahead` more; otherwise 0.
std::int64_t cycle_of(const Instance& instance, std::int64_t ahead) {
  const std::int64_t since = instance.tick() - warm_up_of(instance);
  std::int64_t cycle = 1;
  for (const EmitterProgram& emitter : instance.program->emitters) {
    const Schedule& schedule = emitter.schedule;
    if (!emitter.autonomous || since >= schedule.end()) continue;
    if (since < schedule.delay) return 0;
    if (schedule.period > 0) {
      if (schedule.period > kEndless / cycle) return 0;
      cycle = std::lcm(cycle, schedule.period);
    } else if (since - schedule.delay < schedule.uneven || instance.tick() + ahead - schedule.delay > schedule.flow) {
      return 0;
    }
  }
  return cycle;
}

/// Whether it has yet to settle, and soon will.
bool is_settling(const Instance& instance) {
  constexpr std::int64_t kLongestDelay = 10 * kTicksPerSecond;
  return cycle_of(instance, 0) == 0 && instance.tick() < warm_up_of(instance) + kLongestDelay;
}

/// Plays for some ticks, simulating no more of them than show.
void catch_up(Instance& instance, double ticks, const TickContext& context) {
  const auto whole = static_cast<std::int64_t>(ticks);
  const std::int64_t cycle = cycle_of(instance, whole + 1);
  std::int64_t skipped = cycle > 0 ? whole / cycle * cycle : 0;
  const std::int64_t shown = warm_up_of(instance);
  if (whole - skipped > shown) {
    skipped = whole - shown;
    empty(instance);
  }
  instance.skipped_ticks += skipped;
  run_unseen(instance, ticks - static_cast<double>(skipped), context);
}

/// How hard the World's forces can push anywhere, on a mass of 1. Where one is stronger goes into `wakers`.
float survey_forces(const Surroundings& world, std::vector<Rect>& wakers) {
  float push = 0;
  for (const auto& [force, mask] : world.forces) {
    const float strength = std::abs(force.strength);
    if (force.type == ForceType::wind || force.type == ForceType::turbulence || force.type == ForceType::drag) {
      Needs needs;
      allow_for(needs, force, 1, 0);
      push += needs.acceleration;
    } else if (force.radius > 0) {
      wakers.push_back(grown({force.vector, force.vector}, force.radius));
    } else {
      // Beyond its greatest distance it is the same everywhere.
      wakers.push_back(grown({force.vector, force.vector}, force.max_distance));
      push += strength / force.max_distance / (force.type == ForceType::vortex ? 1 : force.max_distance);
    }
  }
  return push;
}

/// What decides who is awake.
struct Alertness {
  std::span<const Rect> wakers;
  float push;
  Mask unbounded;  ///< The masks that forces of unknown strength act on.

  [[nodiscard]] bool touches(const Sleeper& sleeper) const {
    const Rect reach = push > 0 ? grown(sleeper.reach, push * sleeper.drift) : sleeper.reach;
    // Written so that a reach that has overflowed into NaN touches everything.
    return std::ranges::any_of(wakers, [&](const Rect& box) {
      return !(reach.min.x > box.max.x || box.min.x > reach.max.x || reach.min.y > box.max.y ||
               box.min.y > reach.max.y);
    });
  }
};

Alertness alertness_of(const Scene& scene, Workspace& workspace) {
  const Surroundings& world = workspace.context(scene).world;
  workspace.wakers = scene.sleep.areas;
  const float push = survey_forces(world, workspace.wakers);
  Mask unbounded = world.attracted;
  for (const auto& custom : world.custom_forces) unbounded |= custom.mask;
  return {workspace.wakers, push, unbounded};
}

Sleeper as_sleeper(const Scene& scene, EffectHandle handle) {
  const Instance& instance = scene.instances[handle];
  const Reach& reach = reach_of(instance);
  const Rect own = scene.sleep.bounces ? grown({}, reach.radius) : reach.box;
  return {mapped(instance.parent * instance.local, own.joined({})), reach.drift, handle, kEndless};
}

/// The world's tick by which an effect must be awake, in order to end as it would have.
std::int64_t alarm_for(const Scene& scene, const Instance& instance) {
  constexpr std::int64_t kLastStretch = 10 * kTicksPerSecond;
  std::int64_t end = 0;
  for (const Emitter& emitter : instance.emitters) {
    if (instance.will_emit(emitter)) end = std::max(end, emitter.program->schedule.end());
  }
  // One that has finished and is kept, or one that is paused, has nothing to be on time for.
  if (end >= kEndless || instance.paused || instance.time_scale == 0 || !instance.was_playing) return kEndless;
  const auto left = static_cast<double>(end - instance.tick() - memory_of(instance) - kLastStretch);
  return scene.clock.ticks + static_cast<std::int64_t>(std::clamp(left / instance.time_scale, 0.0, 1e15));
}

bool is_stale(const Scene& scene, const Sleeper& sleeper) {
  const Instance* instance = scene.instances.find(sleeper.handle);
  return instance == nullptr || !instance->asleep_since;
}

/// Sorts the sleepers into the near and the far, with a margin for the camera to move in.
void survey(Scene& scene, const Alertness& alertness, bool bounces) {
  Sleep& sleep = scene.sleep;
  if (std::exchange(sleep.bounces, bounces) != bounces || sleep.sleepers.size() > 2 * scene.instances.size()) {
    std::erase_if(sleep.sleepers, [&](const Sleeper& sleeper) { return is_stale(scene, sleeper); });
    for (Sleeper& sleeper : sleep.sleepers) sleeper.reach = as_sleeper(scene, sleeper.handle).reach;
  }
  sleep.surveyed.clear();
  for (const Rect& box : alertness.wakers) sleep.surveyed.push_back(grown(box, length(box.size()) / 4));
  sleep.push = 2 * alertness.push;
  sleep.next_alarm = kEndless;
  sleep.near = 0;
  const Alertness wide{sleep.surveyed, sleep.push, 0};
  for (Sleeper& sleeper : sleep.sleepers) {
    if (sleeper.alarm <= scene.clock.ticks || wide.touches(sleeper)) {
      std::swap(sleeper, sleep.sleepers[sleep.near++]);
    } else {
      sleep.next_alarm = std::min(sleep.next_alarm, sleeper.alarm);
    }
  }
}

bool is_surveyed(const Scene& scene, const Alertness& alertness, bool bounces) {
  const Sleep& sleep = scene.sleep;
  const auto holds = [](const Rect& outer, const Rect& inner) { return outer.joined(inner) == outer; };
  return std::ranges::equal(sleep.surveyed, alertness.wakers, holds) && alertness.push <= sleep.push &&
         bounces == sleep.bounces && scene.clock.ticks < sleep.next_alarm &&
         sleep.sleepers.size() <= 2 * scene.instances.size();
}

/// Wakes those of the first `count` sleepers that `should` picks, and drops them from the list.
template <class Should>
void wake_if(Scene& scene, Workspace& workspace, std::size_t count, const Should& should) {
  Sleep& sleep = scene.sleep;
  for (std::size_t index = count; index-- > 0;) {
    if (!should(sleep.sleepers[index])) continue;
    const EffectHandle handle = sleep.sleepers[index].handle;
    // The last near one fills its place, and the last of all fills that one's.
    const std::size_t gap = index < sleep.near ? --sleep.near : index;
    sleep.sleepers[index] = sleep.sleepers[gap];
    sleep.sleepers[gap] = sleep.sleepers.back();
    sleep.sleepers.pop_back();
    wake(scene, workspace, handle);
  }
}

/// An effect that slept from its start would have to be simulated when the camera jumps to it, so that is done early,
/// for about as much time as those that are awake take.
void settle_some(Scene& scene, Workspace& workspace, std::size_t awake) {
  constexpr double kAtATime = 16;
  std::vector<EffectHandle>& unsettled = scene.sleep.unsettled;
  auto allowance = static_cast<double>(std::max<std::size_t>(awake, 16));
  while (!unsettled.empty() && allowance > 0) {
    Instance* const instance = scene.instances.find(unsettled.back());
    const bool needs_time = instance != nullptr && instance->asleep_since && !instance->paused &&
                            instance->time_scale > 0 && is_settling(*instance);
    if (!needs_time) {
      unsettled.pop_back();
      continue;
    }
    // In whole ticks of the world's clock.
    const double owed = scene.clock.ticks_since(*instance->asleep_since);
    const double ticks = std::floor(std::min(owed, std::ceil(std::min(allowance, kAtATime) / instance->time_scale)));
    if (ticks < 1) return;
    run_unseen(*instance, ticks * instance->time_scale, workspace.context(scene));
    instance->asleep_since->ticks += static_cast<std::int64_t>(ticks);
    allowance -= ticks * instance->time_scale;
  }
}

}  // namespace

double ticks_slept(const Scene& scene, const Instance& instance) {
  if (!instance.asleep_since || instance.paused) return 0;
  return scene.clock.ticks_since(*instance.asleep_since) * instance.time_scale;
}

void wake(Scene& scene, Workspace& workspace, EffectHandle handle) {
  Instance* const instance = scene.instances.find(handle);
  if (instance == nullptr || !instance->asleep_since) return;
  claim(scene.budget, *instance);
  catch_up(*instance, ticks_slept(scene, *instance), workspace.context(scene));
  instance->asleep_since.reset();
  workspace.order.add(scene.instances, handle);
  enforce_budget(scene, workspace, instance->particle_count());
}

void keep_awake(Instance& instance) {
  if (instance.untouched_in && instance.clock.ticks == 0) return;  // It has no past.
  instance.awake_until = std::max(instance.awake_until, instance.clock.ticks + memory_of(instance));
}

void wake_those_in_reach(Scene& scene, Workspace& workspace) {
  Sleep& sleep = scene.sleep;
  if (!sleep.enabled) return wake_if(scene, workspace, sleep.sleepers.size(), [](const Sleeper&) { return true; });
  const Alertness alertness = alertness_of(scene, workspace);
  if (std::exchange(sleep.unbounded, alertness.unbounded) != alertness.unbounded) {
    wake_if(scene, workspace, sleep.sleepers.size(), [&](const Sleeper& sleeper) {
      return is_stale(scene, sleeper) || (scene.instances[sleeper.handle].mask & alertness.unbounded) != 0;
    });
  }
  const bool bounces = workspace.surroundings.obstructed != 0;
  if (!is_surveyed(scene, alertness, bounces)) survey(scene, alertness, bounces);
  wake_if(scene, workspace, sleep.near,
          [&](const Sleeper& sleeper) { return sleeper.alarm <= scene.clock.ticks || alertness.touches(sleeper); });
}

void wake_those_in(Scene& scene, Workspace& workspace, const Rect& box) {
  const Alertness alertness{{&box, 1}, scene.sleep.push, 0};
  wake_if(scene, workspace, scene.sleep.sleepers.size(),
          [&](const Sleeper& sleeper) { return alertness.touches(sleeper); });
}

void rest(Scene& scene, Workspace& workspace) {
  Sleep& sleep = scene.sleep;
  if (!sleep.enabled) return;
  wake_those_in_reach(scene, workspace);
  const Alertness alertness = alertness_of(scene, workspace);
  const Alertness wide{sleep.surveyed, sleep.push, 0};
  std::size_t awake = 0;
  for (const Order::Entry& entry : workspace.order.entries(scene.instances)) {
    Instance& instance = scene.instances[entry.handle];
    ++awake;
    const bool is_busy = instance.clock.ticks < instance.awake_until && instance.was_playing;
    if (instance.reports || is_busy || (instance.mask & alertness.unbounded) != 0) continue;
    const Vec2 position = instance.world_position();
    if (alertness.touches({{position, position}, 0, entry.handle, 0})) continue;
    const std::int64_t alarm = alarm_for(scene, instance);
    if (alarm <= scene.clock.ticks) continue;
    Sleeper sleeper = as_sleeper(scene, entry.handle);
    sleeper.alarm = alarm;
    if (alertness.touches(sleeper)) continue;

    --awake;
    if (instance.moved) arrive(instance);
    instance.asleep_since = scene.clock;
    workspace.order.invalidate();
    sleep.sleepers.push_back(sleeper);
    if (wide.touches(sleeper)) std::swap(sleep.sleepers.back(), sleep.sleepers[sleep.near++]);
    sleep.next_alarm = std::min(sleep.next_alarm, sleeper.alarm);
    if (is_settling(instance)) sleep.unsettled.push_back(entry.handle);
  }
  settle_some(scene, workspace, awake);
}

}  // namespace mote::sim
