/// Keeping the effects that are awake within the World's budget of particles.
#pragma once

#include "sim/world/workspace.hpp"

namespace mote::sim {

/// Works out the share that emission is thinned to, from what all effects would like.
void divide_budget(Scene& scene, Workspace& workspace);
/// Adds an effect that starts or wakes to the demand, or a burst of so many particles, until the next division.
/// A `sign` of -1 takes one that is killed off it.
void claim(Budget& budget, const Instance& instance, float sign = 1);
void claim(Budget& budget, double particles);

/// If there are clearly more particles than the budget, removes those that each emitter has beyond its share.
/// `added` is how many may have come since they were last counted.
void enforce_budget(Scene& scene, Workspace& workspace, std::size_t added);

}  // namespace mote::sim
