#include "render/outline.hpp"

#include <cstdint>
#include <limits>

namespace mote::render {
namespace {

constexpr std::size_t kMostFittedFrames = 1024;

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

/// A filter mixes the four texels at the corners of a cell, so a cell is judged by the most that it has of each
/// channel. Cell (x, y) lies between the centres of texels (x - 1, y - 1) and (x, y).
class Cells {
 public:
  Cells(const Texture& texture, const TexelBox& texels, Influence influence)
      : pixels_(texture.pixels().data()), width_(texture.width()), texels_(texels), influence_(influence) {}

  /// The number of levels that need the cell, which are the first ones.
  [[nodiscard]] std::size_t levels(int x, int y) const {
    std::uint8_t brightness = 0;
    std::uint8_t alpha = 0;
    for (const int row : {std::max(y - 1, texels_.top), std::min(y, texels_.bottom - 1)}) {
      for (const int column : {std::max(x - 1, texels_.left), std::min(x, texels_.right - 1)}) {
        const std::uint8_t* texel = pixels_ + 4 * (std::ptrdiff_t{row} * width_ + column);
        brightness = std::max({brightness, texel[0], texel[1], texel[2]});
        alpha = std::max(alpha, texel[3]);
      }
    }
    const float strength = influence_.strength(static_cast<float>(brightness) / 255, static_cast<float>(alpha) / 255);
    if (strength == 0) return 0;
    const auto half_steps = static_cast<unsigned>(strength * 510 + 0.01f);
    return 1 + static_cast<std::size_t>(std::bit_width(half_steps));
  }

 private:
  const std::uint8_t* pixels_;
  int width_;
  TexelBox texels_;
  Influence influence_;
};

/// Where the centre of a texel is along a side of its frame, from 0 to 1. Texels beyond the frame's own give its ends.
float along_frame(int texel, int first, int end, float from, float to) {
  if (texel < first || texel >= end) return (texel < first) == (from <= to) ? 0.0f : 1.0f;
  return from == to ? 0.5f : std::clamp((static_cast<float>(texel) + 0.5f - from) / (to - from), 0.0f, 1.0f);
}

Outlines fit_frame(const Texture& texture, const Frame& frame, Influence influence) {
  const TexelBox& box = frame.texels;
  const Cells cells(texture, box, influence);
  const auto across = [&](int x) { return along_frame(x, box.left, box.right, frame.area.min.x, frame.area.max.x); };
  const auto down = [&](int y) { return along_frame(y, box.top, box.bottom, frame.area.min.y, frame.area.max.y); };

  std::array<Reach, kOutlineLevels> reaches;
  for (int y = box.top; y <= box.bottom; ++y) {
    // Coming in from either end of a row, only a cell stronger than all before it can widen an outline.
    for (const int step : {1, -1}) {
      std::size_t most = 0;
      for (int x = step > 0 ? box.left : box.right; x >= box.left && x <= box.right; x += step) {
        const std::size_t levels = cells.levels(x, y);
        if (levels <= most) continue;
        most = levels;
        const float outer_side = across(step > 0 ? x - 1 : x);
        reaches[levels - 1].add({outer_side, down(y - 1)});
        reaches[levels - 1].add({outer_side, down(y)});
        if (levels == kOutlineLevels - 1) break;
      }
      if (most == 0) break;
    }
  }

  Outlines outlines;
  for (std::size_t level = kOutlineLevels - 1; level-- > 0;) {
    reaches[level].add(reaches[level + 1]);
    outlines[level] = reaches[level].outline();
  }
  return outlines;
}

}  // namespace

std::vector<Outlines> fit_outlines(const Material& material) {
  const Influence influence = influence_of(material.blend);
  if (!influence.bounded || material.texture->host() || frame_count(material) > kMostFittedFrames) return {};
  std::vector<Outlines> frames(frame_count(material));
  for (std::size_t index = 0; index < frames.size(); ++index) {
    frames[index] = fit_frame(*material.texture, frame_of(material, index), influence);
  }
  return frames;
}

}  // namespace mote::render
