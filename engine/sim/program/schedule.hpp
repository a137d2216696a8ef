/// When particles are born.
#pragma once

#include <algorithm>
#include <cstdint>
#include <mote/definition.hpp>
#include <optional>

#include "sim/program/clock.hpp"

namespace mote::sim {

/// Particles born in one tick, evenly spaced. Times are in ticks from its start.
struct Births {
  std::uint32_t count = 0;
  float first = 0;
  float spacing = 0;
};

/// An emitter's emission in whole ticks. Ticks count from 0, when the effect starts.
struct Schedule {
  static constexpr std::int64_t kEndless = std::int64_t{1} << 62;

  std::int64_t delay = 0;
  std::int64_t flow = 0;       ///< How long each cycle emits at its rate and by distance.
  std::int64_t length = 0;     ///< Of a cycle, up to its last burst.
  std::int64_t uneven = 0;     ///< How long a cycle has bursts or follows a curve.
  std::int64_t period = 0;     ///< From one cycle to the next; 0 if there is only one.
  float rate = 0;              ///< Particles a second; may be infinite.
  bool opens_at_once = false;  ///< All that the rate gives is born in a cycle's first tick, so it counts as a burst.

  [[nodiscard]] static Schedule from(const EmitterDef& emitter);
  /// How far into its cycle a tick is, if it is in one.
  [[nodiscard]] std::optional<std::int64_t> phase(std::int64_t tick) const {
    const std::int64_t since = tick - delay;
    const std::int64_t phase = period > 0 && since > 0 ? since % period : since;
    return phase >= 0 && phase < length ? std::optional(phase) : std::nullopt;
  }
  [[nodiscard]] bool flows(std::int64_t tick) const { return phase(tick).value_or(flow) < flow; }
  /// The tick after the last birth; kEndless or more if there is none.
  [[nodiscard]] std::int64_t end() const { return period > 0 ? kEndless : delay + length; }
  [[nodiscard]] bool is_over(std::int64_t tick) const { return period == 0 && tick - delay >= length; }
};

/// Turns a steady flow, of time or of distance, into whole births. The arithmetic is cocos2d-x's, rounding included.
class BirthCounter {
 public:
  /// Lets `gain` flow in during a stretch of a tick that starts at `start` and lasts `span`.
  [[nodiscard]] Births run(float gain, std::uint32_t room, float start = 0, float span = 1);
  /// Sets the births for each unit of flow. The way already made toward the next birth is kept.
  void set_rate(float rate);
  void rewind() { counter_ = 0; }
  /// Drops the births that found no room.
  void drop_backlog() { counter_ = counter_ < interval_ ? counter_ : 0; }
  [[nodiscard]] float rate() const { return rate_; }
  [[nodiscard]] float counter() const { return counter_; }

 private:
  float rate_ = 0;
  float interval_ = 0;
  float counter_ = 0;
};

inline Births BirthCounter::run(float gain, std::uint32_t room, float start, float span) {
  if (room == 0 || rate_ <= 0 || !(gain > 0)) return {};
  const float before = counter_;
  counter_ += gain;
  if (counter_ < interval_) return {};
  const float due = counter_ / interval_;
  const bool limited = !(due < static_cast<float>(room) + 1);
  const std::uint32_t count = limited ? room : std::min(room, static_cast<std::uint32_t>(due));
  counter_ = interval_ > 0 ? counter_ - static_cast<float>(count) * interval_ : 0;

  // A backlog crossed its intervals long ago, so it has no instants of its own.
  if (limited || before > interval_) return {count, start, span / static_cast<float>(count)};
  return {count, start + span * (interval_ - before) / gain, span * std::min(interval_ / gain, 1.0f)};
}

/// The particles that timed bursts emit in one tick of a cycle.
[[nodiscard]] double burst_count(std::span<const Burst> bursts, std::int64_t phase);

/// A life without variance in ticks, nudged to end on the tick on which cocos2d-x's countdown in floats ends.
[[nodiscard]] float counted_life(float seconds);

}  // namespace mote::sim
