/// Explaining effects: what is wrong, what would not show, and what cocos2d-x would play differently.
#pragma once

#include <filesystem>
#include <mote/load.hpp>
#include <vector>

namespace mote {

/// Everything there is to say about a file. It loads if, and only if, none of these is an error.
[[nodiscard]] std::vector<Diagnostic> check_file(const std::filesystem::path& path, const LoadOptions& options = {});

/// What can be said of a definition alone, so without paths or lines. Cheap enough for every edit.
/// What cocos2d-x would ignore or play differently has Problem::differs_in_cocos.
[[nodiscard]] std::vector<Diagnostic> check_definition(const EffectDef& definition, const Limits& limits = {});

}  // namespace mote
