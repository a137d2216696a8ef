#include "editor/panels/grips.hpp"

#include "editor/model/guides.hpp"
#include "editor/ui/widgets.hpp"

namespace mote::editor {
namespace {

using namespace ui;

ImU32 color_of_guide(GuideKind kind) {
  switch (kind) {
    case GuideKind::offset: return kText;
    case GuideKind::launch: return kAccent;
    case GuideKind::shape: return kBlue;
    case GuideKind::force: return kViolet;
    case GuideKind::collider: break;
  }
  return kGreen;
}

}  // namespace

Result<void> edit_on_stage(Draft& draft, const StageView& view, Vec2 origin) {
  const Affine to_screen = view.to_screen * Affine{.origin = origin};
  Guides guides = guides_of(draft.emitter(), view.pixel, draft.size() > 1 || draft.emitter().offset != Vec2{});
  for (Outline& outline : guides.outlines) {
    for (Vec2& point : outline.points) point = to_screen * point;
    // A dark edge keeps it visible over bright particles and light backdrops.
    stroke(outline.points, faded(kStage, outline.faint ? 0.2f : 0.4f), 3);
    stroke(outline.points, faded(color_of_guide(outline.kind), outline.faint ? 0.6f : 0.95f), outline.faint ? 1 : 1.4f);
  }

  Result<void> done;
  for (std::size_t index = guides.grips.size(); index-- > 0;) {
    const Grip& grip = guides.grips[index];
    const Scope scope(index);
    const Vec2 place = to_screen * grip.position;
    hit_area("grip", around(place, px(9, 9)));
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    draw_dot(place, lit ? 7.5f : 6, kStage);
    draw_dot(place, lit ? 6 : 4.5f, color_of_guide(grip.kind));
    if (!lit) continue;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    const Rect label{place + px(12, -28), place + px(24, -8) + Vec2{width_of(grip.label, Font::small), 0}};
    fill(label, faded(kChrome, 0.9f), 4);
    draw_text(label, grip.label, {.font = Font::small, .align = 0.5f});
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(2))) continue;
    EmitterDef changed = draft.emitter();
    grip.drag(changed, view.to_world * vec(ImGui::GetMousePos()) - origin);
    done = draft.change(grip.label, std::move(changed));
  }
  return done;
}

}  // namespace mote::editor
