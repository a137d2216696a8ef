/// How far and for how long an effect's particles can go, which decides when it may sleep. Bounds err outward.
#pragma once

#include "sim/program/space.hpp"
#include "sim/program/stage.hpp"

namespace mote::sim {

struct EmitterProgram;
struct Program;

/// For an emitter that stands still.
struct Reach {
  Rect box{};        ///< Around all that is drawn, while nothing of the World's acts on it.
  float radius = 0;  ///< The same, if the World's colliders may turn particles any way.
  float speed = 0;   ///< Pixels a second.
  float life = 0;    ///< Seconds from a birth until it and all that it triggers have gone.
  float drift = 0;   ///< Pixels that a steady force of 1 adds.
};

[[nodiscard]] Reach reach_of(const EmitterProgram& emitter, const Needs& needs);
/// Puts the emitters' own reaches together.
[[nodiscard]] Reach combine_reaches(Program& program);

/// Adds how far a force can take particles of at least `least_mass`. `total_mass` is that of all that attract each
/// other.
void allow_for(Needs& needs, const Force& force, float least_mass, float total_mass);

/// The least mass that a particle can be born with.
[[nodiscard]] float least_mass_of(const EmitterDef& def);

}  // namespace mote::sim
