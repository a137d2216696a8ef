/// Sharing work among the game's threads.
#pragma once

#include <bit>
#include <functional>

#include "sim/kernels/kernels.hpp"

namespace mote::sim {

/// Work is split into at most this many jobs, each of at least so many slots. A smaller job costs more to hand to
/// another thread than it saves.
inline constexpr std::uint32_t kMostJobs = 32;
inline constexpr std::uint32_t kLeastJobSlots = 6144;

/// A power of two, which most numbers of threads divide.
constexpr std::uint32_t jobs_for(std::size_t slots) {
  return std::bit_floor(static_cast<std::uint32_t>(std::clamp<std::size_t>(slots / kLeastJobSlots, 1, kMostJobs)));
}

/// One of `parts` nearly equal pieces. They meet on multiples of kMaxLanes, so no two share a vector.
constexpr Slots part_of(Slots whole, std::uint32_t part, std::uint32_t parts) {
  const auto border = [&](std::uint32_t k) {
    const auto even = whole.first + static_cast<std::uint32_t>(std::uint64_t{whole.last - whole.first} * k / parts);
    return k == 0 ? whole.first : std::min(round_up(even, kMaxLanes), whole.last);
  };
  return {border(part), border(part + 1)};
}

/// Runs `job(0)` to `job(count - 1)`, on the game's threads if there are any, without allocating.
template <class Job>
void run_jobs(const ParallelFor* parallel_for, std::size_t count, const Job& job) {
  if (parallel_for != nullptr && count > 1) return (*parallel_for)(count, std::cref(job));
  for (std::size_t index = 0; index < count; ++index) job(index);
}

/// Calls `work(part, job)` for parts of some slots, on the game's threads if that pays. Returns the number of jobs.
/// `cost` is the work for one slot, where drawing it is 1.
template <class Work>
std::uint32_t share_out(Slots slots, std::size_t cost, const ParallelFor* parallel_for, const Work& work) {
  const std::uint32_t jobs = parallel_for != nullptr ? jobs_for(cost * slots.size()) : 1;
  if (jobs == 1) {
    work(slots, 0);
  } else {
    run_jobs(parallel_for, jobs,
             [&](std::size_t job) { work(part_of(slots, static_cast<std::uint32_t>(job), jobs), job); });
  }
  return jobs;
}

}  // namespace mote::sim
