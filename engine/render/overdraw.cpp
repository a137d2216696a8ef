#include <algorithm>
#include <cmath>
#include <mote/drawing.hpp>

#include "render/runs.hpp"

namespace mote {
namespace {

/// The part of a shape that is in `view`, taking it for an upright square of the same area.
float area_in_view(Vec2 center, float area, const Rect& view) {
  const float reach = std::sqrt(area) / 2;
  const float width = std::min(center.x + reach, view.max.x) - std::max(center.x - reach, view.min.x);
  const float height = std::min(center.y + reach, view.max.y) - std::max(center.y - reach, view.min.y);
  return width > 0 && height > 0 ? width * height : 0;
}

}  // namespace

double overdraw(const DrawList& list, const Camera& camera) {
  const Rect view = camera.visible();
  double covered = 0;
  render::for_each_shown(list.runs, [&](const Run& run) {
    for (std::size_t index = 0; index < run.quads.size(); ++index) {
      covered += area_in_view(run.quads[index].center, render::quad_area(run, index), view);
    }
    for (std::size_t index = 2; index < run.ribbon.size(); ++index) {
      const Vec2 corner = run.ribbon[index].position;
      const Mat2 sides{run.ribbon[index - 1].position - corner, run.ribbon[index - 2].position - corner};
      covered += area_in_view(corner + sides * Vec2{1.0f / 3, 1.0f / 3}, render::area_of(sides) / 2, view);
    }
  });
  const double view_area = view.size().x * view.size().y;
  return view_area > 0 ? covered / view_area : 0;
}

}  // namespace mote
