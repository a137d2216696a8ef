/// Sharing work among the game's threads.
#pragma once

#include <functional>
#include <mote/world.hpp>

#include "sim/storage/pool.hpp"

namespace mote::sim {

/// Work is split into at most this many jobs, each of at least so many slots. A smaller job costs more to hand to
/// another thread than it saves.
inline constexpr std::uint32_t kMostJobs = 32;
inline constexpr std::uint32_t kLeastJobSlots = 6144;

/// A power of two, which most numbers of threads divide.
constexpr std::uint32_t jobs_for(std::size_t slots) {
  return std::bit_floor(static_cast<std::uint32_t>(std::clamp<std::size_t>(slots / kLeastJobSlots, 1, kMostJobs)));
}

/// One of `parts` nearly equal pieces. No two share a page.
constexpr Slots part_of(Slots whole, std::size_t part, std::uint32_t parts) {
  const auto border = [&](std::uint64_t k) {
    const auto even = whole.first + static_cast<std::uint32_t>((whole.last - whole.first) * k / parts);
    return k == 0 ? whole.first : std::min(round_up(even, kPageSlots), whole.last);
  };
  return {border(part), border(part + 1)};
}

/// Runs `job(0)` to `job(count - 1)`, on the game's threads if there are any, without allocating.
template <class Job>
void run_jobs(const ParallelFor* parallel_for, std::size_t count, const Job& job) {
  if (parallel_for != nullptr && count > 1) return (*parallel_for)(count, std::cref(job));
  for (std::size_t index = 0; index < count; ++index) job(index);
}

}  // namespace mote::sim
