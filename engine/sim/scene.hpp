#pragma once

#include <variant>

#include "sim/instance.hpp"
#include "sim/order.hpp"
#include "sim/slot_map.hpp"

namespace mote::sim {

/// All the state of a World, and nothing else: a copy of it is a snapshot.
struct Scene {
  SlotMap<Instance, EffectHandle> instances{};
  std::vector<Entry> order{};  ///< By layer and serial, once tidied. Until then some may be stale.
  bool tidy = true;
  std::uint64_t plays = 0;
  double seconds = 0;
  std::size_t particle_budget = 0;
  double demand = 0;
  float share = 1;  ///< Of their particles that emitters may have under the budget.

  /// In the simulation's axes. A custom force is shared so that it can be neither copied nor moved by a snapshot.
  SlotMap<Surroundings::Masked<std::variant<Force, std::shared_ptr<const CustomForce>>>, ForceHandle> forces{};
  SlotMap<Surroundings::Masked<Collider>, ColliderHandle> colliders{};

  Events events{};

  [[nodiscard]] std::int64_t tick() const { return std::llround(seconds * kTicksPerSecond); }
  /// Puts `order` right.
  void tidy_up();
  /// Works out `share` from what all effects would like.
  void divide_budget();
  /// Adds to the demand until the budget is next divided.
  void claim(double particles);
  [[nodiscard]] std::uint64_t hash();
  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace mote::sim
