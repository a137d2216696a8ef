#pragma once

#include <mote/definition.hpp>

namespace mote::tools {

/// How an effect runs its course, as far as its definition tells. In seconds.
struct Timing {
  bool endless = false;   ///< Or emitting for so long that nobody would wait for the end.
  float settled = 0;      ///< When an endless effect has reached its steady state, or any other is surely over.
  float cycle = 0;        ///< Of the slowest looping emitter; 0 if there is none.
  float longest_gap = 0;  ///< Between two births of an emitter that never stops.
};

[[nodiscard]] Timing timing_of(const EffectDef& definition);

}  // namespace mote::tools
