/// How an effect runs its course, as far as a valid definition tells. In seconds.
#pragma once

#include <mote/definition.hpp>
#include <optional>
#include <vector>

namespace mote::tools {

/// The first emitter that has this one as a sub-emitter.
[[nodiscard]] std::optional<std::size_t> trigger_of(const EffectDef& effect, std::size_t index);

/// Whether it is enabled, and no sub-emitter.
[[nodiscard]] bool emits_by_itself(const EffectDef& effect, std::size_t index);

[[nodiscard]] bool loops(const Emission& emission);
/// Whether births by time or by distance go on for so long that nobody would wait for the end.
[[nodiscard]] bool flows_steadily(const Emission& emission);
/// The same of a burst's repeats.
[[nodiscard]] bool goes_on(const Burst& burst);
/// Either of those.
[[nodiscard]] bool is_steady(const Emission& emission);

/// How long the effect has already played when it starts.
[[nodiscard]] float prewarm_of(const EffectDef& effect);

/// When an emitter is active, from `play` and at the widest. The ends are infinite if it never stops.
struct Lane {
  float begin = 0;
  float last_birth = 0;
  float last_death = 0;
};

/// One for each emitter. One that is not enabled has an empty lane.
[[nodiscard]] std::vector<Lane> lanes_of(const EffectDef& effect);

/// What a timeline should span: all of an effect that ends, and a few lifetimes of one that does not.
[[nodiscard]] float span_of(const EffectDef& effect);

struct Timing {
  bool endless = false;   ///< Or emitting for so long that nobody would wait for the end.
  float settled = 0;      ///< When an endless effect has reached its steady state, or any other is surely over.
  float cycle = 0;        ///< Of the slowest looping emitter; 0 if there is none.
  float longest_gap = 0;  ///< Between two births of an emitter that never stops.
};

[[nodiscard]] Timing timing_of(const EffectDef& effect);

}  // namespace mote::tools
