#include "editor/ui/theme.hpp"

#include <initializer_list>

namespace mote::editor::ui {

void apply_theme() {
  ImGuiStyle& style = ImGui::GetStyle();
  style = ImGuiStyle();
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 5};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {4, 4};
  style.WindowMinSize = {1, 1};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = 4;
  style.PopupRounding = 7;
  style.ScrollbarSize = 10;
  style.DisabledAlpha = 0.4f;
  style.ScaleAllSizes(toolkit().scale);

  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  };
  paint(kText, {ImGuiCol_Text});
  paint(kDim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(kPanel, {ImGuiCol_WindowBg});
  paint(kRaised, {ImGuiCol_PopupBg});
  paint(kField, {ImGuiCol_FrameBg, ImGuiCol_Button});
  paint(kHover, {ImGuiCol_Separator, ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_Header,
                 ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
  paint(kPressed, {ImGuiCol_Border, ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive,
                   ImGuiCol_ScrollbarGrabHovered});
  paint(kAccent, {ImGuiCol_CheckMark});
  paint(faded(kAccent, 0.35f), {ImGuiCol_TextSelectedBg});
  paint(faded(kStage, 0.6f), {ImGuiCol_ModalWindowDimBg});
  paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_MenuBarBg, ImGuiCol_NavHighlight});
}

}  // namespace mote::editor::ui
