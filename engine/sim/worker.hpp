#pragma once

#include <array>
#include <mote/world.hpp>
#include <vector>

#include "sim/bytes.hpp"
#include "sim/kernels/kernels.hpp"
#include "sim/mutual.hpp"

namespace mote::sim {

/// Work is split into at most this many jobs, each of at least so many slots. A smaller job costs more to hand to
/// another thread than it saves.
inline constexpr std::uint32_t kMostJobs = 32;
inline constexpr std::uint32_t kLeastJobSlots = 8192;

constexpr std::uint32_t jobs_for(std::size_t slots) {
  return static_cast<std::uint32_t>(std::clamp<std::size_t>(slots / kLeastJobSlots, 1, kMostJobs));
}

/// One of `parts` nearly equal pieces. They meet on multiples of kMaxLanes, so no two share a vector.
constexpr Slots part_of(Slots whole, std::uint32_t part, std::uint32_t parts) {
  const auto border = [&](std::uint32_t k) {
    const auto even = whole.first + static_cast<std::uint32_t>(std::uint64_t{whole.last - whole.first} * k / parts);
    return k == 0 ? whole.first : std::min(round_up(even, kMaxLanes), whole.last);
  };
  return {border(part), border(part + 1)};
}

/// Runs `job(0)` to `job(count - 1)` on the game's threads, without allocating.
template <class Job>
void run_jobs(const ParallelFor& parallel_for, std::size_t count, const Job& job) {
  parallel_for(count, std::cref(job));
}

/// Calls `work(part, job, splats)` for parts of some slots, on the game's threads if that pays. Returns the number of
/// jobs. `cost` is the work for one slot, where drawing it is 1.
template <class Work>
std::uint32_t share_out(Slots slots, std::size_t cost, const ParallelFor* parallel_for, kernels::Splats& splats,
                        const Work& work) {
  const std::uint32_t jobs = parallel_for != nullptr ? jobs_for(cost * slots.size()) : 1;
  if (jobs == 1) {
    work(slots, 0, splats);
    return 1;
  }
  run_jobs(*parallel_for, jobs, [&](std::size_t job) {
    kernels::Splats own_splats;
    work(part_of(slots, static_cast<std::uint32_t>(job), jobs), job, own_splats);
  });
  return jobs;
}

/// A request for a sub-emitter to emit, in the world.
struct Spark {
  const Link* link;
  Vec2 position;
  Vec2 velocity;
  Color color;
};

/// What the game can read after an update.
struct Events {
  std::vector<EffectHandle> finished{};
  std::vector<ParticleEvent> deaths{}, collisions{};

  void clear() {
    finished.clear();
    deaths.clear();
    collisions.clear();
  }
  /// Appends the other's, and empties it.
  void take(Events& other) {
    finished.insert(finished.end(), other.finished.begin(), other.finished.end());
    deaths.insert(deaths.end(), other.deaths.begin(), other.deaths.end());
    collisions.insert(collisions.end(), other.collisions.begin(), other.collisions.end());
    other.clear();
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(finished, deaths, collisions); }
};

/// The lists that one job of an update works with. They keep their memory from frame to frame.
struct Worker {
  Events events;
  std::vector<Spark> sparks;
  std::vector<kernels::Hit> hits;
  std::vector<std::uint32_t> slots;
  std::vector<Particle> particles;
  std::vector<MutualAttraction::Body> bodies;
  MutualAttraction attraction;

  /// Makes room for a pool's events in one go, so that a busier tick than any before it allocates nothing.
  void expect_events(std::size_t capacity) {
    constexpr std::size_t kMostExpected = 2048;
    const auto reserve = [&](auto&... lists) { (lists.reserve(std::min(capacity, kMostExpected)), ...); };
    reserve(events.deaths, events.collisions, sparks, hits, slots, particles);
  }

  [[nodiscard]] std::size_t bytes() const {
    return events.bytes() + bytes_of(sparks, hits, slots, particles, bodies) + attraction.bytes();
  }
};

/// Everything beyond itself that an effect needs in order to advance.
struct Context {
  const Surroundings& world;
  Boundary boundary;
  float share;  ///< Of its particles, under the world's budget.
  /// The first is this job's. Any more, and `parallel_for`, are there to split a large emitter's work.
  std::span<Worker> workers;
  const ParallelFor* parallel_for;
  kernels::Splats& splats;

  [[nodiscard]] Worker& worker() const { return workers.front(); }
};

}  // namespace mote::sim
