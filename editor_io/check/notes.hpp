/// The notes of a check. Their keys are paths; they have no file or line yet.
#pragma once

#include <filesystem>
#include <mote/definition.hpp>
#include <span>

#include "formats/format.hpp"
#include "keys/findings.hpp"
#include "pictures/loader.hpp"

namespace mote::io {

/// Whether it is a sub-emitter, which emits only when triggered.
[[nodiscard]] bool is_triggered(const EffectDef& effect, const EmitterDef& emitter);

/// Why an emitter would show nothing, and settings that do nothing.
void note_idle_settings(const EffectDef& definition, Findings& findings);
/// Whether that holds for every emitter.
[[nodiscard]] bool shows_nothing(const EffectDef& definition);

/// Bursts and sub-emitter counts that are sure to find too little room.
void note_small_pools(const EffectDef& definition, Findings& findings);

/// Blends under which the empty part of a picture shows.
void note_solid_squares(const EffectDef& definition, Findings& findings);

/// What cocos2d-x would play differently: for what the effect is, and for how a plist says it.
void note_cocos_differences(const EffectDef& definition, Findings& findings);
void note_cocos_misreadings(const Node& root, const EmitterDef& first, Findings& findings);
/// What cocos2d-x could not load: the file at `path` for its format, or its texture for where that lies.
void note_cocos_access(const ParsedFile& file, const std::filesystem::path& path, std::span<const Picture> pictures,
                       Findings& findings);

}  // namespace mote::io
