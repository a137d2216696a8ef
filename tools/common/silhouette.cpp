#include "common/silhouette.hpp"

#include <algorithm>
#include <cmath>
#include <mote/drawing.hpp>
#include <numbers>

namespace mote::tools {
namespace {

constexpr int kMostCells = 64;  // Along each side of a frame.
constexpr int kDirections = 16;
constexpr float kLeastChange = 1.0f / 32;  // Of a pixel. Anything fainter may be cropped.

/// A frame's texels along one axis, in cells of equal length but for the last.
struct Cells {
  /// `from` and `to` are shares of the texture's `texels`.
  Cells(float from, float to, int texels)
      : first(std::min(static_cast<int>(std::lround(from * static_cast<float>(texels))), texels - 1)),
        length(std::max(static_cast<int>(std::lround(to * static_cast<float>(texels))) - first, 1)) {}

  /// The texel at which a cell starts, or for `count` the frame's end.
  [[nodiscard]] int start(int cell) const { return first + std::min(cell * step, length); }
  /// The same from -0.5 to 0.5.
  [[nodiscard]] float place(int cell) const {
    return static_cast<float>(start(cell) - first) / static_cast<float>(length) - 0.5f;
  }

  int first;
  int length;
  int step = (length + kMostCells - 1) / kMostCells;
  int count = (length + step - 1) / step;
};

/// The greatest of each channel in a cell, so that no thin line is missed.
Color strongest_in(const Texture& texture, const Cells& across, int column, const Cells& down, int row) {
  std::array<std::uint8_t, 4> most{};
  for (int y = down.start(row); y < down.start(row + 1); ++y) {
    const std::uint8_t* line = texture.pixels().data() + std::ptrdiff_t{4} * y * texture.width();
    for (int x = across.start(column); x < across.start(column + 1); ++x) {
      const std::uint8_t* texel = line + std::ptrdiff_t{4} * x;
      for (std::size_t channel = 0; channel < 4; ++channel) most[channel] = std::max(most[channel], texel[channel]);
    }
  }
  const auto unit = [&](std::size_t channel) { return static_cast<float>(most[channel]) / 255; };
  return {unit(0), unit(1), unit(2), unit(3)};
}

/// The most that a texel can change a pixel, from 0 to 1.
float change_by(const Material& material, Color texel) {
  constexpr Color kBlack{0, 0, 0, 1};
  constexpr Color kWhite{};
  const Color lit = blend_pixel(material, kWhite, texel, kBlack);
  const Color shaded = blend_pixel(material, kBlack, texel, kWhite);
  return std::max({lit.r, lit.g, lit.b, 1 - shaded.r, 1 - shaded.g, 1 - shaded.b});
}

/// The farthest of some points in each direction.
std::vector<Vec2> outermost(const std::vector<Vec2>& points) {
  std::vector<Vec2> farthest;
  for (int step = 0; step < kDirections && !points.empty(); ++step) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / kDirections;
    const Vec2 toward{std::cos(angle), std::sin(angle)};
    farthest.push_back(
        std::ranges::max(points, {}, [&](Vec2 point) { return point.x * toward.x + point.y * toward.y; }));
  }
  return farthest;
}

}  // namespace

Silhouette::Silhouette(const Material& material, int frame) {
  const Texture& texture = *material.texture;
  if (texture.host() != nullptr) {
    levels_.fill({{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}});
    return;
  }
  const Rect area = material.frame(frame);
  const Cells across(area.min.x, area.max.x, texture.width());
  const Cells down(area.min.y, area.max.y, texture.height());

  std::vector<float> changes;
  for (int row = 0; row < down.count; ++row) {
    changes.clear();
    for (int column = 0; column < across.count; ++column) {
      changes.push_back(change_by(material, strongest_in(texture, across, column, down, row)));
    }
    for (int level = 0; std::vector<Vec2> & points : levels_) {
      const auto shows = [least = std::ldexp(1.0f, -level++)](float change) { return change >= least; };
      const auto first = std::ranges::find_if(changes, shows);
      if (first == changes.end()) continue;
      for (const auto edge : {first, std::find_if(changes.rbegin(), changes.rend(), shows).base()}) {
        const float x = across.place(static_cast<int>(edge - changes.begin()));
        points.insert(points.end(), {{x, -down.place(row)}, {x, -down.place(row + 1)}});
      }
    }
  }
  for (std::vector<Vec2>& points : levels_) points = outermost(points);
}

std::span<const Vec2> Silhouette::points(float strength) const {
  const auto brightest = std::ranges::find_if_not(levels_, &std::vector<Vec2>::empty) - levels_.begin();
  // However faint a particle is, the body of its picture counts.
  const float level = std::max(static_cast<float>(brightest + 1), std::round(std::log2(strength / kLeastChange)));
  return levels_[static_cast<std::size_t>(std::min(level, float{kLevels - 1}))];
}

}  // namespace mote::tools
