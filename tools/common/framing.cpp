#include "common/framing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "common/showcase.hpp"
#include "common/timing.hpp"

namespace mote::tools {
namespace {

constexpr float kSteadyClip = 3;         // Seconds.
constexpr float kMostGlimpses = 120;     // Of the whole clip.
constexpr std::size_t kMostMarks = 100;  // Of one run in one glimpse; each stands for several particles beyond that.
constexpr float kScreenful = 900;        // Pixels. A wider effect may lose more of its fringe.
constexpr float kLeastView = 24;         // Pixels.

/// Something that can be seen.
struct Mark {
  Rect box;
  float strength;  ///< How far it changes a pixel, from 0 to 1, times the number that it stands for.

  /// By width, not area, or smoke would leave sparks no say.
  [[nodiscard]] float weight() const { return strength * (box.size().x + box.size().y); }
};

struct Glimpse {
  float time;
  std::vector<Mark> marks;
};

float strength_of(Rgba8 color, const Material& material) {
  const float alpha = static_cast<float>(color.a) / 255;
  const float light = static_cast<float>(std::max({color.r, color.g, color.b})) / 255;
  const bool fades = material.blend.source == BlendFactor::src_alpha || material.premultiply_color;
  const float added = fades ? light * alpha : light;
  // Light draws the eye more than what merely covers.
  return material.blend.destination == BlendFactor::one ? added : std::max(added, alpha / 3);
}

std::vector<Mark> marks_of(const DrawList& list) {
  std::vector<Mark> marks;
  for (const Run& run : list.runs) {
    const std::size_t stride = (run.quads.size() + run.ribbon.size()) / kMostMarks + 1;
    const auto add = [&](Vec2 center, Vec2 half, Rgba8 color) {
      const Mark mark{{center - half, center + half}, strength_of(color, *run.material) * static_cast<float>(stride)};
      if (mark.weight() > 0 && mark.weight() < 1e12f) marks.push_back(mark);
    };
    for (std::size_t i = 0; i < run.quads.size(); i += stride) {
      const Quad& quad = run.quads[i];
      // Pictures seldom reach their quad's edge.
      const float half = 0.45f * run.size_unit * static_cast<float>(quad.size);
      const Mat2& basis = run.bases.empty() ? run.basis : run.bases[i];
      const Vec2 across = basis.x_axis * (half * run.material->aspect);
      const Vec2 up = basis.y_axis * half;
      add(quad.center, {std::hypot(across.x, up.x), std::hypot(across.y, up.y)}, quad.color);
    }
    for (std::size_t i = 0; i < run.ribbon.size(); i += stride)
      add(run.ribbon[i].position, {1, 1}, run.ribbon[i].color);
  }
  return marks;
}

/// The least and the greatest of one coordinate, but for a fringe of strays.
std::pair<float, float> bulk_of(std::vector<Mark>& marks, float Vec2::* axis) {
  constexpr std::array kFringes{0.006, 0.02, 0.05, 0.1, 0.15};
  const double total = std::transform_reduce(marks.begin(), marks.end(), 0.0, std::plus(), std::mem_fn(&Mark::weight));
  // Marks must be sorted from the outside in.
  const auto edges = [&](Vec2 Rect::* corner) {
    std::array<float, kFringes.size()> found{};
    auto mark = marks.begin();
    double passed = mark->weight();
    for (std::size_t i = 0; i < found.size(); ++i) {
      while (passed < total * kFringes[i]) passed += (++mark)->weight();
      found[i] = mark->box.*corner.*axis;
    }
    return found;
  };
  std::ranges::sort(marks, std::less(), [&](const Mark& mark) { return mark.box.min.*axis; });
  const auto least = edges(&Rect::min);
  std::ranges::sort(marks, std::greater(), [&](const Mark& mark) { return mark.box.max.*axis; });
  const auto greatest = edges(&Rect::max);

  std::size_t fringe = 0;
  while (fringe + 1 < kFringes.size() && greatest[fringe] - least[fringe] > kScreenful) ++fringe;
  const float span = greatest[fringe] - least[fringe];
  const float margin = std::max(0.07f * span, (kLeastView - span) / 2);
  return {least[fringe] - margin, greatest[fringe] + margin};
}

/// How much of the view is lit, on a coarse grid. A second layer on a cell adds less than a first on another.
float spectacle(const Glimpse& glimpse, const Rect& view) {
  constexpr std::size_t kCells = 16;
  constexpr auto kSide = static_cast<float>(kCells);
  const Vec2 cell = view.size() * (1 / kSide);
  const auto index = [&](float offset, float size) {
    return static_cast<std::size_t>(std::clamp(offset / size, 0.0f, kSide - 1));
  };
  std::array<float, kCells * kCells> cover{};
  for (const Mark& mark : glimpse.marks) {
    if (!mark.box.overlaps(view)) continue;
    const Vec2 core = mark.box.size() * 0.25f;
    const Vec2 low = mark.box.center() - core - view.min;
    const Vec2 high = mark.box.center() + core - view.min;
    const float share = std::min(2 * core.x / cell.x, 1.0f) * std::min(2 * core.y / cell.y, 1.0f);
    for (std::size_t y = index(low.y, cell.y); y <= index(high.y, cell.y); ++y) {
      for (std::size_t x = index(low.x, cell.x); x <= index(high.x, cell.x); ++x) {
        cover[y * kCells + x] += share * mark.strength;
      }
    }
  }
  return std::transform_reduce(cover.begin(), cover.end(), 0.0f, std::plus(),
                               [](float layers) { return std::sqrt(std::min(layers, 2.0f)); });
}

/// The stretch of time to watch.
Framing clip_of(const Effect& effect) {
  const Timing timing = timing_of(effect.definition());
  if (!timing.endless) return {.length = timing.settled + 2 * kTick};
  if (timing.cycle <= 0) {
    return {.start = timing.settled, .length = answers_to_motion(effect) ? kShowcaseLap : kSteadyClip, .endless = true};
  }
  const float cycle = std::max(timing.cycle, kTick);
  return {.start = cycle * std::ceil(timing.settled / cycle),
          .length = cycle * std::max(std::floor(kSteadyClip / cycle), 1.0f),
          .endless = true};
}

}  // namespace

Framing frame_effect(const Effect& effect, std::uint32_t seed) {
  Framing framing = clip_of(effect);
  framing.best_time = framing.start;

  // Thinning a huge effect changes neither its shape nor its timing.
  Showcase showcase(effect, seed, {.particle_budget = 50'000});
  std::vector<Glimpse> glimpses;
  std::vector<Mark> marks;
  const float longest_step = std::max(framing.length / kMostGlimpses, framing.endless ? 4 * kTick : kTick);
  // An effect that ends may have its one bright moment at once.
  for (float time = kTick; time <= framing.length; time += std::clamp(time / 8, kTick, longest_step)) {
    Glimpse glimpse{framing.start + time, marks_of(showcase.at(framing.start + time))};
    if (glimpse.marks.empty()) continue;
    marks.insert(marks.end(), glimpse.marks.begin(), glimpse.marks.end());
    glimpses.push_back(std::move(glimpse));
  }
  if (glimpses.empty()) return framing;

  const auto [left, right] = bulk_of(marks, &Vec2::x);
  const auto [bottom, top] = bulk_of(marks, &Vec2::y);
  framing.view = {{left, bottom}, {right, top}};
  framing.visible = true;

  float best = -1;
  float last_seen = 0;
  for (const Glimpse& glimpse : glimpses) {
    const float score = spectacle(glimpse, framing.view);
    if (score > best) std::tie(best, framing.best_time) = std::pair(score, glimpse.time);
    if (score >= best / 50) last_seen = glimpse.time;
  }
  if (!framing.endless) framing.length = std::min(framing.length, last_seen + longest_step);
  return framing;
}

}  // namespace mote::tools
