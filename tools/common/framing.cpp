#include "common/framing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <tuple>
#include <vector>

#include "common/showcase.hpp"
#include "common/silhouette.hpp"
#include "common/timing.hpp"

namespace mote::tools {
namespace {

constexpr float kSteadyClip = 3;         // Seconds.
constexpr float kMostGlimpses = 120;     // Of the whole clip.
constexpr std::size_t kMostMarks = 100;  // Of one run in one glimpse; each stands for several particles beyond that.
constexpr float kScreenful = 1280;       // Pixels.
constexpr double kFringe = 0.006;        // The share of an effect that may be lost at each edge.
constexpr float kFarthest = 1e7;         // Pixels. Beyond it, floats are too coarse to frame anything.
constexpr float kLeastView = 24;         // Pixels.

/// Something that can be seen.
struct Mark {
  Rect box;
  float strength;  ///< How far it changes a pixel, from 0 to 1, times the number that it stands for.

  [[nodiscard]] float width() const { return (box.size().x + box.size().y) / 2; }
  /// By width, not area, or smoke would leave sparks no say.
  [[nodiscard]] float weight() const { return strength * width(); }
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

/// Those of the frames that have been met.
class Silhouettes {
 public:
  const Silhouette& of(const Material& material, int frame) {
    const auto [min, max] = material.frame(frame);
    const Key key{material.texture, material.blend.source, material.blend.destination, {min.x, min.y, max.x, max.y}};
    return known_.try_emplace(key, material, frame).first->second;
  }

 private:
  using Key = std::tuple<TextureRef, BlendFactor, BlendFactor, std::array<float, 4>>;
  std::map<Key, Silhouette> known_;
};

/// From a quad's own axes, in which it is a unit square, to the world's.
Mat2 axes_of(const Run& run, std::size_t index) {
  const Quad& quad = run.quads[index];
  const float angle = static_cast<float>(quad.rotation) * (2 * std::numbers::pi_v<float> / 65'536);
  const float height = run.size_unit * static_cast<float>(quad.size);
  const Mat2 turned{Vec2{std::cos(angle), -std::sin(angle)} * (height * run.material->aspect),
                    Vec2{std::sin(angle), std::cos(angle)} * height};
  return (run.bases.empty() ? run.basis : run.bases[index]) * turned;
}

/// The strength of a run's quads together, on average over the box that they cover. Faint ones add up.
float heap_strength(const Run& run, std::size_t stride) {
  if (run.quads.empty()) return 0;
  Rect covered{run.quads[0].center, run.quads[0].center};
  float sum = 0;
  for (std::size_t i = 0; i < run.quads.size(); i += stride) {
    const auto [across, up] = axes_of(run, i);
    const Vec2 half = Vec2{std::hypot(across.x, up.x), std::hypot(across.y, up.y)} * 0.5f;
    covered = covered.joined({run.quads[i].center - half, run.quads[i].center + half});
    sum += strength_of(run.quads[i].color, *run.material) * std::abs(across.x * up.y - across.y * up.x);
  }
  const float strength = sum * static_cast<float>(stride) / (covered.size().x * covered.size().y);
  return std::isfinite(strength) ? strength : 0;
}

std::vector<Mark> marks_of(const DrawList& list, Silhouettes& silhouettes) {
  std::vector<Mark> marks;
  for (const Run& run : list.runs) {
    const Material& material = *run.material;
    const std::size_t stride = (run.quads.size() + run.ribbon.size()) / kMostMarks + 1;
    const auto add = [&](const Rect& box, Rgba8 color) {
      const Mark mark{box, strength_of(color, material) * static_cast<float>(stride)};
      const Vec2 center = box.center();
      const bool in_reach = std::abs(center.x) + std::abs(center.y) + mark.width() < kFarthest;  // False of NaN too.
      if (in_reach && mark.weight() > 0) marks.push_back(mark);
    };
    const float heap = heap_strength(run, stride);
    for (std::size_t i = 0; i < run.quads.size(); i += stride) {
      const Quad& quad = run.quads[i];
      const Silhouette& silhouette = silhouettes.of(material, run.frames.empty() ? 0 : run.frames[i]);
      const std::span<const Vec2> points = silhouette.points(std::max(strength_of(quad.color, material), heap));
      if (points.empty()) continue;
      const Affine to_world{axes_of(run, i), quad.center};
      Rect box{to_world * points[0], to_world * points[0]};
      for (const Vec2 point : points) box = box.joined({to_world * point, to_world * point});
      add(box, quad.color);
    }
    for (std::size_t i = 0; i < run.ribbon.size(); i += stride) {
      const Vertex& vertex = run.ribbon[i];
      add({vertex.position - Vec2{1, 1}, vertex.position + Vec2{1, 1}}, vertex.color);
    }
  }
  return marks;
}

template <class Term>
double sum_over(const std::vector<Mark>& marks, Term term) {
  return std::transform_reduce(marks.begin(), marks.end(), 0.0, std::plus(), term);
}

/// The box around some marks but for a fringe of strays, with a margin.
Rect bulk_of(std::vector<Mark> marks) {
  const double fringe = kFringe * sum_over(marks, std::mem_fn(&Mark::weight));
  Rect bulk;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const auto edge = [&](Vec2 Rect::* corner, auto outermost_first) {
      const auto place = [&](const Mark& mark) { return mark.box.*corner.*axis; };
      std::ranges::sort(marks, outermost_first, place);
      double passed = 0;
      return place(*std::ranges::find_if(marks, [&](const Mark& mark) { return (passed += mark.weight()) >= fringe; }));
    };
    const float least = edge(&Rect::min, std::less());
    const float greatest = edge(&Rect::max, std::greater());
    const float margin = std::max(0.07f * (greatest - least), (kLeastView - (greatest - least)) / 2);
    bulk.min.*axis = least - margin;
    bulk.max.*axis = greatest + margin;
  }
  return bulk;
}

/// All of the marks, unless that would shrink them to nothing in a picture `pixels` wide: then the busiest part.
Rect view_of(std::vector<Mark> marks, float pixels) {
  const Rect whole = bulk_of(marks);
  const auto grain = static_cast<float>(sum_over(marks, [](const Mark& mark) { return mark.weight() * mark.width(); }) /
                                        sum_over(marks, std::mem_fn(&Mark::weight)));
  const float widest = std::max({1.6f * pixels, std::min(grain * pixels / 4, kScreenful), 8 * grain});
  if (std::max(whole.size().x, whole.size().y) <= 1.4f * widest) return whole;  // Not worth a crop.

  const auto within = [&](Vec2 center, const Mark& mark) {
    const Vec2 off = mark.box.center() - center;
    return std::max(std::abs(off.x), std::abs(off.y)) <= widest / 2;
  };
  const auto weight_around = [&](Vec2 center) {
    return sum_over(marks, [&](const Mark& mark) { return within(center, mark) ? mark.weight() : 0; });
  };
  Vec2 busiest = whole.center();
  double most = 1.1 * weight_around(busiest);  // The middle wins a near tie.
  for (std::size_t i = 0; i < marks.size(); i += marks.size() / 64 + 1) {
    const double weight = weight_around(marks[i].box.center());
    if (weight > most) std::tie(most, busiest) = std::pair(weight, marks[i].box.center());
  }
  std::erase_if(marks, [&](const Mark& mark) { return !within(busiest, mark); });
  return bulk_of(std::move(marks));
}

/// What was seen up to a time.
std::vector<Mark> marks_until(float time, const std::vector<Glimpse>& glimpses) {
  std::vector<Mark> marks;
  for (const Glimpse& glimpse : glimpses) {
    if (glimpse.time <= time) marks.insert(marks.end(), glimpse.marks.begin(), glimpse.marks.end());
  }
  return marks;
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
    const float length = answers_to_motion(effect) ? kShowcaseLap : std::max(kSteadyClip, 2 * timing.longest_gap);
    return {.start = timing.settled, .length = length, .endless = true};
  }
  const float cycle = std::max(timing.cycle, kTick);
  return {.start = cycle * std::ceil(timing.settled / cycle),
          .length = cycle * std::max(std::floor(kSteadyClip / cycle), 1.0f),
          .endless = true};
}

}  // namespace

Framing frame_effect(const Effect& effect, std::uint32_t seed, int pixels) {
  Framing framing = clip_of(effect);
  framing.best_time = framing.start;

  // Thinning a huge effect changes neither its shape nor its timing.
  Showcase showcase(effect, seed, {.particle_budget = 50'000});
  Silhouettes silhouettes;
  std::vector<Glimpse> glimpses;
  const float longest_step = std::max(framing.length / kMostGlimpses, framing.endless ? 4 * kTick : kTick);
  // An effect that ends may have its one bright moment at once.
  for (float time = kTick; time <= framing.length; time += std::clamp(time / 8, kTick, longest_step)) {
    Glimpse glimpse{framing.start + time, marks_of(showcase.at(framing.start + time), silhouettes)};
    if (!glimpse.marks.empty()) glimpses.push_back(std::move(glimpse));
  }
  if (glimpses.empty()) return framing;

  const auto view_until = [&](float time) { return view_of(marks_until(time, glimpses), static_cast<float>(pixels)); };
  framing.view = framing.best_view = view_until(glimpses.back().time);
  framing.visible = true;

  float best = -1;
  float last_seen = 0;
  for (const Glimpse& glimpse : glimpses) {
    const float score = spectacle(glimpse, framing.view);
    if (score > best) std::tie(best, framing.best_time) = std::pair(score, glimpse.time);
    if (score >= best / 50) last_seen = glimpse.time;
  }
  if (framing.endless) return framing;
  framing.length = std::min(framing.length, last_seen + longest_step);
  framing.best_view = view_until(framing.best_time);
  return framing;
}

}  // namespace mote::tools
