#include "render/triangles.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mote::render {
namespace {

/// The cosine and sine of a Quad's rotation, to within 4e-6, and several times sooner than the library's.
Vec2 direction_of(std::uint16_t rotation) {
  const unsigned quarter = (rotation + 0x2000U) >> 14U;
  const float x =
      static_cast<float>(rotation - static_cast<int>(quarter << 14U)) * (std::numbers::pi_v<float> / 32'768);
  const float xx = x * x;
  const float sine = x * (1 - xx * (1.0f / 6 - xx * (1.0f / 120 - xx * (1.0f / 5040))));
  const float cosine = 1 - xx * (0.5f - xx * (1.0f / 24 - xx * (1.0f / 720)));
  static constexpr std::array<Vec2, 4> kQuarters{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const Vec2 base = kQuarters[quarter % 4];
  return base * cosine + Vec2{-base.y, base.x} * sine;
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

std::size_t level_of(Rgba8 color, Influence influence) {
  const auto brightness = static_cast<float>(std::max({color.r, color.g, color.b}));
  return outline_level(influence.strength(brightness * (1.0f / 255), static_cast<float>(color.a) * (1.0f / 255)));
}

/// False for a quad that is not a number.
bool touches(const Rect& view, Vec2 center, const Mat2& sides) {
  const Vec2 reach =
      Vec2{std::abs(sides.x_axis.x) + std::abs(sides.y_axis.x), std::abs(sides.x_axis.y) + std::abs(sides.y_axis.y)} *
      0.5f;
  return view.overlaps({center - reach, center + reach});
}

void add_quads(const Run& run, const Triangulation& how, const Fade& faded, Mesh& mesh) {
  const Shading shade(run, faded);
  const Influence influence = influence_of(how.blend);
  const bool judges = how.skip_faint && influence.bounded;
  const std::size_t last_frame = frame_count(*run.material) - 1;
  const Mat2 shared_basis = how.to_target.basis * run.basis;
  const float unit = run.size_unit * faded.size;
  const float aspect = run.material->aspect;

  const std::size_t first_vertex = mesh.vertices.size();
  mesh.vertices.resize(first_vertex + 4 * run.quads.size());
  Vertex* out = mesh.vertices.data() + first_vertex;
  std::size_t frame = 0;
  Rect uv = how.frames[frame];
  for (std::size_t index = 0; index < run.quads.size(); ++index) {
    const Quad& quad = run.quads[index];
    const Rgba8 color = shade(quad.color);
    const std::size_t level = judges ? level_of(color, influence) : 0;
    if (how.skip_faint && (quad.size == 0 || level == kOutlineLevels - 1)) continue;
    if (!run.frames.empty() && run.frames[index] != frame) {
      frame = std::min<std::size_t>(run.frames[index], last_frame);
      uv = how.frames[frame];
    }
    const Rect box = how.outlines.empty() ? Rect{{0, 0}, {1, 1}} : how.outlines[frame][level].box;
    if (box.min.x == box.max.x) continue;

    // From the frame's axes, y down, to the target's.
    const Vec2 turn = (quad.rotation == 0 ? Vec2{1, 0} : direction_of(quad.rotation)) * (quad.size * unit);
    const Mat2 basis = run.bases.empty() ? shared_basis : how.to_target.basis * run.bases[index];
    const Mat2 sides = basis * Mat2{Vec2{turn.x, -turn.y} * aspect, {-turn.y, -turn.x}};
    const Vec2 center = how.to_target * quad.center;
    if (how.view && !touches(*how.view, center, sides)) continue;

    for (const Vec2 point : {box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}}) {
      *out++ = {center + sides * (point - Vec2{0.5f, 0.5f}), scaled(uv.min, Vec2{1, 1} - point) + scaled(uv.max, point),
                color};
    }
  }
  mesh.vertices.resize(static_cast<std::size_t>(out - mesh.vertices.data()));

  const std::size_t first_index = mesh.indices.size();
  mesh.indices.resize(first_index + (mesh.vertices.size() - first_vertex) / 4 * 6);
  auto vertex = static_cast<std::uint32_t>(first_vertex);
  for (auto at = mesh.indices.begin() + static_cast<std::ptrdiff_t>(first_index); at != mesh.indices.end();
       vertex += 4) {
    for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) *at++ = vertex + corner;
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
