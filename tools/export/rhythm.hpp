/// Cuts an endless effect into parts that can each repeat in a given time.
#pragma once

#include <mote/definition.hpp>
#include <vector>

namespace mote::tools {

inline constexpr int kLongestRepeatedLife = 36'000;  ///< Ticks: ten minutes.

/// One emitter with its sub-emitters. Playing it every `period` ticks, and stopping each play as the next begins, gives
/// the emitter's steady state.
struct Repeat {
  EffectDef definition;  ///< The whole effect's emitters, with the others disabled.
  int period = 1;        ///< Ticks: a whole number of its births, bursts or cycles, and as near as can be to the loop.
  int phase = 0;         ///< The tick of the period that it is in when the loop starts.
};

struct Parts {
  std::vector<Repeat> repeats;
  EffectDef rest;  ///< With only the emitters enabled whose births have ended.
};

/// For a loop of `length` seconds that starts `start` seconds into the effect.
[[nodiscard]] Parts split_for_loop(const EffectDef& effect, double start, double length);

}  // namespace mote::tools
