#pragma once

#include <filesystem>
#include <memory>
#include <mote/diagnostic.hpp>
#include <optional>
#include <string>
#include <vector>

#include "editor/ui/painter.hpp"

namespace mote::editor::ui {

/// A key and its modifiers. Command counts as Ctrl.
struct Keys {
  int key = 0;  ///< An SDL keycode, which for a letter is the letter in lower case.
  bool ctrl = false;
  bool shift = false;

  friend bool operator==(Keys, Keys) = default;
};

/// What happened since the last frame, beyond what ImGui takes care of.
struct Frame {
  Rect area;
  float seconds = 0;
  std::optional<Keys> pressed;
  std::vector<std::filesystem::path> dropped;
  bool close = false;
};

/// A window with OpenGL and ImGui. There can be one at a time.
class Window {
 public:
  /// A `scale` of 0 takes the size of the controls from the screen. Fails where nobody could see the window.
  [[nodiscard]] static Result<Window> open(float scale);
  Window(Window&&) noexcept;
  ~Window();

  /// If nothing is `animated`, this waits a little for the user.
  [[nodiscard]] Frame begin_frame(bool animated);
  void end_frame();
  /// Whether the last frame left no drag or typing in progress, or went on to another control.
  [[nodiscard]] bool gesture_ended() const;

  [[nodiscard]] Painter& painter();
  void set_title(const std::string& title);

 private:
  struct Parts;
  explicit Window(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace mote::editor::ui
