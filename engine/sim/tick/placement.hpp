/// Where an effect's emitters stand, and how fast they move.
#pragma once

#include "sim/storage/instance.hpp"

namespace mote::sim {

/// Sets where the next update ends for one emitter, from the effect's placement.
/// A change of position type leaves particles where they are.
void aim(Instance& instance, Emitter& emitter);
void aim(Instance& instance);

/// Makes the next update start where it ends.
void jump(Instance& instance);
/// Call after an update in which the effect had moved.
void arrive(Instance& instance);

/// Works out the velocities that births inherit, at the start of an update that stands for `ticks` of real time.
void measure_velocities(Instance& instance, float ticks);

}  // namespace mote::sim
