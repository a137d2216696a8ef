/// What a tick works with, beyond the effect that it advances.
#pragma once

#include "sim/storage/instance.hpp"
#include "sim/storage/jobs.hpp"
#include "sim/tick/mutual.hpp"

namespace mote::sim {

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

/// A particle's first collision in a tick, or the one that killed it, in the world.
struct Hit {
  std::uint32_t slot = 0;
  Vec2 position{};
  Vec2 velocity{};
  Vec2 normal{};
  ColliderHandle collider{};
  bool fatal = false;
};

/// The lists that one job of an update works with. They keep their memory from frame to frame.
struct alignas(simd::kCacheLine) Worker {
  Events events;
  std::vector<Hit> hits;
  std::vector<std::uint32_t> slots;
  std::vector<MutualAttraction::Body> bodies;
  MutualAttraction attraction;

  /// Makes room for a pool's events in one go, so that a busier tick than any before it allocates nothing.
  void expect_events(std::size_t capacity) {
    constexpr std::size_t kMostExpected = 2048;
    const auto reserve = [&](auto&... lists) { (lists.reserve(std::min(capacity, kMostExpected)), ...); };
    reserve(events.deaths, events.collisions, hits, slots);
  }

  [[nodiscard]] std::size_t bytes() const {
    return events.bytes() + bytes_of(hits, slots, bodies) + attraction.bytes();
  }
};

/// Writes the particles in `slots`, which are in rising order, to `out`.
using ReadParticles = void (*)(const EmitterView& view, std::span<const std::uint32_t> slots, Particle* out);

/// The same for all the effects of one job.
struct TickContext {
  const Surroundings& world;
  YFlip flip;
  float budget_share;  ///< The fraction of their particles that effects may have.
  /// The first is this job's. Any more, and `parallel_for`, are there to split a large emitter's work.
  std::span<Worker> workers;
  const ParallelFor* parallel_for;
  ReadParticles read_particles;  ///< Events tell of particles as they are drawn.

  [[nodiscard]] Worker& worker() const { return workers.front(); }
};

/// One effect's tick, or a call on it between ticks.
struct Tick {
  const TickContext& context;
  Instance& instance;
  std::int64_t index = instance.tick();  ///< On its schedules: how many ticks came before this one.
  EffectHandle reports_as{};             ///< Valid if events are to be listed.
  UpdateSpan span{};

  [[nodiscard]] bool reports() const { return reports_as.generation != 0; }
};

}  // namespace mote::sim
