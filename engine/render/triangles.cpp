#include "render/triangles.hpp"

#include <algorithm>

#include "render/corners.hpp"
#include "render/runs.hpp"

namespace mote::render {
namespace {

/// The part of a frame that a filter can read without touching other texels, from 0 to 1 over the texture.
Rect without_neighbours(const Frame& frame, const Material& material) {
  const Texture& texture = *material.texture;
  const TexelBox& own = frame.texels;
  const float margin = material.filter == Filter::linear ? 0.5f : 1.0f / 64;
  const auto inside = [&](float at, int first, int end, int count) {
    const float least = first == 0 ? 0 : static_cast<float>(first) + margin;
    const float most = static_cast<float>(end) - (end == count ? 0 : margin);
    return std::clamp(at, least, most) / static_cast<float>(count);
  };
  const auto corner = [&](Vec2 at) {
    return Vec2{inside(at.x, own.left, own.right, texture.width()),
                inside(at.y, own.top, own.bottom, texture.height())};
  };
  return {corner(frame.area.min), corner(frame.area.max)};
}

Shading shading_of(const Run& run, const Color& tint, const Fade& faded) {
  return {{tint.r * faded.color, tint.g * faded.color, tint.b * faded.color, faded.alpha},
          run.material->premultiply_color};
}

}  // namespace

Rect OwnFrames::work_out(const Material& material, std::size_t frame) {
  constexpr Rect kWholeTexture{{0, 0}, {1, 1}};
  if (material.region == kWholeTexture && frame_count(material) == 1) return kWholeTexture;
  return without_neighbours(frame_of(material, frame), material);
}

void MeshWriter::make_room(std::size_t vertices, std::size_t indices) {
  if (mesh_.vertices.size() < vertex_count_ + vertices) mesh_.vertices.resize(vertex_count_ + vertices);
  if (mesh_.indices.size() < index_count_ + indices) mesh_.indices.resize(index_count_ + indices);
}

std::size_t MeshWriter::add_quads(const Run& run, const Triangulation& how) {
  const std::size_t most_corners = how.outlines.empty() ? 4 : 8;
  make_room(run.quads.size() * most_corners, run.quads.size() * (most_corners - 2) * 3);

  const Color tint = tint_of(run);
  const Fade faded = fade(how.blend, tint.a);
  const QuadJob job{
      run, how, own_frames_, shading_of(run, tint, faded), influence_of(how.blend), run.size_unit * faded.size};
  const Cursor end = write_quads(job, {mesh_.vertices.data() + vertex_count_, mesh_.indices.data() + index_count_,
                                       static_cast<std::uint32_t>(vertex_count_), 0});
  vertex_count_ = static_cast<std::size_t>(end.vertex - mesh_.vertices.data());
  index_count_ = static_cast<std::size_t>(end.index - mesh_.indices.data());
  return end.quads;
}

void MeshWriter::add_ribbon(const Run& run, const Triangulation& how) {
  make_room(run.ribbon.size(), 3 * run.ribbon.size());
  const std::span strip = std::span(mesh_.vertices).subspan(vertex_count_, run.ribbon.size());
  const Rect own = without_neighbours(ribbon_frame(*run.material), *run.material);
  std::ranges::transform(run.ribbon, strip.begin(), [own, to_target = how.to_target](const Vertex& vertex) {
    // In this order a NaN gives way to the limit. SDL's software driver would read outside its texture for one.
    const Vec2 uv{std::min(own.max.x, std::max(own.min.x, vertex.uv.x)),
                  std::min(own.max.y, std::max(own.min.y, vertex.uv.y))};
    return Vertex{to_target * vertex.position, uv, vertex.color};
  });
  const Color tint = tint_of(run);
  shade_vertices(strip, shading_of(run, tint, fade(how.blend, tint.a)));

  for (std::size_t first = 0; first + 2 < strip.size(); ++first) {
    const Vec2 a = strip[first].position;
    const Vec2 b = strip[first + 1].position;
    const Vec2 c = strip[first + 2].position;
    if (a == b || b == c || a == c) continue;
    if (how.view && !how.view->overlaps(Rect{a, a}.joined({b, b}).joined({c, c}))) continue;
    for (const std::size_t corner : {first, first + 1, first + 2}) {
      mesh_.indices[index_count_++] = static_cast<std::uint32_t>(vertex_count_ + corner);
    }
  }
  vertex_count_ += strip.size();
}

}  // namespace mote::render
