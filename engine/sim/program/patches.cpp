#include "sim/program/patches.hpp"

#include <algorithm>
#include <array>

#include "sim/program/space.hpp"

namespace mote::sim {
namespace {

void add(Patches& to, const Patch& patch, double weight) {
  if (weight <= 0) return;
  to.patches.push_back(patch);
  to.totals.push_back(weight + (to.totals.empty() ? 0 : to.totals.back()));
}

/// `outward_sign` is 1 if outside is to the right of the way from `a` to `b`, and -1 if to the left.
void add_edge(Patches& to, Vec2 a, Vec2 b, float outward_sign) {
  const Vec2 along = b - a;
  add(to, {.corner = a, .u = along, .outward = unit({along.y, -along.x}) * outward_sign}, length(along));
}

void add_triangle(Patches& to, Vec2 a, Vec2 b, Vec2 c) {
  add(to, {.corner = a, .u = b - a, .v = c - a, .triangle = true}, std::abs(cross(b - a, c - a)));
}

void add_outline(Patches& to, std::span<const Vec2> corners) {
  float area = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) area += cross(corners[i], corners[(i + 1) % corners.size()]);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    add_edge(to, corners[i], corners[(i + 1) % corners.size()], area < 0 ? -1.0f : 1.0f);
  }
}

/// Cuts the polygon into level bands at its corners, and fills each band by the even-odd rule.
void add_interior(Patches& to, std::span<const Vec2> corners) {
  std::vector<float> levels;
  for (const Vec2 corner : corners) levels.push_back(corner.y);
  std::ranges::sort(levels);
  for (std::size_t band = 1; band < levels.size(); ++band) {
    const float low = levels[band - 1];
    const float high = levels[band];
    if (low == high) continue;
    std::vector<std::pair<float, float>> sides;  // Each side's x at the band's bottom and top.
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2 a = corners[i];
      const Vec2 b = corners[(i + 1) % corners.size()];
      const auto x_at = [&](float y) { return lerp(a, b, (y - a.y) / (b.y - a.y)).x; };
      if (std::min(a.y, b.y) <= low && std::max(a.y, b.y) >= high) sides.emplace_back(x_at(low), x_at(high));
    }
    std::ranges::sort(sides, {}, [](const auto& side) { return std::pair{side.first + side.second, side.first}; });
    for (std::size_t right = 1; right < sides.size(); right += 2) {
      const auto [low_left, high_left] = sides[right - 1];
      const auto [low_right, high_right] = sides[right];
      add_triangle(to, {low_left, low}, {low_right, low}, {high_right, high});
      add_triangle(to, {low_left, low}, {high_right, high}, {high_left, high});
    }
  }
}

void add_polygon(Patches& to, std::span<const Vec2> corners, bool edge) {
  if (!edge) add_interior(to, corners);
  if (to.patches.empty()) add_outline(to, corners);
}

/// The alpha of part of a picture, sampled down to a grid of bounded size. A host texture counts as solid.
class Coverage {
 public:
  /// `part` runs from 0 to 1 over the whole picture.
  Coverage(const Texture& picture, const Rect& part) {
    const Vec2 whole{static_cast<float>(picture.width()), static_cast<float>(picture.height())};
    const Vec2 texels{part.size().x * whole.x, part.size().y * whole.y};
    const auto cells = [](float size) { return static_cast<int>(std::lround(std::clamp(size, 1.0f, kMostCells))); };
    columns_ = cells(texels.x);
    rows_ = cells(texels.y);
    const auto alpha_at = [&](float column, float row) -> float {
      if (picture.host() != nullptr) return 255;
      const auto texel = [](float at, int count) {
        return std::min(static_cast<std::size_t>(at), static_cast<std::size_t>(count - 1));
      };
      const std::size_t x =
          texel(part.min.x * whole.x + column * texels.x / static_cast<float>(columns_), picture.width());
      const std::size_t y = texel(part.min.y * whole.y + row * texels.y / static_cast<float>(rows_), picture.height());
      return picture.pixels()[4 * (y * static_cast<std::size_t>(picture.width()) + x) + 3];
    };
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) {
        const Vec2 cell{static_cast<float>(column), static_cast<float>(row)};
        cells_.push_back((alpha_at(cell.x + 0.25f, cell.y + 0.25f) + alpha_at(cell.x + 0.75f, cell.y + 0.25f) +
                          alpha_at(cell.x + 0.25f, cell.y + 0.75f) + alpha_at(cell.x + 0.75f, cell.y + 0.75f)) /
                         (4 * 255));
      }
    }
  }

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  /// From 0 to 1, and 0 outside the picture. Row 0 is the top.
  [[nodiscard]] double at(int column, int row) const {
    if (column < 0 || row < 0 || column >= columns_ || row >= rows_) return 0;
    const int index = row * columns_ + column;
    return cells_[static_cast<std::size_t>(index)];
  }

 private:
  static constexpr float kMostCells = 192;

  int columns_ = 0;
  int rows_ = 0;
  std::vector<float> cells_;
};

Coverage coverage_of(const Shape& shape, const Material& sprite) {
  return shape.mask ? Coverage(*shape.mask, {{0, 0}, {1, 1}}) : Coverage(*sprite.texture, sprite.frame(0));
}

void add_mask(Patches& to, const Coverage& coverage, Vec2 size, bool edge) {
  const Vec2 across{size.x / static_cast<float>(coverage.columns()), 0};
  const Vec2 down{0, -size.y / static_cast<float>(coverage.rows())};
  for (int row = 0; row < coverage.rows(); ++row) {
    for (int column = 0; column < coverage.columns(); ++column) {
      const Vec2 corner =
          Vec2{-size.x, size.y} * 0.5f + across * static_cast<float>(column) + down * static_cast<float>(row);
      const auto solid = [&](int right, int below) { return coverage.at(column + right, row + below) >= 0.5; };
      if (!edge) {
        add(to, {.corner = corner, .u = across, .v = down}, coverage.at(column, row));
      } else if (solid(0, 0)) {
        if (!solid(0, -1)) add_edge(to, corner + across, corner, 1);
        if (!solid(-1, 0)) add_edge(to, corner, corner + down, 1);
        if (!solid(0, 1)) add_edge(to, corner + down, corner + down + across, 1);
        if (!solid(1, 0)) add_edge(to, corner + down + across, corner + across, 1);
      }
    }
  }
}

}  // namespace

Patches Patches::from(const Shape& shape, const Material& sprite) {
  Patches result;
  const auto [x, y] = shape.size * 0.5f;
  switch (shape.type) {
    case ShapeType::line: add_edge(result, {-x, 0}, {x, 0}, -1); break;
    case ShapeType::box:
      add_polygon(result, std::array<Vec2, 4>{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}}, shape.edge);
      break;
    case ShapeType::polygon: add_polygon(result, shape.points, shape.edge); break;
    case ShapeType::mask: add_mask(result, coverage_of(shape, sprite), shape.size, shape.edge); break;
    default: break;
  }
  return result;
}

const Patch& Patches::pick(std::uint32_t random) const {
  const double target = totals.back() * (random * 0x1p-32);
  // Not std::upper_bound, whose branches go wrong half the time on random targets.
  std::size_t first = 0;
  for (std::size_t count = totals.size(); count > 1; count -= count / 2) {
    first += static_cast<std::size_t>(totals[first + count / 2 - 1] <= target) * (count / 2);
  }
  return patches[first];
}

}  // namespace mote::sim
