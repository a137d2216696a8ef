#include "export/rhythm.hpp"

#include <algorithm>
#include <cmath>
#include <mote/world.hpp>
#include <optional>

#include "common/showcase.hpp"
#include "common/timing.hpp"

namespace mote::tools {
namespace {

int ticks_in(double seconds) { return static_cast<int>(std::clamp(std::round(seconds * kTicksPerSecond), 1.0, 1e9)); }
float seconds_in(int ticks) { return static_cast<float>(ticks) / kTicksPerSecond; }
/// The nearest whole number, but at least 1.
double whole(double count) { return std::max(std::round(count), 1.0); }

/// Listing particles costs far more than a tick does, so a large effect is looked at less often.
int ticks_between_looks(const World& world) {
  return 1 + static_cast<int>(std::min<std::size_t>(world.particle_count() / 200, 15));
}

bool can_be_killed(const EmitterDef& emitter) {
  return std::ranges::count(emitter.colliders, Response::kill, &Collider::response) > 0;
}

/// Births a second of an emitter's flow once it has settled; 0 if they end. The pool may hold back the stated rate, by
/// as much as the lives and colliders decide, so it is played to find out.
double settled_rate(EmitterDef emitter) {
  Emission& emission = emitter.emission;
  emitter.sub_emitters.clear();
  emitter.trail = {};
  emission.bursts.clear();
  emission.delay = emission.prewarm = 0;
  if (emission.rate_curve.empty()) emission.duration = kForever;
  const EffectDef alone{{emitter}};
  const Result<Effect> effect = Effect::create(alone);
  if (!effect) return 0;

  const float settled = timing_of(alone).settled;
  const int first_tick = ticks_in(settled);
  const int last_tick = first_tick + ticks_in(std::clamp(6 * settled, 5.0f, 300.0f));
  World world;
  const EffectHandle handle = world.play(*effect, {.seed = 0});
  struct Sighting {
    int tick = 0;
    std::uint32_t births = 0;
  };
  std::optional<Sighting> first;
  Sighting last;
  for (int tick = 1, next_look = 1; tick <= last_tick; ++tick) {
    world.update(kTick);
    if (tick < next_look) continue;
    next_look = tick + ticks_between_looks(world);
    for (const Particle& particle : world.particles(handle)) {
      if (particle.id >= last.births) last = {tick, particle.id + 1};
    }
    if (!first && last.tick >= first_tick) first = last;
  }
  if (!first || last.tick == first->tick) return 0;
  return static_cast<double>(last.births - first->births) / seconds_in(last.tick - first->tick);
}

/// A flow that fills its pool early, and then waits for particles of one lifespan to die, comes in pulses. This writes
/// those as a loop.
bool loop_pulses(EmitterDef& emitter, double settled) {
  Emission& emission = emitter.emission;
  const Varied<float> life = emitter.life;
  if (life.mean <= 0 || std::abs(life.variance) > life.mean / 20 || can_be_killed(emitter)) return false;
  const auto pool = static_cast<float>(emitter.max_particles);
  const float rate = emission.rate > 0 ? emission.rate : pool / life.mean;
  if (rate < 1.2 * settled || !emission.rate_curve.empty() || !emission.bursts.empty()) return false;
  emission.loop = true;
  emission.duration = pool / rate + kTick;
  emission.loop_delay = std::max(life.mean + 1 / rate + kTick - emission.duration, 0.0f);
  return true;
}

/// The ticks in the whole number of cycles that is nearest to `length`.
int fit_cycles(const Emission& emission, double length) {
  const int cycle = ticks_in(std::max(emission.duration, 0.0f) + emission.loop_delay);
  return cycle * static_cast<int>(whole(length / seconds_in(cycle)));
}

/// Rewrites an emitter that never stops, so that what it does in the returned number of ticks joins up with itself.
/// Gives nothing if its births end after all.
std::optional<int> fit_steady(EmitterDef& emitter, double length) {
  Emission& emission = emitter.emission;
  const double rate = flows_steadily(emission) && emission.continuous ? settled_rate(emitter) : 0;
  std::erase_if(emission.bursts, [](const Burst& burst) { return !goes_on(burst); });
  if (!flows_steadily(emission)) emission.per_distance = 0;
  if (rate == 0 && emission.bursts.empty() && emission.per_distance == 0) return std::nullopt;
  emission.duration = kForever;
  emission.loop = false;
  if (rate > 0 && loop_pulses(emitter, rate)) return fit_cycles(emission, length);

  double slowest = rate > 0 ? 1 / rate : kTick;
  for (const Burst& burst : emission.bursts) slowest = std::max<double>(slowest, burst.interval);
  const int period = ticks_in(whole(length / slowest) * slowest);
  const double seconds = seconds_in(period);

  emission.continuous = rate > 0;
  emission.rate_curve.clear();
  // A little over, so that rounding cannot lose the last birth.
  emission.rate = static_cast<float>((whole(rate * seconds) + 0.02) / seconds);
  for (Burst& burst : emission.bursts) {
    const double count = whole(seconds / burst.interval);
    burst.interval = static_cast<float>(std::max(seconds / count, 0.001));
    burst.time = std::min(std::fmod(burst.time, burst.interval), std::max(burst.interval - kTick, 0.0f));
    burst.repeats = static_cast<int>(count) - 1;
  }
  return period;
}

/// Enables an emitter and those that it triggers, as far as `effect` has them enabled.
void enable_family(const EffectDef& effect, std::size_t index, EffectDef& part) {
  if (!effect.emitters[index].enabled || part.emitters[index].enabled) return;
  part.emitters[index].enabled = true;
  for (const SubEmitter& link : effect.emitters[index].sub_emitters) {
    const auto child = std::ranges::find(effect.emitters, link.emitter, &EmitterDef::name);
    enable_family(effect, static_cast<std::size_t>(child - effect.emitters.begin()), part);
  }
}

/// The mean number of each emitter's particles in all the plays together.
std::vector<double> mean_counts(const Repeat& repeat) {
  std::vector<double> counts(repeat.definition.emitters.size());
  const Result<Effect> effect = Effect::create(repeat.definition);
  if (!effect) return counts;
  World world;
  const EffectHandle handle = world.play(*effect, {.seed = 0});
  for (int tick = 1, next_look = 1; world.contains(handle) && tick < repeat.period + kLongestRepeatedLife; ++tick) {
    world.update(kTick);
    if (tick == repeat.period) world.stop(handle);
    if (tick < next_look) continue;
    next_look = tick + ticks_between_looks(world);
    const double weight = static_cast<double>(next_look - tick) / repeat.period;
    for (const Particle& particle : world.particles(handle)) counts[particle.emitter] += weight;
  }
  return counts;
}

/// Each play has pools of its own. This shrinks them, so that the plays together hold no more than the effect can.
void share_pools(Repeat& repeat, const EffectDef& effect) {
  const auto shrink = [](EmitterDef& emitter, double share) {
    if (share > 0 && share < 1) emitter.max_particles = static_cast<int>(std::ceil(share * emitter.max_particles));
  };
  std::vector<EmitterDef>& emitters = repeat.definition.emitters;
  for (EmitterDef& emitter : emitters) {
    if (!can_be_killed(emitter)) shrink(emitter, seconds_in(repeat.period) / emitter.life.mean);
  }
  // A pool that is always full still holds too much, as one play's drains while the next one's fills.
  for (std::size_t index = 0; const double count : mean_counts(repeat)) {
    if (count > 1.05 * effect.emitters[index].max_particles)
      shrink(emitters[index], effect.emitters[index].max_particles / count);
    ++index;
  }
}

/// `blank` is the effect with no emitter enabled.
std::optional<Repeat> repeat_of(const EffectDef& effect, std::size_t index, EffectDef blank, double start,
                                double length) {
  Repeat repeat{std::move(blank)};
  enable_family(effect, index, repeat.definition);
  EmitterDef& emitter = repeat.definition.emitters[index];
  std::optional<int> period;
  if (is_steady(emitter.emission)) {
    period = fit_steady(emitter, length);
  } else if (loops(emitter.emission)) {
    period = fit_cycles(emitter.emission, length);
  }
  if (!period) return std::nullopt;
  repeat.period = *period;

  const auto played =
      static_cast<long long>(std::round((start + prewarm_of(effect) - emitter.emission.delay) * kTicksPerSecond));
  repeat.phase = static_cast<int>((played % repeat.period + repeat.period) % repeat.period);
  for (EmitterDef& each : repeat.definition.emitters) each.emission.delay = each.emission.prewarm = 0;
  share_pools(repeat, effect);
  return repeat;
}

}  // namespace

Parts split_for_loop(const EffectDef& effect, double start, double length) {
  EffectDef blank = effect;
  for (EmitterDef& emitter : blank.emitters) emitter.enabled = false;
  Parts parts{.repeats = {}, .rest = blank};
  for (std::size_t index = 0; index < effect.emitters.size(); ++index) {
    if (!emits_by_itself(effect, index)) continue;
    if (std::optional<Repeat> repeat = repeat_of(effect, index, blank, start, length)) {
      parts.repeats.push_back(std::move(*repeat));
    } else {
      enable_family(effect, index, parts.rest);
    }
  }
  return parts;
}

}  // namespace mote::tools
