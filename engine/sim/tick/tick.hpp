/// Running an effect's ticks.
#pragma once

#include "sim/storage/order.hpp"
#include "sim/tick/context.hpp"

namespace mote::sim {

/// The time that an update covers, in ticks of the world's clock.
struct Elapsed {
  double simulated;
  double real;  ///< More, if the update had to drop some.
};

/// Advances each effect of a batch, notes its particle count, and lists it if it finishes.
void advance(Instances& instances, Order::Batch batch, Elapsed elapsed, const TickContext& context);

/// Plays an effect on where it stands, for some ticks of its own clock, and lists no events.
void run_unseen(Instance& instance, double ticks, const TickContext& context);

/// Emits at the clock's time.
void burst(Emitter& emitter, const Tick& tick, std::uint32_t count);

}  // namespace mote::sim
