/// When and where an emitter's particles are born.
#pragma once

#include "sim/tick/context.hpp"

namespace mote::sim {

/// The births of one tick, with every feature.
void emit_by_schedule(Emitter& emitter, const Tick& tick);
/// Those that the rate has made due in a tick, with no budget.
void emit_evenly(Emitter& emitter, const Tick& tick, const Births& births);
/// An effect's opening is what its first tick emits at once. Before that tick, this emits it early, so that it shows.
void show_opening(Instance& instance, const TickContext& context);
/// Takes an early opening back. Call before any change to the effect, so that the opening can follow it.
void retract_opening(Instance& instance);
/// For the part of the update's span that falls in the tick that starts at `tick_start`.
Slots emit_by_distance(Emitter& emitter, const Tick& tick, Moment tick_start);
/// At the clock's time, where the emitter is heading.
Slots emit_burst(Emitter& emitter, const Tick& tick, std::uint32_t count);

/// What a parent's particle passes on to a sub-emitter, in the world.
struct SubEmitRequest {
  const SubEmitter& settings;
  Vec2 position;
  Vec2 velocity;
  Color color;
  Moment delay;  ///< How far into its tick the parent was born.
  float weight;  ///< How many particles it stands for, under the budget.
  float chance;  ///< Random, from 0 to below 1.
};

/// At the end of the last tick.
Slots emit_for_parent(Emitter& emitter, const Tick& tick, const SubEmitRequest& request);

/// Gives particles their anchors from the emitter's path, by the instants of their births.
void place(Emitter& emitter, Slots slots, const UpdateSpan& span);
/// When a particle takes its anchor. As in cocos2d-x, one that is not spread takes it at the tick's end.
constexpr Moment placing_time(Moment birth) { return birth % kMomentsPerTick != 0 ? birth : birth + kMomentsPerTick; }

/// The fraction of its particles that an emitter may have, when effects may have `budget_share` of theirs.
[[nodiscard]] float share_for(const Emitter& emitter, float budget_share);
/// A rate, which may be infinite, cut down to a whole pool in each tick.
[[nodiscard]] inline float attainable_rate(const Emitter& emitter, float rate) {
  return std::min(rate, static_cast<float>(emitter.program->layout.capacity) * kTicksPerSecond);
}
/// How many more particles an emitter may have.
[[nodiscard]] inline std::uint32_t room_in(const Emitter& emitter, float share) {
  std::uint32_t allowed = emitter.program->layout.capacity;
  if (share < 1) allowed = static_cast<std::uint32_t>(std::ceil(static_cast<double>(allowed) * share));
  return allowed - std::min(allowed, emitter.pool.live);
}

/// The births of one tick. Most ticks of most emitters only run the counter, so that much is inline.
inline void emit(Emitter& emitter, const Tick& tick) {
  const bool is_steady = tick.index < emitter.program->steady_until && !tick.instance.stopped &&
                         !tick.instance.emission_paused && tick.context.budget_share >= 1 && emitter.rate_owed == 0;
  if (is_steady) {
    const Births births = emitter.by_time.run(kTick, room_in(emitter, 1));
    if (births.count > 0) emit_evenly(emitter, tick, births);
  } else {
    emit_by_schedule(emitter, tick);
  }
}

}  // namespace mote::sim
