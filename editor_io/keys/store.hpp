/// From a definition to a key tree: the reverse of reading, which touches only what would otherwise read differently.
#pragma once

#include <cstdint>
#include <mote/parameters.hpp>

#include "formats/format.hpp"

namespace mote::io {

enum class Coverage : std::uint8_t {
  changes,
  complete,  ///< Also adds every key that cocos2d-x needs, and respells what only we would understand.
};

/// `before` is what the tree says now; it tells which entry of a list has become which. `wanted` must be valid.
[[nodiscard]] Result<void> store_definition(Node& root, Format format, EffectDef before, EffectDef wanted,
                                            Coverage coverage);

/// Makes `moteVersion` the least that the tree's keys need, so that older builds read every file that they can. A tree
/// without one gets it once it gains a key of our own, or holds one that is newer than version 1.
void stamp_version(Node& root);

[[nodiscard]] Result<void> check_text(std::string_view key, const Value& value);

}  // namespace mote::io
