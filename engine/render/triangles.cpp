#include "render/triangles.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mote::render {
namespace {

/// The cosine and sine of each 256th of a turn, by Taylor's series.
constexpr std::array<Vec2, 256> kCompass = [] {
  std::array<Vec2, 256> points;
  for (std::size_t step = 0; step < points.size(); ++step) {
    std::array<double, 4> sums{};  // Of the terms of exp(i * angle) that are 1, i, -1 and -i times something.
    double term = 1;
    for (unsigned power = 0; power < 40; ++power) {
      sums[power % 4] += term;
      term *= static_cast<double>(step) * std::numbers::pi / 128 / (power + 1);
    }
    points[step] = {static_cast<float>(sums[0] - sums[2]), static_cast<float>(sums[1] - sums[3])};
  }
  return points;
}();

/// The cosine and sine of a Quad's rotation, to within 3e-6, and several times sooner than the library's.
Vec2 direction_of(std::uint16_t rotation) {
  const Vec2 coarse = kCompass[rotation >> 8U];
  const float rest = static_cast<float>(rotation & 255U) * (std::numbers::pi_v<float> / 32'768);
  return coarse * (1 - rest * rest / 2) + Vec2{-coarse.y, coarse.x} * rest;
}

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

/// Applies tint, opacity and premultiplying to a run's colours.
class Shading {
 public:
  Shading(const Run& run, const Fade& faded) : premultiplies_(run.material->premultiply_color) {
    const Color tint = tint_of(run);
    scale_ = {tint.r * faded.color, tint.g * faded.color, tint.b * faded.color, faded.alpha};
    changes_ = premultiplies_ || scale_ != Color{};
  }

  Rgba8 operator()(Rgba8 color) const {
    if (!changes_) return color;
    const float shared = premultiplies_ ? static_cast<float>(color.a) * (1.0f / 255) : 1;
    const auto times = [](std::uint8_t channel, float by) {
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative.
      return static_cast<std::uint8_t>(static_cast<float>(channel) * by + 0.5f);
    };
    return {times(color.r, scale_.r * shared), times(color.g, scale_.g * shared), times(color.b, scale_.b * shared),
            times(color.a, scale_.a)};
  }

 private:
  Color scale_;
  bool premultiplies_;
  bool changes_ = false;
};

std::size_t level_of(Rgba8 color, Influence influence, bool coarse) {
  const auto brightness = static_cast<float>(std::max({color.r, color.g, color.b}));
  const float strength = influence.strength(brightness * (1.0f / 255), static_cast<float>(color.a) * (1.0f / 255));
  return coarse || strength == 0 ? outline_level(strength) : 0;
}

/// False for a quad that is not a number.
bool touches(const Rect& view, Vec2 center, const Mat2& sides) {
  const Vec2 reach =
      Vec2{std::abs(sides.x_axis.x) + std::abs(sides.y_axis.x), std::abs(sides.x_axis.y) + std::abs(sides.y_axis.y)} *
      0.5f;
  return view.overlaps({center - reach, center + reach});
}

// `run` and `how` are copies, which the compiler knows that writing a vertex cannot change.
Vertex* write_quads(const Run run, const Triangulation how, const Fade faded, Vertex* out) {
  const Shading shade(run, faded);
  const Influence influence = influence_of(how.blend);
  const bool judges = how.skip_faint && influence.bounded;
  const std::size_t last_frame = frame_count(*run.material) - 1;
  const Mat2 shared_basis = how.to_target.basis * run.basis;
  const float unit = run.size_unit * faded.size;
  const float aspect = run.material->aspect;

  std::size_t frame = 0;
  Rect frame_uv = how.frames[frame];
  for (std::size_t index = 0; index < run.quads.size(); ++index) {
    const Quad quad = run.quads[index];
    const Rgba8 color = shade(quad.color);
    const std::size_t level = judges ? level_of(color, influence, how.coarse) : 0;
    if (how.skip_faint && (quad.size == 0 || level == kOutlineLevels - 1)) continue;
    if (!run.frames.empty() && run.frames[index] != frame) {
      frame = std::min<std::size_t>(run.frames[index], last_frame);
      frame_uv = how.frames[frame];
    }

    // From the frame's axes, y down, to the target's.
    const Vec2 turn = direction_of(quad.rotation) * (static_cast<float>(quad.size) * unit);
    const Mat2 basis = run.bases.empty() ? shared_basis : how.to_target.basis * run.bases[index];
    Mat2 sides = basis * Mat2{Vec2{turn.x, -turn.y} * aspect, {-turn.y, -turn.x}};
    Vec2 center = how.to_target * quad.center;
    if (how.view && !touches(*how.view, center, sides)) continue;

    Rect uv = frame_uv;
    if (!how.outlines.empty()) {
      const Rect box = how.outlines[frame][level].box;
      if (box.min.x == box.max.x) continue;
      center = center + sides * (box.center() - Vec2{0.5f, 0.5f});
      sides = {sides.x_axis * box.size().x, sides.y_axis * box.size().y};
      uv = {uv.min + scaled(uv.size(), box.min), uv.max - scaled(uv.size(), Vec2{1, 1} - box.max)};
    }

    const Vec2 falling = (sides.x_axis + sides.y_axis) * 0.5f;
    const Vec2 rising = (sides.x_axis - sides.y_axis) * 0.5f;
    *out++ = {center - falling, uv.min, color};
    *out++ = {center + rising, {uv.max.x, uv.min.y}, color};
    *out++ = {center + falling, uv.max, color};
    *out++ = {center - rising, {uv.min.x, uv.max.y}, color};
  }
  return out;
}

void add_quads(const Run& run, const Triangulation& how, const Fade& faded, Mesh& mesh) {
  const std::size_t first = mesh.vertices.size();
  mesh.vertices.resize(first + 4 * run.quads.size());
  const Vertex* end = write_quads(run, how, faded, &mesh.vertices[first]);
  mesh.vertices.resize(static_cast<std::size_t>(end - mesh.vertices.data()));

  const std::size_t first_index = mesh.indices.size();
  mesh.indices.resize(first_index + (mesh.vertices.size() - first) / 4 * 6);
  std::uint32_t* out = mesh.indices.data() + first_index;
  for (auto vertex = static_cast<std::uint32_t>(first); vertex < mesh.vertices.size(); vertex += 4) {
    out = std::ranges::copy(std::array{vertex, vertex + 1, vertex + 2, vertex, vertex + 2, vertex + 3}, out).out;
  }
}

void add_ribbon(const Run& run, const Triangulation& how, const Fade& faded, Mesh& mesh) {
  const Shading shade(run, faded);
  const auto [min, max] = without_neighbours(ribbon_frame(*run.material), *run.material);
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const Vertex& vertex : run.ribbon) {
    const Vec2 uv{std::clamp(vertex.uv.x, min.x, max.x), std::clamp(vertex.uv.y, min.y, max.y)};
    mesh.vertices.push_back({how.to_target * vertex.position, uv, shade(vertex.color)});
  }
  for (std::uint32_t index = first; index + 2 < mesh.vertices.size(); ++index) {
    const Vec2 a = mesh.vertices[index].position;
    const Vec2 b = mesh.vertices[index + 1].position;
    const Vec2 c = mesh.vertices[index + 2].position;
    if (a == b || b == c || a == c) continue;
    if (how.view && !how.view->overlaps(Rect{a, a}.joined({b, b}).joined({c, c}))) continue;
    for (const std::uint32_t corner : {0U, 1U, 2U}) mesh.indices.push_back(index + corner);
  }
}

}  // namespace

Rect FrameMap::operator[](std::size_t frame) const {
  return material_ ? without_neighbours(frame_of(*material_, frame), *material_) : frames_[frame];
}

void triangulate(const Run& run, const Triangulation& how, Mesh& mesh) {
  const Fade faded = fade(how.blend, tint_of(run).a);
  if (run.quads.empty()) {
    add_ribbon(run, how, faded, mesh);
  } else {
    add_quads(run, how, faded, mesh);
  }
}

}  // namespace mote::render
