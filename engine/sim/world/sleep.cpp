#include "sim/world/sleep.hpp"

#include <numeric>

#include "sim/tick/emit.hpp"
#include "sim/tick/lifecycle.hpp"
#include "sim/tick/placement.hpp"
#include "sim/world/budget.hpp"
#include "sim/world/trial.hpp"

namespace mote::sim {
namespace {

constexpr std::int64_t kEndless = Schedule::kEndless;

/// The ticks after which nothing is left of what an effect has emitted.
std::int64_t lifetime_ticks(const Instance& instance) {
  return static_cast<std::int64_t>(instance.program->reach.life * kTicksPerSecond) + 1;
}

/// The ticks that it takes to look as if it had always played. A pool that fills up early goes on to emit in waves.
std::int64_t warm_up_ticks(const Instance& instance) {
  const bool fills_up = std::ranges::any_of(instance.emitters, [](const Emitter& emitter) {
    const EmitterProgram& program = *emitter.program;
    return program.autonomous &&
           emitter.by_time.rate() * program.life.mean * kTick > 1.25f * static_cast<float>(program.layout.capacity);
  });
  return lifetime_ticks(instance) * (fills_up ? 2 : 1);
}

/// The ticks after which an effect looks the same again, if it has settled and stays so for `ahead` more; otherwise 0.
std::int64_t cycle_of(const Instance& instance, std::int64_t ahead) {
  const std::int64_t since = instance.tick() - warm_up_ticks(instance);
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
bool is_warming_up(const Instance& instance) {
  constexpr std::int64_t kLongestDelay = 10 * kTicksPerSecond;
  return cycle_of(instance, 0) == 0 && instance.tick() < warm_up_ticks(instance) + kLongestDelay;
}

/// Brings a sleeper up to the world's time, simulating no more ticks than show.
void catch_up(const Scene& scene, Instance& instance, const TickContext& context) {
  const double ticks = ticks_slept(scene, instance);
  const auto whole = static_cast<std::int64_t>(ticks);
  const std::int64_t shown = warm_up_ticks(instance);
  const std::optional<std::int64_t> changed_at = scene.sleep.changed_at;
  const bool feels_change = changed_at && *changed_at > std::max(instance.asleep_since.value_or(Clock{}).ticks - shown,
                                                                 instance.first_world_tick);
  const bool is_too_thin = std::ranges::any_of(instance.emitters, [&](const Emitter& emitter) {
    return emitter.weight * context.budget_share > 1.5f && !emitter.program->triggered;
  });
  const std::int64_t cycle = feels_change ? 0 : cycle_of(instance, whole + 1);
  std::int64_t skipped = cycle > 0 ? whole / cycle * cycle : 0;
  if (whole - skipped > shown || (is_too_thin && instance.tick() + whole > shown)) {
    skipped = whole - shown;
    empty_pools(instance);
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

/// Whatever reaches one of `wakers` is awake.
struct WakeZone {
  std::span<const Rect> wakers;
  float push;
  Mask sleepless;  ///< The masks that forces of unknown strength act on.

  [[nodiscard]] bool touches(const Sleeper& sleeper) const {
    const Rect reach = push > 0 ? grown(sleeper.reach, push * sleeper.drift) : sleeper.reach;
    // A reach that has overflowed touches everything.
    return !is_finite(reach.size()) ||
           std::ranges::any_of(wakers, [&](const Rect& box) { return box.overlaps(reach); });
  }
};

WakeZone wake_zone(Scene& scene, Workspace& workspace) {
  const Surroundings& world = workspace.context(scene).world;
  workspace.wakers = scene.sleep.areas;
  // Particles that a wind has carried are still there when it drops.
  constexpr std::int64_t kRecentTicks = 30 * kTicksPerSecond;
  Sleep& sleep = scene.sleep;
  const float push = survey_forces(world, workspace.wakers);
  if (push >= sleep.recent_push || scene.clock.ticks > sleep.recent_until) {
    sleep.recent_push = push;
    sleep.recent_until = scene.clock.ticks + kRecentTicks;
  }
  Mask sleepless = world.attracted;
  for (const auto& custom : world.custom_forces) sleepless |= custom.mask;
  return {workspace.wakers, sleep.recent_push, sleepless};
}

Sleeper as_sleeper(const Scene& scene, EffectHandle handle) {
  const Instance& instance = scene.instances[handle];
  const Reach& reach = tried_reach_of(instance);
  const Rect own = scene.sleep.has_colliders ? grown({}, reach.radius) : reach.box;
  return {mapped(instance.parent * instance.local, own.joined({})), reach.drift, handle};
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
  const auto left = static_cast<double>(end - instance.tick() - lifetime_ticks(instance) - kLastStretch);
  return scene.clock.ticks + static_cast<std::int64_t>(std::clamp(left / instance.time_scale, 0.0, 1e15));
}

bool is_stale(const Scene& scene, const Sleeper& sleeper) {
  const Instance* instance = scene.instances.find(sleeper.handle);
  return instance == nullptr || !instance->asleep_since || instance->naps != sleeper.nap;
}

/// Sorts the sleepers into the near and the far, with a margin for the camera to move in.
void survey(Scene& scene, const WakeZone& zone, bool has_colliders) {
  Sleep& sleep = scene.sleep;
  if (std::exchange(sleep.has_colliders, has_colliders) != has_colliders ||
      sleep.sleepers.size() > 2 * scene.instances.size()) {
    std::erase_if(sleep.sleepers, [&](const Sleeper& sleeper) { return is_stale(scene, sleeper); });
    for (Sleeper& sleeper : sleep.sleepers) sleeper.reach = as_sleeper(scene, sleeper.handle).reach;
  }
  sleep.surveyed.clear();
  for (const Rect& box : zone.wakers) sleep.surveyed.push_back(grown(box, length(box.size()) / 4));
  sleep.surveyed_push = 2 * zone.push;
  sleep.next_alarm = kEndless;
  sleep.near = 0;
  const WakeZone wide{sleep.surveyed, sleep.surveyed_push, 0};
  for (Sleeper& sleeper : sleep.sleepers) {
    if (sleeper.alarm <= scene.clock.ticks || wide.touches(sleeper)) {
      std::swap(sleeper, sleep.sleepers[sleep.near++]);
    } else {
      sleep.next_alarm = std::min(sleep.next_alarm, sleeper.alarm);
    }
  }
}

bool is_surveyed(const Scene& scene, const WakeZone& zone, bool has_colliders) {
  const Sleep& sleep = scene.sleep;
  const auto holds = [](const Rect& outer, const Rect& inner) { return outer.joined(inner) == outer; };
  return std::ranges::equal(sleep.surveyed, zone.wakers, holds) && zone.push <= sleep.surveyed_push &&
         has_colliders == sleep.has_colliders && scene.clock.ticks < sleep.next_alarm &&
         sleep.sleepers.size() <= 2 * scene.instances.size();
}

/// Wakes those of the first `count` sleepers that `should` picks, and drops them from the list.
template <class Should>
void wake_if(Scene& scene, Workspace& workspace, std::size_t count, const Should& should) {
  Sleep& sleep = scene.sleep;
  for (std::size_t index = count; index-- > 0;) {
    if (!should(sleep.sleepers[index])) continue;
    const Sleeper sleeper = sleep.sleepers[index];
    // The last near one fills its place, and the last of all fills that one's.
    const std::size_t gap = index < sleep.near ? --sleep.near : index;
    sleep.sleepers[index] = sleep.sleepers[gap];
    sleep.sleepers[gap] = sleep.sleepers.back();
    sleep.sleepers.pop_back();
    if (!is_stale(scene, sleeper)) wake(scene, workspace, sleeper.handle);
  }
}

/// Wakes all that touch the zone, or must not sleep any longer.
void wake_for(Scene& scene, Workspace& workspace, const WakeZone& zone) {
  Sleep& sleep = scene.sleep;
  if (std::exchange(sleep.sleepless, zone.sleepless) != zone.sleepless) {
    wake_if(scene, workspace, sleep.sleepers.size(), [&](const Sleeper& sleeper) {
      return is_stale(scene, sleeper) || (scene.instances[sleeper.handle].mask & zone.sleepless) != 0;
    });
  }
  const bool has_colliders = workspace.surroundings.obstructed != 0;
  if (!is_surveyed(scene, zone, has_colliders)) survey(scene, zone, has_colliders);
  wake_if(scene, workspace, sleep.near,
          [&](const Sleeper& sleeper) { return sleeper.alarm <= scene.clock.ticks || zone.touches(sleeper); });
}

/// An effect that slept from its start would have to be simulated when the camera jumps to it, so that is done early,
/// for about as much time as those that are awake take.
void warm_up_some(Scene& scene, Workspace& workspace, std::size_t awake) {
  constexpr double kTicksAtATime = 16;
  constexpr int kMostLooks = 64;
  Sleep& sleep = scene.sleep;
  auto allowance = std::max(static_cast<double>(awake), kTicksAtATime);
  for (int looks = 0; looks < kMostLooks && allowance > 0 && !sleep.sleepers.empty(); ++looks) {
    Sleeper& sleeper = sleep.sleepers[sleep.cursor %= sleep.sleepers.size()];
    Instance* const instance =
        sleeper.warming_up && !is_stale(scene, sleeper) ? &scene.instances[sleeper.handle] : nullptr;
    sleeper.warming_up = instance != nullptr && is_warming_up(*instance);
    const double ticks = sleeper.warming_up ? std::min(ticks_slept(scene, *instance), kTicksAtATime) : 0;
    // In whole ticks of the world's clock.
    const double world_ticks = ticks > 0 ? std::floor(ticks / instance->time_scale) : 0;
    if (world_ticks < 1) {
      ++sleep.cursor;
      continue;
    }
    run_unseen(*instance, world_ticks * instance->time_scale, workspace.context(scene));
    instance->asleep_since.value().ticks += static_cast<std::int64_t>(world_ticks);
    allowance -= ticks;
  }
}

bool sleep_if_outside(Scene& scene, Workspace& workspace, EffectHandle handle, const WakeZone& zone) {
  Instance& instance = scene.instances[handle];
  const bool is_busy = instance.clock.ticks < instance.awake_until && instance.was_playing;
  const Vec2 position = instance.world_position();
  if (instance.reports || is_busy || (instance.mask & zone.sleepless) != 0 || zone.touches({{position, position}}))
    return false;
  const std::int64_t alarm = alarm_for(scene, instance);
  if (alarm <= scene.clock.ticks) return false;
  Sleeper sleeper = as_sleeper(scene, handle);
  if (zone.touches(sleeper)) return false;

  if (instance.moved) arrive(instance);
  instance.asleep_since = scene.clock;
  workspace.order.invalidate();
  sleeper.nap = ++instance.naps;
  sleeper.alarm = alarm;
  sleeper.warming_up = is_warming_up(instance);
  Sleep& sleep = scene.sleep;
  sleep.sleepers.push_back(sleeper);
  if (WakeZone{sleep.surveyed, sleep.surveyed_push, 0}.touches(sleeper))
    std::swap(sleep.sleepers.back(), sleep.sleepers[sleep.near++]);
  sleep.next_alarm = std::min(sleep.next_alarm, alarm);
  return true;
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
  if (ticks_slept(scene, *instance) >= 1) retract_opening(*instance);
  catch_up(scene, *instance, workspace.context(scene));
  instance->asleep_since.reset();
  workspace.order.add(scene.instances, handle);
  enforce_budget(scene, workspace, instance->particle_count());
}

void keep_awake(Instance& instance) {
  if (instance.clock.ticks == 0 && instance.particle_count() == 0) return;
  instance.awake_until = std::max(instance.awake_until, instance.clock.ticks + lifetime_ticks(instance));
}

void wake_those_in_reach(Scene& scene, Workspace& workspace) {
  Sleep& sleep = scene.sleep;
  if (sleep.areas.empty()) return wake_if(scene, workspace, sleep.sleepers.size(), [](const Sleeper&) { return true; });
  wake_for(scene, workspace, wake_zone(scene, workspace));
}

void wake_those_in(Scene& scene, Workspace& workspace, const Rect& box, Mask mask) {
  const WakeZone zone{{&box, 1}, scene.sleep.recent_push, 0};
  wake_if(scene, workspace, scene.sleep.sleepers.size(), [&](const Sleeper& sleeper) {
    return zone.touches(sleeper) && (is_stale(scene, sleeper) || (scene.instances[sleeper.handle].mask & mask) != 0);
  });
}

bool sleep_if_far(Scene& scene, Workspace& workspace, EffectHandle handle) {
  return !scene.sleep.areas.empty() && sleep_if_outside(scene, workspace, handle, wake_zone(scene, workspace));
}

void update_sleep(Scene& scene, Workspace& workspace) {
  if (scene.sleep.areas.empty()) return;
  const WakeZone zone = wake_zone(scene, workspace);
  wake_for(scene, workspace, zone);
  std::size_t awake = 0;
  for (const Order::Entry& entry : workspace.order.entries(scene.instances)) {
    if (!sleep_if_outside(scene, workspace, entry.handle, zone)) ++awake;
  }
  warm_up_some(scene, workspace, awake);
}

}  // namespace mote::sim
