#include "common/timing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mote/effect.hpp>

namespace mote::tools {
namespace {

constexpr float kNever = std::numeric_limits<float>::infinity();
constexpr float kLongestLife = 60;      // Nobody waits longer for a particle to come or go.
constexpr float kLongestDuration = 20;  // Anything longer counts as endless.
constexpr float kLongestWait = 600;

float longest_life(const EmitterDef& emitter) {
  return std::max(emitter.life.mean + std::abs(emitter.life.variance), 0.f);
}

float length_of(const Burst& burst) { return burst.interval * static_cast<float>(burst.repeats); }

/// How long particles come by time or by distance, in one round of any loop.
float flow_of(const Emission& emission) {
  if (!emission.continuous && emission.per_distance <= 0) return 0;
  return emission.duration == kForever ? kNever : std::max(emission.duration, 0.f);
}

/// The same with its bursts, which do not heed the duration.
float round_of(const Emission& emission) {
  float last = flow_of(emission);
  for (const Burst& burst : emission.bursts) last = std::max(last, burst.time + length_of(burst));
  return last;
}

/// Nothing is born until the emission counter first fills, or a burst comes.
float wait_for_first_birth(const EmitterDef& emitter) {
  const Emission& emission = emitter.emission;
  if (!emission.continuous)
    return emission.bursts.empty() ? 0 : std::ranges::min(emission.bursts, {}, &Burst::time).time;
  const float interval = emission.rate > 0 ? 1 / emission.rate
                                           : emitter.life.mean / static_cast<float>(std::max(emitter.max_particles, 1));
  return std::clamp(interval, 0.0f, kLongestLife);
}

/// Widens the lanes of the sub-emitters of `parent` to the times at which it can trigger them.
void pass_on(const EffectDef& effect, std::size_t parent, float life_limit, std::vector<Lane>& lanes) {
  const EmitterDef& emitter = effect.emitters[parent];
  const Lane from = lanes[parent];
  for (const SubEmitter& link : emitter.sub_emitters) {
    const auto child = std::ranges::find(effect.emitters, link.emitter, &EmitterDef::name);
    if (!child->enabled) continue;
    const float shortest_life = std::max(emitter.life.mean - std::abs(emitter.life.variance), 0.f);
    Lane& lane = lanes[static_cast<std::size_t>(child - effect.emitters.begin())];
    lane.begin = std::min(lane.begin, from.begin + (link.trigger == Trigger::death ? shortest_life : 0));
    lane.last_birth = std::max(lane.last_birth, link.trigger == Trigger::birth ? from.last_birth : from.last_death);
    lane.last_death = lane.last_birth + std::min(longest_life(*child), life_limit);
  }
}

/// The lanes if each emitter that emits by itself does so for `emitting`, and no life is longer than `life_limit`.
std::vector<Lane> lanes_if(const EffectDef& effect, float (*emitting)(const EmitterDef&), float life_limit) {
  std::vector<Lane> lanes(effect.emitters.size(), Lane{.begin = kNever});
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    if (!emits_by_itself(effect, index)) continue;
    const EmitterDef& emitter = effect.emitters[index];
    const float last_birth = emitter.emission.delay + emitting(emitter);
    lanes[index] = {emitter.emission.delay, last_birth, last_birth + std::min(longest_life(emitter), life_limit)};
  }
  for (int depth = 0; depth < Limits{}.sub_emitter_depth; ++depth) {
    for (std::size_t index = 0; index < lanes.size(); ++index) {
      if (lanes[index].begin != kNever) pass_on(effect, index, life_limit, lanes);
    }
  }
  return lanes;
}

}  // namespace

std::optional<std::size_t> trigger_of(const EffectDef& effect, std::size_t index) {
  for (std::size_t parent = 0; parent < effect.emitters.size(); ++parent) {
    const auto& links = effect.emitters[parent].sub_emitters;
    if (std::ranges::find(links, effect.emitters[index].name, &SubEmitter::emitter) != links.end()) return parent;
  }
  return std::nullopt;
}

bool emits_by_itself(const EffectDef& effect, std::size_t index) {
  return effect.emitters[index].enabled && !trigger_of(effect, index);
}

bool loops(const Emission& emission) { return emission.loop && emission.duration != kForever; }
bool flows_steadily(const Emission& emission) { return flow_of(emission) > kLongestDuration; }
bool goes_on(const Burst& burst) { return length_of(burst) > kLongestDuration; }

bool is_steady(const Emission& emission) {
  return flows_steadily(emission) || std::ranges::any_of(emission.bursts, goes_on);
}

float prewarm_of(const EffectDef& effect) {
  float prewarm = 0;
  for (const EmitterDef& emitter : effect.emitters) prewarm = std::max(prewarm, emitter.emission.prewarm);
  return prewarm;
}

std::vector<Lane> lanes_of(const EffectDef& effect) {
  const auto to_the_end = [](const EmitterDef& each) {
    return loops(each.emission) ? kNever : round_of(each.emission);
  };
  std::vector<Lane> lanes = lanes_if(effect, to_the_end, kNever);
  const float prewarm = prewarm_of(effect);
  for (Lane& lane : lanes) {
    lane = lane.begin == kNever ? Lane{}
                                : Lane{lane.begin - prewarm, lane.last_birth - prewarm, lane.last_death - prewarm};
  }
  return lanes;
}

float span_of(const EffectDef& effect) {
  constexpr float kShortest = 0.5f;
  constexpr float kShortestIfEndless = 5;
  const std::vector<Lane> lanes = lanes_of(effect);
  float span = kShortest;
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    const float settled = std::max(lanes[index].begin + 2 * longest_life(effect.emitters[index]), kShortestIfEndless);
    span = std::max(span, lanes[index].last_death == kNever ? std::ceil(settled) : lanes[index].last_death * 1.05f);
  }
  return std::min(span, kLongestLife);
}

Timing timing_of(const EffectDef& effect) {
  const auto until_all_is_seen = [](const EmitterDef& each) {
    return is_steady(each.emission) ? wait_for_first_birth(each) : round_of(each.emission);
  };
  Timing timing;
  for (const Lane& lane : lanes_if(effect, until_all_is_seen, kLongestLife)) {
    timing.settled = std::max(timing.settled, std::min(lane.last_death, kLongestWait));
  }
  for (std::size_t index = 0; index < effect.emitters.size(); ++index) {
    if (!emits_by_itself(effect, index)) continue;
    const Emission& emission = effect.emitters[index].emission;
    timing.endless = timing.endless || is_steady(emission) || loops(emission);
    if (is_steady(emission)) {
      timing.longest_gap = std::max(timing.longest_gap, wait_for_first_birth(effect.emitters[index]));
    } else if (loops(emission)) {
      timing.cycle =
          std::max(timing.cycle, std::min(std::max(emission.duration, 0.f) + emission.loop_delay, kLongestLife));
    }
  }
  return timing;
}

}  // namespace mote::tools
