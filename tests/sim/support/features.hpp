#pragma once

#include <mote/world.hpp>
#include <string>
#include <vector>

namespace mote::test {

struct Feature {
  std::string name;
  Effect effect;
};

/// An endless effect for each thing that the engine can do, and some mixtures.
/// What is promised of all effects is tested on each.
std::vector<Feature> features();

/// One effect of two emitters that uses most features at once.
EffectDef kitchen_sink();

/// Plays every feature for a second in a World with forces and a collider, moving and turning the emitters.
/// Pools are `crowd` times their usual size.
World busy_world(WorldOptions options = {}, int crowd = 1, bool reports = true);

}  // namespace mote::test
