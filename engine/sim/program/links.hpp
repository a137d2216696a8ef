/// How an effect's emitters are told apart, and which trigger which.
#pragma once

#include "sim/program/program.hpp"

namespace mote::sim {

/// Fills in each emitter's identity and links, and the order of their ticks. The definition is valid.
void link_emitters(Program& program);

/// A hash of every number, choice and flag in a definition. It is the same on every platform.
[[nodiscard]] std::uint64_t hash_of(const EmitterDef& emitter);

}  // namespace mote::sim
