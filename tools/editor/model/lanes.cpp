#include "editor/model/lanes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "editor/model/draft.hpp"

namespace mote::editor {
namespace {

constexpr float kNever = std::numeric_limits<float>::infinity();

float longest_life(const EmitterDef& emitter) {
  return std::max(emitter.life.mean + std::abs(emitter.life.variance), 0.f);
}

/// Counted from the end of its delay.
float last_birth_of(const Emission& emission) {
  const bool endless = emission.duration == kForever;
  if (emission.loop && !endless) return kNever;
  const float duration = endless ? kNever : std::max(emission.duration, 0.f);
  if (emission.continuous || emission.per_distance > 0) return duration;
  float last = 0;
  for (const Burst& burst : emission.bursts) {
    last = std::max(last, burst.time + burst.interval * static_cast<float>(burst.repeats));
  }
  return std::min(last, duration);
}

/// Widens the lanes of the sub-emitters of `parent` to the times at which it can trigger them.
void pass_on(const EffectDef& effect, std::size_t parent, std::vector<Lane>& lanes) {
  const EmitterDef& emitter = effect.emitters[parent];
  const Lane from = lanes[parent];
  for (const SubEmitter& link : emitter.sub_emitters) {
    const auto child = std::ranges::find(effect.emitters, link.emitter, &EmitterDef::name);
    if (!child->enabled) continue;
    const float shortest_life = std::max(emitter.life.mean - std::abs(emitter.life.variance), 0.f);
    Lane& lane = lanes[static_cast<std::size_t>(child - effect.emitters.begin())];
    lane.begin = std::min(lane.begin, from.begin + (link.trigger == Trigger::death ? shortest_life : 0));
    lane.last_birth = std::max(lane.last_birth, link.trigger == Trigger::birth ? from.last_birth : from.last_death);
    lane.last_death = lane.last_birth + longest_life(*child);
  }
}

}  // namespace

std::vector<Lane> lanes_of(const EffectDef& effect) {
  float prewarm = 0;
  std::vector<Lane> lanes(effect.emitters.size(), Lane{.begin = kNever});
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    const EmitterDef& emitter = effect.emitters[index];
    prewarm = std::max(prewarm, emitter.emission.prewarm);
    if (!emitter.enabled || trigger_of(effect, index)) continue;
    const float last_birth = emitter.emission.delay + last_birth_of(emitter.emission);
    lanes[index] = {emitter.emission.delay, last_birth, last_birth + longest_life(emitter)};
  }
  for (int depth = 0; depth < Limits{}.sub_emitter_depth; ++depth) {
    for (std::size_t index = 0; index < lanes.size(); ++index) {
      if (lanes[index].begin != kNever) pass_on(effect, index, lanes);
    }
  }
  for (Lane& lane : lanes) {
    lane = lane.begin == kNever ? Lane{}
                                : Lane{lane.begin - prewarm, lane.last_birth - prewarm, lane.last_death - prewarm};
  }
  return lanes;
}

float span_of(const EffectDef& effect) {
  constexpr float kShortest = 0.5f;
  constexpr float kShortestIfEndless = 5;
  constexpr float kLongest = 60;
  const std::vector<Lane> lanes = lanes_of(effect);
  float span = kShortest;
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    const float settled = std::max(lanes[index].begin + 2 * longest_life(effect.emitters[index]), kShortestIfEndless);
    span = std::max(span, lanes[index].last_death == kNever ? std::ceil(settled) : lanes[index].last_death * 1.05f);
  }
  return std::min(span, kLongest);
}

}  // namespace mote::editor
