#include "editor/ui/widgets.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <mote/numbers.hpp>

namespace mote::editor::ui {
namespace {

constexpr float kRounding = 4;

/// The ground of the control made last.
ImU32 ground(ImU32 at_rest) { return ImGui::IsItemActive() ? kPressed : ImGui::IsItemHovered() ? kHover : at_rest; }

/// Controls are placed by hand, so they must not move the place of the next strip.
class KeepCursor {
 public:
  explicit KeepCursor(Vec2 corner) { ImGui::SetCursorScreenPos(im(corner)); }
  KeepCursor(const KeepCursor&) = delete;
  KeepCursor& operator=(const KeepCursor&) = delete;
  ~KeepCursor() {
    // ImGui wants something laid out after the cursor is moved, and a spacing does not count as the last control.
    ImGui::SetCursorScreenPos({cursor_.x, cursor_.y - ImGui::GetStyle().ItemSpacing.y});
    ImGui::Spacing();
  }

 private:
  ImVec2 cursor_ = ImGui::GetCursorScreenPos();
};

void draw_number(Rect area, const NumberField& field) {
  area = inset(area, px(area.size().x < px(60) ? 4 : 7, 0));
  if (!field.prefix.empty()) draw_text(cut_left(area, width_of(field.prefix) + px(5)), field.prefix, {.color = kDim});
  if (!field.meaning.empty()) {
    draw_text(area, field.meaning);
    return;
  }
  std::string text;
  for (int digits = 6; digits >= 2 && (text.empty() || width_of(text) > area.size().x); --digits) {
    text = fmt::format("{:.{}g}", field.value, std::abs(field.value) >= 1e6 ? digits + 1 : digits);
  }
  draw_text(area, text);
  if (width_of(text) + width_of(field.unit, Font::small) + px(3) <= area.size().x) {
    draw_text(area, field.unit, {.color = kDim, .font = Font::small, .align = 1});
  }
}

}  // namespace

Panel::Panel(const char* id, const Rect& area, ImU32 color, Vec2 padding, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(im(area.min));
  ImGui::SetNextWindowSize({std::max(area.size().x, 1.f), std::max(area.size().y, 1.f)});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(padding));
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

Rect next_row(float height, float width) {
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const Vec2 size{width > 0 ? px(width) : ImGui::GetContentRegionAvail().x, px(height)};
  ImGui::Dummy(im(size));
  return {corner, corner + size};
}

Rect column(const Rect& area, std::size_t index, std::size_t count) {
  const float gap = px(4);
  const float pitch = (area.size().x + gap) / static_cast<float>(count);
  const float left = area.min.x + pitch * static_cast<float>(index);
  return {{std::round(left), area.min.y}, {std::round(left + pitch - gap), area.max.y}};
}

void paragraph(std::string_view text, ImU32 color, Font font, float indent) {
  if (text.empty()) return;
  toolkit().fonts.require(text);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(indent));
  ImGui::PushFont(toolkit().fonts.get(font));
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%.*s", static_cast<int>(text.size()), text.data());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

bool hit_area(const char* id, const Rect& area, ImGuiButtonFlags buttons) {
  const KeepCursor keep(area.min);
  return ImGui::InvisibleButton(id, {std::max(area.size().x, 1.f), std::max(area.size().y, 1.f)}, buttons);
}

bool rests_on(const Rect& area) {
  return toolkit().mouse_rested > 0.45f && !ImGui::IsAnyItemActive() && ImGui::IsWindowHovered() &&
         ImGui::IsMouseHoveringRect(im(area.min), im(area.max));
}

void tooltip(std::string_view title, std::string_view body, std::string_view footnote) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(6));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(320));
  paragraph(title, kText, body.empty() ? Font::body : Font::strong);
  paragraph(body);
  paragraph(footnote, kDim, Font::small);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

bool button(const Rect& area, const char* label, Emphasis emphasis, bool enabled) {
  ImGui::BeginDisabled(!enabled);
  const bool clicked = hit_area(label, area);
  const bool primary = emphasis == Emphasis::primary;
  if (primary) {
    fill(area, ImGui::IsItemHovered() ? rgb(0xFFB873) : kAccent, kRounding);
  } else {
    fill(area, ground(emphasis == Emphasis::quiet ? 0 : kField), kRounding);
  }
  const ImU32 ink = primary ? kChrome : emphasis == Emphasis::quiet ? kLabel : kText;
  draw_text(area, label, {.color = ink, .font = primary ? Font::strong : Font::body, .align = 0.5f});
  ImGui::EndDisabled();
  return clicked;
}

float button_width(const char* label) { return std::round(width_of(label, Font::strong)) + px(26); }

bool icon_button(const Rect& area, const IconButton& button) {
  ImGui::BeginDisabled(!button.enabled);
  const bool clicked = hit_area(button.tip, area);
  fill(area, ground(button.lit ? faded(kAccent, 0.14f) : 0), kRounding);
  draw_icon(button.icon, area.center(), button.lit ? kAccent : ImGui::IsItemHovered() ? kText : kLabel);
  ImGui::EndDisabled();
  if (rests_on(area)) tooltip(button.tip);
  return clicked;
}

bool toggle(const char* id, const Rect& area, bool on) {
  const Rect track = around({area.min.x + px(16), area.center().y}, px(16, 9));
  const bool flipped = hit_area(id, area);
  fill(track, on ? kAccent : ground(kHover), 9);
  draw_dot(track.center() + px(on ? 7 : -7, 0), 6, on ? kChrome : kLabel);
  return flipped;
}

std::optional<std::size_t> segments(const Rect& area, std::span<const std::string> labels, std::size_t selected) {
  fill(area, kField, kRounding);
  Rect rest = inset(area, px(2, 2));
  float slack = rest.size().x;
  for (const std::string& label : labels) slack -= width_of(label);
  std::optional<std::size_t> clicked;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const Rect part = cut_left(rest, width_of(labels[index]) + slack / static_cast<float>(labels.size()));
    if (hit_area(labels[index].c_str(), part)) clicked = index;
    if (index == selected) fill(part, kPressed, kRounding - 1);
    draw_text(part, labels[index],
              {.color = index == selected || ImGui::IsItemHovered() ? kText : kDim, .align = 0.5f});
  }
  return clicked;
}

bool list_row(const char* id, const Rect& area, bool selected) {
  const bool clicked = hit_area(id, area);
  fill(area, selected ? faded(kAccent, 0.16f) : ImGui::IsItemHovered() ? faded(kText, 0.06f) : 0, kRounding);
  return clicked;
}

void meter(const Rect& area, float share, ImU32 color) {
  fill(area, kHover, 2);
  Rect rest = area;
  if (share > 0) fill(cut_left(rest, area.size().x * std::min(share, 1.f)), color, 2);
}

bool begin_popup(const char* id, const Rect& anchor, bool open) {
  if (open) ImGui::OpenPopup(id);
  if (!ImGui::IsPopupOpen(id)) return false;
  // It unfolds toward the middle of the window, where there is room.
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const bool leftward = anchor.center().x > window.x / 2;
  const bool upward = anchor.center().y > window.y / 2;
  const float top = upward ? anchor.min.y - px(3) : anchor.max.y + px(3);
  ImGui::SetNextWindowPos({leftward ? anchor.max.x : anchor.min.x, top}, ImGuiCond_Always,
                          {leftward ? 1.f : 0.f, upward ? 1.f : 0.f});
  ImGui::SetNextWindowSizeConstraints({anchor.size().x, 0}, {window.x, (upward ? top : window.y - top) - px(6)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(px(6, 8)));
  const bool is_open = ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  return is_open;
}

bool begin_dropdown(const char* id, const Rect& area, std::string_view value) {
  const bool clicked = hit_area(id, area);
  fill(area, ground(kField), kRounding);
  Rect inside = inset(area, px(7, 0));
  draw_icon(Icon::down, cut_right(inside, px(12)).center(), kDim);
  draw_text(inside, value);
  return begin_popup(id, area, clicked);
}

bool option(std::string_view text, bool selected, std::string_view help) {
  const Scope scope(text);
  const float width = ImGui::GetContentRegionAvail().x;
  Rect row = next_row(kControl - 4, std::min(width_of(text) / toolkit().scale, 320.f) + 42);
  row.max.x = std::max(row.max.x, row.min.x + width);
  const Rect reach = inset(row, px(0, -2));
  const bool chosen = list_row("option", reach, false);
  if (chosen) ImGui::CloseCurrentPopup();
  if (!help.empty() && rests_on(reach)) tooltip(help);
  row = inset(row, px(6, 0));
  if (selected) draw_icon(Icon::tick, cut_right(row, px(16)).center(), kAccent);
  draw_text(row, text, {.color = selected ? kAccent : kText});
  return chosen;
}

bool text_field(const char* id, const Rect& area, std::string& text, const char* hint, ImGuiInputTextFlags flags) {
  const Scope scope{std::string_view(id)};
  const KeepCursor keep(area.min);
  ImGui::SetNextItemWidth(area.size().x);
  const bool changed = ImGui::InputTextWithHint("##text", hint, &text, flags);
  toolkit().fonts.require(text);
  if (ImGui::IsItemActive()) outline(area, kAccent, kRounding);
  return changed;
}

NumberInput number_field(const char* id, const Rect& area, const NumberField& field) {
  const Scope scope{std::string_view(id)};
  ImGuiStorage& state = *ImGui::GetStateStorage();
  const ImGuiID typing = ImGui::GetID("typing");
  const ImGuiID dragged = ImGui::GetID("dragged");
  const ImGuiID start = ImGui::GetID("start");
  const bool is_typing = state.GetBool(typing);

  // Until it is clicked, a text field lies under an area that takes the drags.
  NumberInput input;
  if (!is_typing) {
    const bool clicked = hit_area("drag", area);
    if (ImGui::IsItemActivated()) {
      state.SetFloat(start, static_cast<float>(field.value));
      state.SetBool(dragged, false);
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3))) {
      state.SetBool(dragged, true);
      input.drag = {state.GetFloat(start), ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0).x / toolkit().scale};
    }
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    fill(area, ground(kField), kRounding);
    Rect bar = inset(area, px(3, 0));
    bar = cut_bottom(bar, px(2));
    const float filled = bar.size().x * std::min(field.share, 1.f);
    if (filled >= px(2)) fill(cut_left(bar, filled), faded(kAccent, 0.5f));
    draw_number(area, field);
    if (clicked && !state.GetBool(dragged)) ImGui::SetKeyboardFocusHere();
  }

  const bool is_float = static_cast<float>(field.value) == field.value;
  std::string text = is_float ? fmt::to_string(static_cast<float>(field.value)) : fmt::to_string(field.value);
  ImGui::PushStyleColor(ImGuiCol_Text, is_typing ? kText : 0);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, is_typing ? kChrome : 0);
  if (text_field("exact", area, text, "", ImGuiInputTextFlags_AutoSelectAll)) input.typed = std::move(text);
  ImGui::PopStyleColor(2);
  state.SetBool(typing, ImGui::IsItemActive());
  return input;
}

bool adjust_number(const char* id, const Rect& area, double& value, NumberField look, Range allowed, double step) {
  look.value = value;
  const NumberInput input = number_field(id, area, look);
  std::optional<double> wanted;
  if (input.typed) wanted = parse_number(*input.typed).value_or(value);
  if (input.drag) wanted = input.drag->start + input.drag->pixels / 2 * step;
  if (wanted) value = std::clamp(std::round(*wanted / step) / (1 / step), allowed.min, allowed.max);
  return value != look.value;
}

}  // namespace mote::editor::ui
