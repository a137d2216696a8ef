#pragma once

#include <mote/effect.hpp>

namespace mote::sim {

/// An Effect's compiled form.
struct Program {
  EffectDef definition;
};

}  // namespace mote::sim
