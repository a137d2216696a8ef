#include "editor/ui/drawing.hpp"

#include <algorithm>
#include <cfloat>
#include <initializer_list>
#include <string>
#include <vector>

#include "editor/model/plane.hpp"

namespace mote::editor::ui {
namespace {

/// Draws on a grid of 16 by 16 around a centre, y down.
class IconPen {
 public:
  IconPen(Vec2 center, ImU32 color) : center_(center), color_(color) {}

  const IconPen& line(std::initializer_list<Vec2> points) const {
    for (const Vec2 point : points) list_.PathLineTo(at(point));
    const bool closed = *points.begin() == *(points.end() - 1);
    if (closed) list_._Path.pop_back();
    list_.PathStroke(color_, closed ? ImDrawFlags_Closed : ImDrawFlags_None, thickness_);
    return *this;
  }
  /// Convex, and clockwise.
  const IconPen& solid(std::initializer_list<Vec2> points) const {
    for (const Vec2 point : points) list_.PathLineTo(at(point));
    list_.PathFillConvex(color_);
    return *this;
  }
  const IconPen& box(Vec2 min, Vec2 max) const { return line({min, {max.x, min.y}, max, {min.x, max.y}, min}); }
  const IconPen& bar(Vec2 min, Vec2 max) const { return solid({min, {max.x, min.y}, max, {min.x, max.y}}); }
  const IconPen& arc(Vec2 middle, float radius, float from = 0, float to = 360) const {
    list_.PathArcTo(at(middle), radius * scale_, from * kDegree, to * kDegree, 24);
    list_.PathStroke(color_, ImDrawFlags_None, thickness_);
    return *this;
  }
  const IconPen& dot(Vec2 middle, float radius) const {
    list_.AddCircleFilled(at(middle), radius * scale_, color_, 16);
    return *this;
  }

 private:
  [[nodiscard]] ImVec2 at(Vec2 point) const { return im(center_ + point * scale_); }

  ImDrawList& list_ = *ImGui::GetWindowDrawList();
  float scale_ = toolkit().scale;
  float thickness_ = 1.4f * scale_;
  Vec2 center_;
  ImU32 color_;
};

const IconPen& draw_icon_with(const IconPen& pen, Icon icon) {
  // clang-format off
  switch (icon) {
    case Icon::play: return pen.solid({{-4, -6}, {6, 0}, {-4, 6}});
    case Icon::pause: return pen.bar({-5, -6}, {-1, 6}).bar({1, -6}, {5, 6});
    case Icon::step_back: return pen.solid({{1, -5}, {1, 5}, {-6, 0}}).bar({3, -5}, {5, 5});
    case Icon::step_on: return pen.solid({{-1, -5}, {6, 0}, {-1, 5}}).bar({-5, -5}, {-3, 5});
    case Icon::restart: return pen.arc({0, 0}, 5.5f, -150, 160).line({{-5.5f, -6.5f}, {-5.5f, -2}, {-1, -2}});
    case Icon::loop: return pen.line({{-6, 1}, {-6, -3}, {5, -3}}).line({{3, -6}, {6, -3}, {3, 0}}).line({{6, 1}, {6, 4}, {-5, 4}}).line({{-2, 1}, {-5, 4}, {-2, 7}});
    case Icon::lock: return pen.bar({-5, -1}, {5, 6}).arc({0, -3}, 3, 150, 390);
    case Icon::unlock: return pen.box({-4.5f, -0.5f}, {4.5f, 5.5f}).arc({0, -4}, 3, 130, 340);
    case Icon::plus: return pen.line({{-5, 0}, {5, 0}}).line({{0, -5}, {0, 5}});
    case Icon::cross: return pen.line({{-4, -4}, {4, 4}}).line({{4, -4}, {-4, 4}});
    case Icon::copy: return pen.box({-2.5f, -2.5f}, {5.5f, 5.5f}).line({{-5.5f, 3}, {-5.5f, -5.5f}, {3, -5.5f}});
    case Icon::bin: return pen.line({{-6, -3.5f}, {6, -3.5f}}).line({{-4.5f, -3.5f}, {-3.5f, 5.5f}, {3.5f, 5.5f}, {4.5f, -3.5f}}).line({{-2, -6}, {2, -6}});
    case Icon::up: return pen.line({{-4, 2}, {0, -2}, {4, 2}});
    case Icon::down: return pen.line({{-4, -2}, {0, 2}, {4, -2}});
    case Icon::right: return pen.line({{-2, -4}, {2, 0}, {-2, 4}});
    case Icon::branch: return pen.line({{-4.5f, -6}, {-4.5f, 1.5f}, {5, 1.5f}}).line({{2, -1.5f}, {5, 1.5f}, {2, 4.5f}});
    case Icon::eye: return pen.arc({0, 3.5f}, 8, 206, 334).arc({0, -3.5f}, 8, 26, 154).dot({0, 0}, 2.2f);
    case Icon::eye_shut: return pen.arc({0, 3.5f}, 8, 206, 334).arc({0, -3.5f}, 8, 26, 154).line({{-6, 6}, {6, -6}});
    case Icon::solo: return pen.arc({0, 0}, 5.5f).dot({0, 0}, 2.4f);
    case Icon::folder: return pen.line({{-6.5f, -4.5f}, {-2, -4.5f}, {0, -2.5f}, {6.5f, -2.5f}, {6.5f, 5.5f}, {-6.5f, 5.5f}, {-6.5f, -4.5f}});
    case Icon::file: return pen.line({{-4.5f, -6.5f}, {1, -6.5f}, {4.5f, -3}, {4.5f, 6.5f}, {-4.5f, 6.5f}, {-4.5f, -6.5f}});
    case Icon::picture: return pen.box({-6.5f, -5.5f}, {6.5f, 5.5f}).line({{-6, 4}, {-2, 0}, {1, 3}, {3, 1}, {6, 4}}).dot({2.5f, -2}, 1.3f);
    case Icon::undo: return pen.line({{-2.5f, -6}, {-6, -2.5f}, {-2.5f, 1}}).line({{-6, -2.5f}, {2, -2.5f}}).arc({2, 1.5f}, 4, -90, 90).line({{2, 5.5f}, {-2, 5.5f}});
    case Icon::redo: return pen.line({{2.5f, -6}, {6, -2.5f}, {2.5f, 1}}).line({{6, -2.5f}, {-2, -2.5f}}).arc({-2, 1.5f}, 4, 90, 270).line({{-2, 5.5f}, {2, 5.5f}});
    case Icon::fit: return pen.line({{-5.5f, -2}, {-5.5f, -5.5f}, {-2, -5.5f}}).line({{2, -5.5f}, {5.5f, -5.5f}, {5.5f, -2}}).line({{5.5f, 2}, {5.5f, 5.5f}, {2, 5.5f}}).line({{-2, 5.5f}, {-5.5f, 5.5f}, {-5.5f, 2}});
    case Icon::orbit: return pen.arc({0, 0}, 5.5f, -10, 280).dot({3.9f, -3.9f}, 2.2f).dot({0, 0}, 1.2f);
    case Icon::guides: return pen.line({{-3, 3}, {3, -3}}).arc({-4.3f, 4.3f}, 2).dot({4, -4}, 2.6f);
    case Icon::search: return pen.arc({-1, -1}, 4.2f).line({{2, 2}, {5.5f, 5.5f}});
    case Icon::tick: return pen.line({{-4.5f, 0}, {-1.5f, 3}, {4.5f, -3.5f}});
    case Icon::alert: return pen.line({{0, -6}, {6.5f, 5.5f}, {-6.5f, 5.5f}, {0, -6}}).line({{0, -1.5f}, {0, 1.5f}}).dot({0, 3.4f}, 0.8f);
    case Icon::info: break;
  }
  return pen.arc({0, 0}, 6).line({{0, -0.5f}, {0, 3.5f}}).dot({0, -2.7f}, 0.9f);
  // clang-format on
}

}  // namespace

Rect cut_left(Rect& area, float width) {
  const Rect strip{area.min, {area.min.x + width, area.max.y}};
  area.min.x = strip.max.x;
  return strip;
}

Rect cut_right(Rect& area, float width) {
  area.max.x -= width;
  return {{area.max.x, area.min.y}, area.max + Vec2{width, 0}};
}

Rect cut_top(Rect& area, float height) {
  const Rect strip{area.min, {area.max.x, area.min.y + height}};
  area.min.y = strip.max.y;
  return strip;
}

Rect cut_bottom(Rect& area, float height) {
  area.max.y -= height;
  return {{area.min.x, area.max.y}, area.max + Vec2{0, height}};
}

void fill(const Rect& area, ImU32 color, float rounding) {
  ImGui::GetWindowDrawList()->AddRectFilled(im(area.min), im(area.max), ImGui::GetColorU32(color), px(rounding));
}

void outline(const Rect& area, ImU32 color, float rounding, float thickness) {
  ImGui::GetWindowDrawList()->AddRect(im(area.min), im(area.max), color, px(rounding), 0, px(thickness));
}

void draw_dot(Vec2 center, float radius, ImU32 color) {
  ImGui::GetWindowDrawList()->AddCircleFilled(im(center), radius * toolkit().scale, color, 20);
}

void stroke(std::span<const Vec2> points, ImU32 color, float thickness) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const Vec2 point : points) list.PathLineTo(im(point));
  list.PathStroke(color, ImDrawFlags_None, thickness * toolkit().scale);
}

void checker(const Rect& area, float side) {
  fill(area, rgb(0x3A3D45));
  const Vec2 cells = area.size() * (1 / px(side));
  for (int row = 0; static_cast<float>(row) < cells.y; ++row) {
    for (int column = row % 2; static_cast<float>(column) < cells.x; column += 2) {
      const Vec2 corner = area.min + Vec2{static_cast<float>(column), static_cast<float>(row)} * px(side);
      fill({corner, {std::min(corner.x + px(side), area.max.x), std::min(corner.y + px(side), area.max.y)}},
           rgb(0x555963));
    }
  }
}

ImU32 packed(Color color) { return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a}); }

void draw_text(const Rect& area, std::string_view text, const TextStyle& style) {
  std::string shown(text.substr(0, text.find('\n')));
  toolkit().fonts.require(shown);
  ImGui::PushFont(toolkit().fonts.get(style.font));
  if (ImGui::CalcTextSize(shown.c_str()).x > area.size().x + 1) {
    const char* end = nullptr;
    const float room = area.size().x - ImGui::CalcTextSize("…").x;
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(room, 0.f), 0, shown.c_str(), nullptr, &end);
    shown.resize(static_cast<std::size_t>(end - shown.c_str()));
    shown += "…";
  }
  const Vec2 slack = area.size() - vec(ImGui::CalcTextSize(shown.c_str()));
  const ImVec2 corner{std::floor(area.min.x + slack.x * style.align), std::floor(area.min.y + slack.y / 2)};
  ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(style.color), shown.c_str());
  ImGui::PopFont();
}

float width_of(std::string_view text, Font font) {
  ImGui::PushFont(toolkit().fonts.get(font));
  const float width = text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
  ImGui::PopFont();
  return width;
}

void draw_icon(Icon icon, Vec2 center, ImU32 color) {
  draw_icon_with({{std::round(center.x), std::round(center.y)}, ImGui::GetColorU32(color)}, icon);
}

}  // namespace mote::editor::ui
