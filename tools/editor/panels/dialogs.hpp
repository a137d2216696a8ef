/// Questions that hold up the rest of the window.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editor/ui/commands.hpp"
#include "export/export.hpp"

namespace mote::editor {

struct Dialog {
  std::string title;
  float width = 440;
  /// Fills the dialog from the top, and says whether it is over.
  std::function<bool(const ui::Frame&)> body;
};

/// Draws the dialog if there is one, and resets it when it is over. Call it in every frame.
void draw_dialog(std::optional<Dialog>& dialog, const ui::Frame& frame);

/// A strip of buttons, and the one that was chosen. Escape chooses the first, and Enter the last.
std::optional<std::size_t> dialog_buttons(const ui::Frame& frame, std::span<const char* const> labels,
                                          Rect* rest = nullptr);

struct Answer {
  const char* label;
  std::function<void()> run{};
};
[[nodiscard]] Dialog question(std::string title, std::string text, std::vector<Answer> answers);

struct FileRequest {
  std::string title;
  std::filesystem::path folder;
  std::vector<std::string> extensions;  ///< With their dots, in lower case. A new name without one gets the first.
  std::string new_name{};               ///< Empty to choose a file that exists.
  std::function<void(Rect)> extra{};    ///< Further controls, beside the buttons.
  std::function<void(const std::filesystem::path&)> done;
};
[[nodiscard]] Dialog file_browser(FileRequest request);

/// `moment` is the time for a still.
[[nodiscard]] Dialog export_settings(float moment,
                                     std::function<void(const tools::ExportOptions&, const char* extension)> done);

/// What the mouse does, and the commands that have shortcuts.
[[nodiscard]] Dialog shortcut_sheet(std::span<const ui::Command> commands);

}  // namespace mote::editor
