/// From a key tree to a definition, through the table of parameters.
#pragma once

#include <mote/effect.hpp>
#include <mote/parameters.hpp>

#include "formats/format.hpp"
#include "keys/findings.hpp"

namespace mote::io {

/// Refuses a sprite sheet or any other file that is no effect, and a version of the format that is newer than ours.
[[nodiscard]] Result<void> recognise(const Node& root);

/// Y-up, and without pictures. Whatever has an error keeps its default.
[[nodiscard]] EffectDef read_definition(const ParsedFile& file, const Limits& limits, Findings& findings);

/// The dict of an emitter that `read_definition` has given.
template <class Root>
[[nodiscard]] Root& emitter_dict(Root& root, std::size_t emitter) {
  return emitter == 0 ? root : root.find(kExtraEmittersKey)->children[emitter - 1];
}

}  // namespace mote::io
