/// The notes of a check. Their keys are paths; they have no file or line yet.
#pragma once

#include <mote/definition.hpp>

#include "formats/format.hpp"
#include "keys/findings.hpp"

namespace mote::io {

/// Why an emitter would show nothing, and settings that do nothing.
void note_idle_settings(const EffectDef& definition, Findings& findings);

/// Blends under which the empty part of a picture shows.
void note_solid_squares(const EffectDef& definition, Findings& findings);

/// What cocos2d-x would play differently: for what the effect is, and for how a plist says it.
void note_cocos_differences(const EffectDef& definition, Findings& findings);
void note_cocos_misreadings(const Node& root, const EmitterDef& first, Findings& findings);

}  // namespace mote::io
