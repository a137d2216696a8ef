/// What new things start as. A file's defaults are mostly zeros, which show nothing; these can be seen at once.
#pragma once

#include <mote/definition.hpp>

namespace mote::editor {

[[nodiscard]] EmitterDef starter_emitter();
/// A puff of sparks, and the link by which each dying particle triggers it.
[[nodiscard]] EmitterDef starter_sub_emitter();
[[nodiscard]] SubEmitter starter_link();
[[nodiscard]] Force starter_force(ForceType type);
[[nodiscard]] Collider starter_collider(ColliderType type);

/// Completes a choice just made in `emitter`: a polygon gets corners, an orbit a radius, a trail a taper and
/// a force of another type that type's strength.
void complete_choices(const EmitterDef& before, EmitterDef& emitter);

}  // namespace mote::editor
