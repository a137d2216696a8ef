#pragma once

#include <optional>

#include "sim/program/program.hpp"
#include "sim/storage/path.hpp"
#include "sim/storage/pool.hpp"

namespace mote::sim {

/// The state of one emitter of a playing effect. What every tick and every DrawList reads comes first.
struct Emitter {
  const EmitterProgram* program = nullptr;
  BirthCounter by_time{};
  /// Particles a second by which the last tick, simulated ahead of the clock, turned out to have emitted too few.
  float rate_owed = 0;
  std::int32_t safe_age = 0;  ///< It covers particles born under earlier programs as well.
  float size_unit = 1;        ///< Of its quads.
  Pool pool{};
  Affine outer{};  ///< From the space that particles are left behind in to the world.
  std::uint32_t next_id = 0;
  float weight = 1;            ///< How many particles each living one stands for, on average, under the budget.
  bool shares_anchor = false;  ///< The pool's one anchor is known to be where the emitter stands.
  std::optional<PositionType> position_type{};

  std::uint32_t seed = 0;
  float greatest_size = 0;  ///< Under this program or an earlier one, before any stage.
  Path path{};
  Vec2 velocity{};  ///< Along the path.
  BirthCounter by_distance{};
  std::optional<float> rate{};       ///< From `World::set_rate`.
  std::uint32_t opening_births = 0;  ///< Born before the first tick, as its opening.
};

/// An emitter's particles at the time to be shown.
struct EmitterView {
  const Emitter& emitter;
  YFlip flip;  ///< From the simulation's world to the results.
  float lead;  ///< Moments by which the simulation is ahead of that time.
  bool shows_the_living = lead == 0 && emitter.safe_age > 0;  ///< It is on a tick, and none is born dead.
  Vec2 gravity = emitter.program->layout.gravity;
};

}  // namespace mote::sim
