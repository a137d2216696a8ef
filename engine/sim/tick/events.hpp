/// Telling the game and sub-emitters what has happened to particles.
#pragma once

#include "sim/tick/context.hpp"

namespace mote::sim {

/// Of the living among these slots.
void announce_births(const Emitter& emitter, const Tick& tick, Slots slots);
/// `slots` are in rising order.
void announce_deaths(const Emitter& emitter, const Tick& tick, std::span<const std::uint32_t> slots);
/// A fatal hit is a death too.
void announce_hits(const Emitter& emitter, const Tick& tick, std::span<const Hit> hits);

}  // namespace mote::sim
