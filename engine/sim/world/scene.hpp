#pragma once

#include <variant>

#include "sim/tick/context.hpp"

namespace mote::sim {

struct Budget {
  std::size_t particles = 0;  ///< 0 is no budget.
  double demand = 0;          ///< What the effects that are awake would have without it.
  float share = 1;            ///< The fraction of that which they may have.
  std::size_t live = 0;       ///< No fewer than they do have.
};

/// An effect that is, or lately was, asleep.
struct Sleeper {
  Rect reach{};     ///< In the world, but for the World's forces.
  float drift = 0;  ///< As in Reach.
  EffectHandle handle{};
  std::uint32_t nap = 0;   ///< Which of the effect's sleeps this is.
  std::int64_t alarm = 0;  ///< The tick of the world's clock at which it must wake, since its end is near.
  bool warming_up = false;
};

struct Sleep {
  std::vector<Rect> areas{};  ///< With none, nothing sleeps.
  std::vector<Sleeper> sleepers{};
  std::size_t cursor = 0;  ///< The next sleeper to be given time to warm up.

  /// Only the first `near` sleepers can wake, while all that wakes them stays within `surveyed` and `surveyed_push`,
  /// and the world's clock is before `next_alarm`.
  std::size_t near = 0;
  std::vector<Rect> surveyed{};
  float surveyed_push = 0;
  std::int64_t next_alarm = 0;

  bool has_colliders = false;  ///< The World has, and the sleepers' reaches allow for that.
  Mask sleepless = 0;          ///< The masks that forces of unknown strength act on. No sleeper has one.
  float recent_push = 0;       ///< The hardest that the World's forces have lately pushed.
  std::int64_t recent_until = 0;
  std::optional<std::int64_t> changed_at{};  ///< When a force last changed, or a collider came or went.
};

/// All the state of a World, and nothing else: a copy of it is a snapshot.
struct Scene {
  Instances instances{};
  Clock clock{};
  std::uint64_t plays = 0;
  std::uint32_t updates = 0;  ///< Those that passed time.
  Budget budget{};
  Sleep sleep{};

  /// In the simulation's axes. A custom force is shared so that it can be neither copied nor moved by a snapshot.
  SlotMap<Surroundings::Masked<std::variant<Force, std::shared_ptr<const CustomForce>>>, ForceHandle> forces{};
  SlotMap<Surroundings::Masked<Collider>, ColliderHandle> colliders{};

  Events events{};   ///< Of the last update.
  Events pending{};  ///< Raised since then, to be listed with those of the next.

  /// The tick nearest to the clock.
  [[nodiscard]] std::int64_t tick() const { return clock.ticks - (clock.ahead > 0.5 ? 1 : 0); }
};

/// Of all that decides what particles do from now on.
[[nodiscard]] std::uint64_t hash_of(const Scene& scene);
[[nodiscard]] std::size_t bytes_in(const Scene& scene);

}  // namespace mote::sim
