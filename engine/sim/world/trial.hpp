#pragma once

#include "sim/storage/instance.hpp"

namespace mote::sim {

/// How far an instance's particles go. The bounds that follow from a definition are often several times too wide, so
/// they are narrowed by a trial run, which is made once for each Effect and depends on nothing but that.
[[nodiscard]] const Reach& tried_reach_of(const Instance& instance);

}  // namespace mote::sim
