/// Starting an effect, and changing it while it plays.
#pragma once

#include "sim/storage/memory_cache.hpp"
#include "sim/tick/context.hpp"

namespace mote::sim {

/// Gives an instance the emitters of its program. `rewind` or `seek` must follow.
void start(Instance& instance, MemoryCache& cache);
void release(Instance& instance, MemoryCache& cache);

/// Empties the pools, and leaves the clock as it is.
void empty_pools(Instance& instance);
/// Empties them, and goes back to time 0.
void rewind(Instance& instance);
/// Starts again, and plays unseen for the effect's prewarm and then `seconds`, ending at `world_tick`.
void seek(Instance& instance, float seconds, std::int64_t world_tick, const TickContext& context);

/// What an emitter must remember of its program in order to carry on under another.
struct Outgoing {
  explicit Outgoing(const EmitterProgram& program)
      : layout(program.layout), file_rate(program.definition->emission.rate) {}

  Layout layout;
  float file_rate;
};

/// Carries on under `emitter.program`, which has changed or been replaced.
void adapt(Instance& instance, Emitter& emitter, const Outgoing& old);
/// Carries on under another program. The old one must still be alive. Emitters are matched by name, then in order.
void adopt(Instance& instance, const Program& program);

/// Without a `rate`, the program's own holds again.
void set_rate(Instance& instance, Emitter& emitter, std::optional<float> rate);
void set_emission_paused(Instance& instance, bool paused);

}  // namespace mote::sim
