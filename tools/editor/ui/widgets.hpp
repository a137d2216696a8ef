/// The controls. Each stands in a given area, so that a panel is laid out by cutting up rectangles.
/// An `id` is ours, and tells controls apart. All other text may be anybody's: ImGui never reads it as a label or
/// format.
#pragma once

#include <cstdint>
#include <mote/parameters.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "editor/ui/drawing.hpp"

namespace mote::editor::ui {

/// The height of a control, before scaling.
inline constexpr float kControl = 26;

/// A fixed part of the window, for as long as this lives.
class Panel {
 public:
  Panel(const char* id, const Rect& area, ImU32 color, Vec2 padding = {}, ImGuiWindowFlags flags = kFixed);
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel() { ImGui::End(); }

  static constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  static constexpr ImGuiWindowFlags kScrolling = ImGuiWindowFlags_AlwaysVerticalScrollbar;
};

/// Tells apart the controls made while it lives.
class Scope {
 public:
  explicit Scope(std::string_view id) { ImGui::PushID(id.data(), id.data() + id.size()); }
  explicit Scope(std::size_t id) { ImGui::PushID(static_cast<int>(id)); }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() { ImGui::PopID(); }
};

/// Takes the next strip of a panel or popup that fills from the top. A `width` of 0 is all there is.
Rect next_row(float height = kControl, float width = 0);
/// Part `index` of `count` equal parts side by side.
[[nodiscard]] Rect column(const Rect& area, std::size_t index, std::size_t count);
/// Wrapped text, as the next strip.
void paragraph(std::string_view text, ImU32 color = kLabel, Font font = Font::body, float indent = 0);

/// An unseen control, for drawing one's own. Says whether it was clicked. Where two overlap, the first one wins.
bool hit_area(const char* id, const Rect& area, ImGuiButtonFlags buttons = ImGuiButtonFlags_None);
/// Whether the mouse has come to rest on `area`.
[[nodiscard]] bool rests_on(const Rect& area);
void tooltip(std::string_view title, std::string_view body = {}, std::string_view footnote = {});

enum class Emphasis : std::uint8_t { quiet, normal, primary };
bool button(const Rect& area, const char* label, Emphasis emphasis = Emphasis::normal, bool enabled = true);
[[nodiscard]] float button_width(const char* label);

struct IconButton {
  Icon icon;
  const char* tip;  ///< Also its id.
  bool lit = false;
  bool enabled = true;
};
bool icon_button(const Rect& area, const IconButton& button);
/// Says whether it was flipped.
bool toggle(const char* id, const Rect& area, bool on);
/// Gives the choice that was clicked.
std::optional<std::size_t> segments(const Rect& area, std::span<const std::string> labels, std::size_t selected);
/// A row of a list, lit when hovered or selected.
bool list_row(const char* id, const Rect& area, bool selected);
/// A bar that is filled to `share`.
void meter(const Rect& area, float share, ImU32 color);

/// Opens a popup beneath `anchor` when `open` is true. While this returns true, fill it and call ImGui::EndPopup.
bool begin_popup(const char* id, const Rect& anchor, bool open);
/// A button that shows `value`, and its popup as above.
bool begin_dropdown(const char* id, const Rect& area, std::string_view value);
/// A line of a popup. Choosing it closes the popup.
bool option(std::string_view text, bool selected = false, std::string_view help = {});

/// Says whether `text` was changed.
bool text_field(const char* id, const Rect& area, std::string& text, const char* hint = "",
                ImGuiInputTextFlags flags = ImGuiInputTextFlags_None);

struct NumberField {
  double value = 0;
  std::string_view prefix{};
  std::string_view unit{};
  std::string_view meaning{};  ///< Shown in place of the value.
  float share = 0;             ///< Of its usual range.
};
/// What was done to a number field in this frame.
struct NumberInput {
  struct Drag {
    double start;
    double pixels;
  };
  std::optional<Drag> drag;
  std::optional<std::string> typed;  ///< The whole text, after each keystroke.
};
/// Drag it to change it; click it, or reach it with Tab, to type.
NumberInput number_field(const char* id, const Rect& area, const NumberField& field);
/// A number field for a value that is no parameter, and moves in `step`s. Says whether it changed.
bool adjust_number(const char* id, const Rect& area, double& value, NumberField look, Range allowed, double step);

}  // namespace mote::editor::ui
