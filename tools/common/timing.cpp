#include "common/timing.hpp"

#include <algorithm>
#include <cmath>

namespace mote::tools {
namespace {

constexpr float kLongestLife = 60;      // Anything longer counts as this.
constexpr float kLongestDuration = 20;  // Anything longer counts as endless.
constexpr float kLongestWait = 600;

/// For each emitter, from a birth until that particle and all that descend from it are dead.
std::vector<float> lineages(const std::vector<EmitterDef>& emitters) {
  std::vector<float> spans(emitters.size());
  // Each pass reaches one generation further, and there are no cycles.
  for (std::vector<float> before; before != spans;) {
    before = spans;
    for (std::size_t i = 0; i < emitters.size(); ++i) {
      float descendants = 0;
      for (const SubEmitter& sub : emitters[i].sub_emitters) {
        const auto child = std::ranges::find(emitters, sub.emitter, &EmitterDef::name);
        if (child == emitters.end()) continue;
        descendants = std::max(descendants, before[static_cast<std::size_t>(child - emitters.begin())]);
      }
      const Varied<float> life = emitters[i].life;
      spans[i] = std::clamp(life.mean + std::abs(life.variance) + descendants, 0.0f, kLongestLife);
    }
  }
  return spans;
}

/// Nothing is born until the emission counter first fills.
float wait_for_first_birth(const EmitterDef& emitter) {
  if (!emitter.emission.continuous) return 0;
  const float interval = emitter.emission.rate > 0
                             ? 1 / emitter.emission.rate
                             : emitter.life.mean / static_cast<float>(std::max(emitter.max_particles, 1));
  return std::clamp(interval, 0.0f, kLongestLife);
}

}  // namespace

Timing timing_of(const EffectDef& definition) {
  const std::vector<float> spans = lineages(definition.emitters);
  Timing timing;
  for (std::size_t i = 0; i < spans.size(); ++i) {
    const EmitterDef& emitter = definition.emitters[i];
    const Emission& emission = emitter.emission;
    if (!emitter.enabled) continue;
    const bool steady = emission.duration == kForever || emission.duration > kLongestDuration;
    const float emitting = steady ? wait_for_first_birth(emitter) : std::max(emission.duration, 0.0f);
    timing.endless = timing.endless || steady || emission.loop;
    timing.settled = std::max(timing.settled, std::min(emission.delay + emitting + spans[i], kLongestWait));
    if (steady) timing.longest_gap = std::max(timing.longest_gap, emitting);
    if (emission.loop && !steady) {
      timing.cycle = std::max(timing.cycle, std::min(emitting + emission.loop_delay, kLongestLife));
    }
  }
  return timing;
}

}  // namespace mote::tools
