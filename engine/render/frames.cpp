#include "render/frames.hpp"

#include <cmath>
#include <utility>

namespace mote::render {
namespace {

/// The first of `count` texels whose centre is between two edges, and one past the last.
std::pair<int, int> texels_between(float edge, float other_edge, int count) {
  const auto next_center = [](float at, int least, int most) {
    const float texel = std::ceil(at - 0.5f);
    return texel > static_cast<float>(least) ? static_cast<int>(std::min(texel, static_cast<float>(most))) : least;
  };
  const int first = next_center(std::min(edge, other_edge), 0, count - 1);
  return {first, next_center(std::max(edge, other_edge), first + 1, count)};
}

/// `part` runs from 0 to 1 over the texture.
Frame frame_at(const Rect& part, const Texture& texture) {
  const Vec2 size = to_vec2(texture.width(), texture.height());
  // To a 256th, which is as fine as filters go, so that an edge between texels comes out exactly there.
  const auto in_texels = [&](Vec2 point) {
    return Vec2{std::rint(point.x * size.x * 256), std::rint(point.y * size.y * 256)} * (1.0f / 256);
  };
  const Rect area{in_texels(part.min), in_texels(part.max)};
  const auto [left, right] = texels_between(area.min.x, area.max.x, texture.width());
  const auto [top, bottom] = texels_between(area.min.y, area.max.y, texture.height());
  return {area, {left, top, right, bottom}};
}

}  // namespace

Frame frame_of(const Material& material, std::size_t index) {
  return frame_at(material.frame(static_cast<int>(index)), *material.texture);
}

Frame ribbon_frame(const Material& material) {
  const Texture& texture = *material.texture;
  return {{{0, 0}, to_vec2(texture.width(), texture.height())}, frame_at(material.region, texture).texels};
}

}  // namespace mote::render
