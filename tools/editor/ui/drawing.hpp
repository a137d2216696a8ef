/// Shapes, text and icons at given places of the present window. Text is always drawn as it is written.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "editor/ui/theme.hpp"

namespace mote::editor::ui {

// Laying out: each takes a strip off one side of `area`, and returns the strip.
Rect cut_left(Rect& area, float width);
Rect cut_right(Rect& area, float width);
Rect cut_top(Rect& area, float height);
Rect cut_bottom(Rect& area, float height);
[[nodiscard]] inline Rect inset(const Rect& area, Vec2 by) { return {area.min + by, area.max - by}; }
[[nodiscard]] inline Rect around(Vec2 center, Vec2 half) { return {center - half, center + half}; }

// Rounding, thickness, radius and side are before scaling.
void fill(const Rect& area, ImU32 color, float rounding = 0);
void outline(const Rect& area, ImU32 color, float rounding = 0, float thickness = 1);
void draw_dot(Vec2 center, float radius, ImU32 color);
void stroke(std::span<const Vec2> points, ImU32 color, float thickness);
/// Grey squares, against which to see transparency.
void checker(const Rect& area, float side);
[[nodiscard]] ImU32 packed(Color color);

struct TextStyle {
  ImU32 color = kText;
  Font font = Font::body;
  float align = 0;  ///< 0 is left, and 1 right.
};
/// One line, in the middle of `area` from top to bottom. It ends in … if it does not fit.
void draw_text(const Rect& area, std::string_view text, const TextStyle& style = {});
[[nodiscard]] float width_of(std::string_view text, Font font = Font::body);

// clang-format off
enum class Icon : std::uint8_t {
  play, pause, step_back, step_on, restart, loop, lock, unlock, plus, cross, copy, bin, up, down, right, branch,
  eye, eye_shut, solo, folder, file, picture, undo, redo, fit, orbit, guides, search, tick, alert, info,
};
// clang-format on
void draw_icon(Icon icon, Vec2 center, ImU32 color);

}  // namespace mote::editor::ui
