/// When each emitter is active, for the timeline.
#pragma once

#include <mote/definition.hpp>
#include <vector>

namespace mote::editor {

/// Seconds from `play`, at the widest. The ends are infinite for an emitter that never stops.
struct Lane {
  float begin = 0;
  float last_birth = 0;
  float last_death = 0;
};

/// One for each emitter of a valid definition. One that is not enabled has an empty lane.
[[nodiscard]] std::vector<Lane> lanes_of(const EffectDef& effect);

/// The seconds that a timeline should span: all of an effect that ends, and a few lifetimes of one that does not.
[[nodiscard]] float span_of(const EffectDef& effect);

}  // namespace mote::editor
