/// Colours, sizes and the state that every widget shares.
#pragma once

#include <imgui.h>

#include <cmath>
#include <cstdint>
#include <mote/diagnostic.hpp>
#include <mote/geometry.hpp>

#include "editor/ui/fonts.hpp"

namespace mote::editor::ui {

constexpr ImU32 rgb(std::uint32_t hex) { return IM_COL32(hex >> 16U, (hex >> 8U) & 0xFFU, hex & 0xFFU, 0xFFU); }
constexpr ImU32 faded(ImU32 color, float alpha) {
  return (color & ~IM_COL32_A_MASK) | (static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT);
}

inline constexpr ImU32 kStage = rgb(0x0B0C0F);
inline constexpr ImU32 kChrome = rgb(0x15161A);
inline constexpr ImU32 kPanel = rgb(0x1C1E23);
inline constexpr ImU32 kRaised = rgb(0x23262C);
inline constexpr ImU32 kField = rgb(0x2B2E36);
inline constexpr ImU32 kHover = rgb(0x373B45);
inline constexpr ImU32 kPressed = rgb(0x454A56);
inline constexpr ImU32 kLine = rgb(0x2C2F37);
inline constexpr ImU32 kText = rgb(0xE8EAEE);
inline constexpr ImU32 kLabel = rgb(0xB0B5C0);
inline constexpr ImU32 kDim = rgb(0x838997);
inline constexpr ImU32 kAccent = rgb(0xFFA24D);
inline constexpr ImU32 kError = rgb(0xFF6B6B);
inline constexpr ImU32 kWarning = rgb(0xF2C94C);
inline constexpr ImU32 kBlue = rgb(0x6CB4FF);
inline constexpr ImU32 kGreen = rgb(0x62D6A0);
inline constexpr ImU32 kViolet = rgb(0xC499FF);

constexpr ImU32 ink_for(Severity severity) {
  return severity == Severity::error ? kError : severity == Severity::warning ? kWarning : kBlue;
}

/// The window keeps it in ImGui's context, where widgets find it.
struct Toolkit {
  Fonts fonts;
  float scale = 1;
  float mouse_rested = 0;  ///< Seconds since it last moved.
};

inline Toolkit& toolkit() { return *static_cast<Toolkit*>(ImGui::GetIO().UserData); }

/// From the pixels of an ordinary screen to whole ones of this window.
inline float px(float length) { return std::round(length * toolkit().scale); }
inline Vec2 px(float x, float y) { return {px(x), px(y)}; }

inline ImVec2 im(Vec2 v) { return {v.x, v.y}; }
inline Vec2 vec(ImVec2 v) { return {v.x, v.y}; }

/// Sets ImGui's style for the toolkit's scale.
void apply_theme();

}  // namespace mote::editor::ui
