#pragma once

#include <cmath>
#include <cstdint>

namespace mote::sim {

inline constexpr int kTicksPerSecond = 60;
inline constexpr float kTick = 1.0f / kTicksPerSecond;  ///< Seconds.
/// A time this near to a whole tick is on it.
inline constexpr double kTickTolerance = 0.001;

/// A point in time, in 1,024ths of a tick. It wraps around, so only differences mean anything.
using Moment = std::uint32_t;
inline constexpr Moment kMomentsPerTick = 1024;
inline constexpr float kTickMoments = kMomentsPerTick;
inline constexpr float kMomentSeconds = kTick / kTickMoments;
/// Keeps every age within a signed difference of Moments.
inline constexpr float kLongestLifeTicks = 9 * 3600 * kTicksPerSecond;

constexpr std::int32_t moments_between(Moment from, Moment to) { return static_cast<std::int32_t>(to - from); }

/// An effect's own time. The simulation stands at the first tick at or after it.
struct Clock {
  std::int64_t ticks = 0;  ///< Simulated so far.
  double ahead = 0;        ///< By how much of a tick the simulation leads; from 0 to below 1.

  /// The clock `step` ticks later.
  [[nodiscard]] Clock after(double step) const {
    const double behind = step - ahead;
    const double overdue = behind - kTickTolerance;
    // Mostly 0 or 1, which the processor guesses sooner than it rounds.
    const std::int64_t due = overdue <= 0 ? 0 : overdue <= 1 ? 1 : static_cast<std::int64_t>(std::ceil(overdue));
    Clock later{ticks + due, static_cast<double>(due) - behind};
    // Steps smaller than the tolerance must still add up, or very slow motion would stand still.
    if (std::abs(later.ahead) <= kTickTolerance && step > 2 * kTickTolerance) later.ahead = 0;
    return later;
  }

  [[nodiscard]] double ticks_since(const Clock& earlier) const {
    return static_cast<double>(ticks - earlier.ticks) - ahead + earlier.ahead;
  }
  /// In ticks; 0 when the clock counts as on a tick.
  [[nodiscard]] float lead() const { return ahead > kTickTolerance ? static_cast<float>(ahead) : 0; }
  [[nodiscard]] double seconds() const { return (static_cast<double>(ticks) - ahead) / kTicksPerSecond; }
};

}  // namespace mote::sim
