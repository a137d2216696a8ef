#pragma once

#include "editor/model/draft.hpp"
#include "editor/stage/stage.hpp"

namespace mote::editor {

/// Draws the selected emitter's guides on the stage, around `origin`, and lets the mouse drag their grips.
[[nodiscard]] Result<void> edit_on_stage(Draft& draft, const StageView& view, Vec2 origin);

}  // namespace mote::editor
