#include "editor/ui/commands.hpp"

#include <SDL.h>

#include "editor/ui/theme.hpp"

namespace mote::editor::ui {

std::string name_of(Keys keys) {
  if (keys.key == 0) return "";
  return std::string(keys.ctrl ? "Ctrl+" : "") + (keys.shift ? "Shift+" : "") + SDL_GetKeyName(keys.key);
}

void run_shortcut(const Frame& frame, std::span<const Command> commands) {
  const bool busy = ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  for (const Command& command : commands) {
    if (command.keys == frame.pressed && command.run && command.enabled && (!busy || command.while_typing)) {
      command.run();
    }
  }
}

void menu(const char* title, std::span<const Command> commands) {
  if (!ImGui::BeginMenu(title)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(px(18, 9)));
  for (const Command& command : commands) {
    if (command.label.empty()) {
      ImGui::Separator();
    } else if (ImGui::MenuItem(command.label.c_str(), name_of(command.keys).c_str(), command.ticked, command.enabled)) {
      command.run();
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndMenu();
}

}  // namespace mote::editor::ui
