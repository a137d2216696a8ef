#include "render/outline.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace mote::render {
namespace {

/// OpenGL is sent all of a material's outlines with each draw.
constexpr std::size_t kMostFittedFrames = 256;

/// How far a set of points reaches along the axes and the diagonals.
class Reach {
 public:
  void add(Vec2 point) {
    const Vec2 turned{point.x + point.y, point.x - point.y};
    upright_ = upright_.joined({point, point});
    diagonal_ = diagonal_.joined({turned, turned});
  }

  void add(const Reach& other) {
    upright_ = upright_.joined(other.upright_);
    diagonal_ = diagonal_.joined(other.diagonal_);
  }

  [[nodiscard]] Outline outline() const {
    const auto [min, max] = upright_;
    if (min.x >= max.x || min.y >= max.y) return {};
    return {upright_,
            {diagonal_.min.x - (min.x + min.y), (max.x - min.y) - diagonal_.max.y, (max.x + max.y) - diagonal_.max.x,
             diagonal_.min.y - (min.x - max.y)}};
  }

 private:
  static constexpr float kFar = std::numeric_limits<float>::max();
  Rect upright_{{kFar, kFar}, {-kFar, -kFar}};
  Rect diagonal_ = upright_;
};

/// All that a texel's strength depends on, each from 0 to 1.
struct Light {
  float brightness = 0;
  float alpha = 0;
};

Light mixed(Light from, Light to, float share) {
  return {from.brightness + (to.brightness - from.brightness) * share, from.alpha + (to.alpha - from.alpha) * share};
}

Light greater_of(Light a, Light b) { return {std::max(a.brightness, b.brightness), std::max(a.alpha, b.alpha)}; }

/// One side of a grid over a frame. Its lines go through the texels' centres, and `split` times as often, from one
/// texel before the frame's own to one after them.
struct Ruler {
  [[nodiscard]] int lines() const { return (end - first + 1) * split + 1; }
  /// The frame's texel at or before a line, and the share of the way from there to the next.
  [[nodiscard]] int texel(int line) const { return std::clamp(first - 1 + line / split, first, end - 1); }
  [[nodiscard]] float share(int line) const { return static_cast<float>(line % split) / static_cast<float>(split); }

  /// Where a line is, from 0 to 1 over the frame.
  [[nodiscard]] float place(int line) const {
    if (line == 0 || line == lines() - 1) return (line == 0) == (from <= to) ? 0.0f : 1.0f;
    const float at = static_cast<float>(first) - 0.5f + static_cast<float>(line) / static_cast<float>(split);
    return from == to ? 0.5f : std::clamp((at - from) / (to - from), 0.0f, 1.0f);
  }

  int first, end;  ///< The frame's texels.
  float from, to;  ///< Its edges.
  int split;
};

/// What a linear filter gives where each line of `across` meets one line of `down`.
void filter_row(const Texture& texture, const Ruler& across, const Ruler& down, int line, std::vector<Light>& row) {
  const auto light_at = [&](int x, int y) {
    const std::uint8_t* texel = texture.pixels().data() + 4 * (std::ptrdiff_t{y} * texture.width() + x);
    return Light{static_cast<float>(std::max({texel[0], texel[1], texel[2]})) * (1.0f / 255),
                 static_cast<float>(texel[3]) * (1.0f / 255)};
  };
  const auto column_at = [&, above = down.texel(line), below = down.texel(line + down.split), share = down.share(line)](
                             int x) { return mixed(light_at(x, above), light_at(x, below), share); };
  const float step = across.share(1);
  auto out = row.begin();
  Light left = column_at(across.first);
  for (int x = across.first; x <= across.end; ++x) {
    const Light right = column_at(std::min(x, across.end - 1));
    for (int part = 0; part < across.split; ++part) *out++ = mixed(left, right, static_cast<float>(part) * step);
    left = right;
  }
  *out = left;
}

/// The least strength of a texel that each level needs.
constexpr std::array<float, kOutlineLevels> kLeastNeeded = [] {
  std::array<float, kOutlineLevels> least{std::numeric_limits<float>::min()};
  // A hair under half a step, to allow for rounding here.
  for (std::size_t level = 1; level < least.size(); ++level) least[level] = 0.499f / 255 / greatest_strength(level);
  return least;
}();
static_assert(kLeastNeeded.back() > 1.001f, "No texel is strong enough for the last level.");

/// A filter gives no more within a cell of the grid than at its corners, so a cell is judged by the most of those.
Outlines fit_frame(const Texture& texture, const Frame& frame, Influence influence, int split) {
  const Ruler across{frame.texels.left, frame.texels.right, frame.area.min.x, frame.area.max.x, split};
  const Ruler down{frame.texels.top, frame.texels.bottom, frame.area.min.y, frame.area.max.y, split};
  std::vector<Light> upper(static_cast<std::size_t>(across.lines()));
  std::vector<Light> lower(upper.size());
  std::vector<float> cells(upper.size() - 1);
  filter_row(texture, across, down, 0, lower);

  std::array<Reach, kOutlineLevels> reaches;
  for (int y = 1; y < down.lines(); ++y) {
    upper.swap(lower);
    filter_row(texture, across, down, y, lower);
    for (std::size_t x = 0; x < cells.size(); ++x) {
      const Light most = greater_of(greater_of(upper[x], upper[x + 1]), greater_of(lower[x], lower[x + 1]));
      cells[x] = influence.strength(most.brightness, most.alpha);
    }
    // Coming in from either end of a row, only a cell that more levels need than all before it can widen an outline.
    const std::array top_and_bottom{down.place(y - 1), down.place(y)};
    for (const bool from_left : {true, false}) {
      std::size_t levels = 0;
      for (std::size_t passed = 0; passed < cells.size(); ++passed) {
        const std::size_t x = from_left ? passed : cells.size() - 1 - passed;
        if (cells[x] < kLeastNeeded[levels]) continue;
        while (cells[x] >= kLeastNeeded[levels]) ++levels;
        const float outer_side = across.place(static_cast<int>(from_left ? x : x + 1));
        for (const float height : top_and_bottom) reaches[levels - 1].add({outer_side, height});
      }
    }
  }

  Outlines outlines;
  for (std::size_t level = kOutlineLevels - 1; level-- > 0;) {
    reaches[level].add(reaches[level + 1]);
    outlines[level] = reaches[level].outline();
  }
  return outlines;
}

/// Into how many parts to split a texel each way. A small picture is often magnified, and then an outline that is
/// loose by a texel wastes many pixels. A large one takes long enough to fit as it is.
int split_for(const Material& material) {
  constexpr float kMostCells = 256 * 256;
  if (material.filter != Filter::linear) return 1;
  const Vec2 texels = scaled(material.region.size(), to_vec2(material.texture->width(), material.texture->height()));
  const float count = std::abs(texels.x * texels.y);
  return 16 * count <= kMostCells ? 4 : 4 * count <= kMostCells ? 2 : 1;
}

}  // namespace

std::vector<Outlines> fit_outlines(const Material& material) {
  const Influence influence = influence_of(material.blend);
  if (!influence.bounded || material.texture->host() || frame_count(material) > kMostFittedFrames) return {};
  std::vector<Outlines> frames(frame_count(material));
  for (std::size_t index = 0; index < frames.size(); ++index) {
    frames[index] = fit_frame(*material.texture, frame_of(material, index), influence, split_for(material));
  }
  return frames;
}

}  // namespace mote::render
