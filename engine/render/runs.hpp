#pragma once

// What every renderer asks of a DrawList's runs.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <mote/draw_list.hpp>
#include <span>

namespace mote::render {

/// The run's tint with each channel from 0 to 1.
[[nodiscard]] inline Color tint_of(const Run& run) {
  const auto unit = [](float channel) { return channel > 0 ? std::min(channel, 1.0f) : 0.0f; };
  return {unit(run.tint.r), unit(run.tint.g), unit(run.tint.b), unit(run.tint.a)};
}

/// Of the parallelogram with these sides.
[[nodiscard]] inline float area_of(const Mat2& sides) {
  return std::abs(sides.x_axis.x * sides.y_axis.y - sides.x_axis.y * sides.y_axis.x);
}

/// Of one whole quad, in the world's units.
[[nodiscard]] inline float quad_area(const Run& run, std::size_t index) {
  const float side = static_cast<float>(run.quads[index].size) * run.size_unit;
  return side * side * std::abs(run.material->aspect) * area_of(run.bases.empty() ? run.basis : run.bases[index]);
}

/// `count` of the run's quads from `first`, which may reach into the runs that continue it.
[[nodiscard]] Run slice_of(const Run& run, std::size_t first, std::size_t count);

/// Whether `next`, of the same material, is drawn as `run` is and follows it in memory, as copies of one effect do.
[[nodiscard]] bool continues(const Run& run, const Run& next);

/// Visits the runs that are neither empty nor faded out. As each has a fixed cost, those that continue each other are
/// joined into a temporary one.
template <class Visit>
void for_each_shown(std::span<const Run> runs, const Visit& visit) {
  for (auto last = runs.begin(); last != runs.end(); ++last) {
    const Run& first = *last;
    if (!(first.tint.a > 0) || (first.quads.empty() && first.ribbon.size() < 3)) continue;
    std::size_t quads = first.quads.size();
    while (last + 1 != runs.end() && last[1].material == first.material && continues(*last, last[1]))
      quads += (++last)->quads.size();
    if (quads == first.quads.size()) {
      visit(first);
    } else {
      visit(slice_of(first, 0, quads));
    }
  }
}

}  // namespace mote::render
