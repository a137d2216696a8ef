/// Things that the user can ask for, from a menu or with a shortcut.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "editor/ui/window.hpp"

namespace mote::editor::ui {

struct Command {
  std::string label{};  ///< Empty for a line between the commands of a menu.
  Keys keys{};
  std::function<void()> run{};
  bool enabled = true;
  bool ticked = false;
  bool while_typing = false;  ///< Its shortcut is not one that a text field needs.
};

/// Such as "Ctrl+Shift+S".
[[nodiscard]] std::string name_of(Keys keys);

/// Runs the command whose shortcut was pressed in this frame, unless a popup or a control has the keyboard.
void run_shortcut(const Frame& frame, std::span<const Command> commands);

/// Within a menu bar.
void menu(const char* title, std::span<const Command> commands);

}  // namespace mote::editor::ui
