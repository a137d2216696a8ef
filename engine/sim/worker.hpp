#pragma once

#include <mote/world.hpp>
#include <vector>

#include "sim/bytes.hpp"
#include "sim/jobs.hpp"
#include "sim/mutual.hpp"

namespace mote::sim {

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

  [[nodiscard]] Worker& worker() const { return workers.front(); }
};

}  // namespace mote::sim
