#include "sim/program/schedule.hpp"

#include <algorithm>
#include <limits>

namespace mote::sim {
namespace {

/// Beyond this, sums in floats are not replayed: it would be slow, and they drift from what the author meant.
constexpr float kLongestReplayedSeconds = 600;

std::int64_t nearest_ticks(float seconds) {
  return std::llround(std::clamp(double{seconds} * kTicksPerSecond, 0.0, 1e15));
}

/// cocos2d-x emits up to and including the tick that takes its float clock past the duration.
std::int64_t emitting_ticks(float duration) {
  if (duration > kLongestReplayedSeconds) return nearest_ticks(duration) + 1;
  std::int64_t ticks = 1;
  float elapsed = kTick;
  for (; elapsed <= duration; ++ticks) elapsed += kTick;
  return ticks;
}

float rate_of(const EmitterDef& emitter) {
  if (!emitter.emission.continuous) return 0;
  if (emitter.emission.rate > 0) return emitter.emission.rate;
  if (emitter.life.mean <= 0) return std::numeric_limits<float>::infinity();
  return static_cast<float>(emitter.max_particles) / emitter.life.mean;
}

}  // namespace

Schedule Schedule::from(const EmitterDef& emitter) {
  const Emission& emission = emitter.emission;
  Schedule schedule{.delay = nearest_ticks(emission.delay), .rate = rate_of(emitter)};
  if (emission.duration == kForever) {
    schedule.flow = kEndless;
  } else if (emission.loop) {
    schedule.flow = std::max<std::int64_t>(nearest_ticks(emission.duration), 1);
    schedule.period = std::max(nearest_ticks(std::max(emission.duration, 0.0f) + emission.loop_delay), schedule.flow);
  } else {
    schedule.flow = emitting_ticks(emission.duration);
  }
  const bool is_brief = schedule.flow == 1 || schedule.rate * kTick >= static_cast<float>(emitter.max_particles);
  schedule.opens_at_once = emission.smooth && is_brief && schedule.flow != kEndless && schedule.flow != schedule.period;
  if (emission.duration > 0 && !emission.rate_curve.empty()) schedule.uneven = schedule.flow;
  for (const Burst& burst : emission.bursts) {
    const double last = burst.time + static_cast<double>(burst.repeats) * burst.interval;
    const double ticks = std::min(last * kTicksPerSecond + kTickTolerance, 1e15);
    schedule.uneven = std::max(schedule.uneven, static_cast<std::int64_t>(ticks) + 1);
  }
  schedule.length = std::max(schedule.flow, schedule.uneven);
  return schedule;
}

void BirthCounter::set_rate(float rate) {
  if (rate == rate_) return;
  const float progress = interval_ > 0 ? std::min(counter_ / interval_, 1.0f) : 0;
  rate_ = rate;
  if (rate <= 0) return;
  interval_ = std::min(1 / rate, std::numeric_limits<float>::max());
  counter_ = progress * interval_;
}

double burst_count(std::span<const Burst> bursts, std::int64_t phase) {
  double count = 0;
  for (const Burst& burst : bursts) {
    const auto fired_before = [&](std::int64_t tick) {
      const double since = (static_cast<double>(tick) - kTickTolerance) / kTicksPerSecond - burst.time;
      return since < 0 ? 0 : std::min<double>(std::floor(since / burst.interval), burst.repeats) + 1;
    };
    count += (fired_before(phase + 1) - fired_before(phase)) * burst.count;
  }
  return count;
}

float counted_life(float seconds) {
  const float ticks = seconds * kTicksPerSecond;
  if (seconds <= 0 || seconds > kLongestReplayedSeconds) return ticks;
  float survived = 0;
  float left = seconds - kTick;
  for (; left > 0; ++survived) left -= kTick;
  const float margin = (survived + 1) * 4 * std::numeric_limits<float>::epsilon();
  return std::clamp(ticks, survived + margin, survived + 1 - margin);
}

}  // namespace mote::sim
