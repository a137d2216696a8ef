#include <algorithm>
#include <array>
#include <cmath>
#include <mote/sdl_renderer.hpp>
#include <utility>

#include "render/caches.hpp"
#include "render/runs.hpp"
#include "render/sdl/sheet.hpp"
#include "render/triangles.hpp"

namespace mote {
namespace {

/// So many at a time that their vertices are still in the cache when SDL copies them.
constexpr std::size_t kQuadsPerCall = 2048;

/// The software driver scales a whole sprite before it clips it, which for a vast one takes gigabytes. Moves the
/// other triangles to the front, and returns them.
std::span<std::uint32_t> without_vast(std::span<std::uint32_t> indices, std::span<const Vertex> vertices,
                                      Vec2 pixels_per_unit) {
  constexpr float kLongestSide = 8192;
  const auto is_short = [&](std::uint32_t from, std::uint32_t to) {
    const Vec2 side = render::scaled(vertices[to].position - vertices[from].position, pixels_per_unit);
    return side.x * side.x + side.y * side.y <= kLongestSide * kLongestSide;
  };
  std::size_t kept = 0;
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    const auto [a, b, c] = std::array{indices[first], indices[first + 1], indices[first + 2]};
    if (!is_short(a, b) || !is_short(b, c) || !is_short(c, a)) continue;
    for (const std::uint32_t corner : {a, b, c}) indices[kept++] = corner;
  }
  return indices.first(kept);
}

/// A ribbon's coordinates span the whole texture.
Material whole_texture(Material material) {
  material.region = Material{}.region;
  material.columns = material.rows = 1;
  return material;
}

}  // namespace

class SdlRenderer::Impl {
 public:
  Impl(SDL_Renderer* renderer, const SDL_RendererInfo& info)
      : renderer_(renderer), software_((info.flags & SDL_RENDERER_SOFTWARE) != 0) {}

  DrawReport draw(const DrawList& list, const Camera& camera, const DrawOptions& options) {
    ++draws_;
    pictures_.sweep();
    SDL_Rect viewport;
    SDL_RenderGetViewport(renderer_, &viewport);
    const Vec2 size = render::to_vec2(viewport.w, viewport.h);
    to_screen_ = camera.world_to_screen(size, list.y_axis);
    // SDL reports a scaled viewport rounded down.
    screen_ = {{0, 0}, size + Vec2{1, 1}};
    SDL_RenderGetScale(renderer_, &pixels_per_unit_.x, &pixels_per_unit_.y);

    render::for_each_shown(list.runs, [&](const Run& run) { add(run, options); });
    flush();
    return std::exchange(report_, {});
  }

  Result<void> upload(const Material& material) {
    pictures_.sweep();
    return brush_for(material, Target::opaque).map([](const Brush&) {});
  }

  void forget_textures() { pictures_ = {}; }

  [[nodiscard]] std::size_t texture_count() const {
    std::size_t count = 0;
    for (const auto& picture : pictures_.hold_all()) count += picture.value->size();
    return count;
  }

 private:
  /// What triangles must have in common to go to SDL together.
  struct Pen {
    SDL_Texture* texture = nullptr;
    SDL_BlendMode mode = SDL_BLENDMODE_NONE;
    Filter filter = Filter::linear;

    friend bool operator==(const Pen&, const Pen&) = default;
  };

  struct Brush {
    Pen pen;
    sdl::Substitute blending;
    const sdl::Sheet* sheet = nullptr;  ///< Null for the game's own texture.
  };

  void note(const Diagnostic& error) {
    if (!report_.error) report_.error = error;
  }

  /// SDL tells which modes a driver has only by refusing the others.
  bool supports(SDL_BlendMode mode) {
    const auto known = std::ranges::find(modes_, mode, &Support::mode);
    if (known != modes_.end()) return known->supported;
    SDL_BlendMode before = SDL_BLENDMODE_NONE;
    SDL_GetRenderDrawBlendMode(renderer_, &before);
    modes_.push_back({mode, SDL_SetRenderDrawBlendMode(renderer_, mode) == 0});
    SDL_SetRenderDrawBlendMode(renderer_, before);
    return modes_.back().supported;
  }

  Result<Brush> brush_for(const Material& material, Target target) {
    const Blend blend = render::blend_without_shader(material);
    sdl::Substitute blending{.mode = sdl::custom_mode(blend, target), .blend = blend, .exact = true};
    if (!supports(blending.mode)) blending = sdl::substitute_for(material);
    if (material.premultiply_texel) blending.exact = false;

    if (const HostTexture* host = material.texture->host()) {
      SDL_Texture* const* texture = std::get_if<SDL_Texture*>(host);
      if (!texture || !*texture) return failure(Problem::graphics, "", "the game's texture is not an SDL_Texture");
      return Brush{{*texture, blending.mode, material.filter}, blending};
    }
    const Result<sdl::Sheet>& sheet = pictures_.find_or_add(material.texture).find_or_add(material, draws_, [&] {
      return sdl::Sheet::create(renderer_, material, blending.conversion);
    });
    if (!sheet) return tl::unexpected(sheet.error());
    return Brush{{sheet->texture.get(), blending.mode, material.filter}, blending, &*sheet};
  }

  void add(const Run& run, const DrawOptions& options) {
    const Material& material = *run.material;
    const Result<Brush> brush =
        run.quads.empty() ? brush_for(whole_texture(material), options.target) : brush_for(material, options.target);
    if (!brush) return note(brush.error());
    if (!brush->blending.exact) ++report_.inexact_runs;
    if (brush->pen != pen_ || brush->blending.conversion != conversion_) flush();
    pen_ = brush->pen;
    conversion_ = brush->blending.conversion;

    render::Triangulation how{
        .blend = brush->blending.blend, .to_target = to_screen_, .view = screen_, .skip_faint = options.trim};
    if (brush->sheet) how.frames = brush->sheet->frames;
    // The software driver snaps corners to whole texels and pixels, so that an outline would make sprites tremble.
    if (brush->sheet && options.trim && !software_ && brush->blending.exact) {
      how.outlines = brush->sheet->outlines;
      how.least_cut = render::kLeastCutPixels / std::abs(pixels_per_unit_.x * pixels_per_unit_.y);
    }

    if (run.quads.empty()) {
      flush_if_full();
      writer_.add_ribbon(run, how);
      report_.ribbon_vertices += run.ribbon.size();
    }
    for (std::size_t first = 0; first < run.quads.size(); first += kQuadsPerCall) {
      flush_if_full();
      report_.quads +=
          writer_.add_quads(render::slice_of(run, first, std::min(kQuadsPerCall, run.quads.size() - first)), how);
    }
  }

  void flush_if_full() {
    if (writer_.vertices().size() >= 4 * kQuadsPerCall) flush();
  }

  void flush() {
    const std::span vertices = writer_.vertices();
    std::span indices = writer_.indices();
    if (conversion_ != sdl::Conversion::none) {
      for (Vertex& vertex : vertices) vertex.color = sdl::converted(vertex.color, conversion_);
    }
    if (software_) indices = without_vast(indices, vertices, pixels_per_unit_);
    if (indices.size() < writer_.indices().size()) {
      note(failure(Problem::over_limit, "", "SDL's software driver cannot draw a particle over 8192 pixels across")
               .value());
    }
    if (!indices.empty()) submit(vertices, indices);
    writer_.start_again();
  }

  /// The texture may be the game's, so its settings are put back.
  void submit(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices) {
    SDL_BlendMode mode = SDL_BLENDMODE_NONE;
    SDL_ScaleMode scaling = SDL_ScaleModeLinear;
    SDL_GetTextureBlendMode(pen_.texture, &mode);
    SDL_GetTextureScaleMode(pen_.texture, &scaling);
    const bool rescales = scaling != sdl::scale_mode(pen_.filter);
    if (rescales) set_scale_mode(sdl::scale_mode(pen_.filter));
    SDL_SetTextureBlendMode(pen_.texture, pen_.mode);

    const Vertex& first = vertices.front();
    constexpr int kStride = sizeof(Vertex);
    const int status = SDL_RenderGeometryRaw(renderer_, pen_.texture, &first.position.x, kStride,
                                             reinterpret_cast<const SDL_Color*>(&first.color), kStride, &first.uv.x,
                                             kStride, static_cast<int>(vertices.size()), indices.data(),
                                             static_cast<int>(indices.size()), sizeof(std::uint32_t));
    if (status != 0) note(sdl::sdl_failure("draw").value());
    ++report_.draw_calls;
    report_.bytes_streamed += vertices.size_bytes() + indices.size_bytes();

    SDL_SetTextureBlendMode(pen_.texture, mode);
    if (rescales) set_scale_mode(scaling);
  }

  /// Unlike a blend mode, this would also act on what SDL has queued.
  void set_scale_mode(SDL_ScaleMode scaling) const {
    SDL_RenderFlush(renderer_);
    SDL_SetTextureScaleMode(pen_.texture, scaling);
  }

  struct Support {
    SDL_BlendMode mode;
    bool supported;
  };

  SDL_Renderer* renderer_;
  bool software_;
  std::vector<Support> modes_;
  render::TextureCache<render::SheetCache<Result<sdl::Sheet>>> pictures_;
  std::uint64_t draws_ = 0;
  Mesh mesh_;
  render::MeshWriter writer_{mesh_};

  // Of the draw in progress.
  Affine to_screen_;
  Rect screen_;
  Vec2 pixels_per_unit_;
  Pen pen_;
  sdl::Conversion conversion_ = sdl::Conversion::none;  ///< What the colours that are waiting still need.
  DrawReport report_;
};

Result<SdlRenderer> SdlRenderer::create(SDL_Renderer* renderer) {
  SDL_RendererInfo info;
  if (SDL_GetRendererInfo(renderer, &info) != 0) return sdl::sdl_failure("describe the renderer");
  return SdlRenderer(std::make_unique<Impl>(renderer, info));
}

SdlRenderer::SdlRenderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
SdlRenderer::SdlRenderer(SdlRenderer&&) noexcept = default;
SdlRenderer& SdlRenderer::operator=(SdlRenderer&&) noexcept = default;
SdlRenderer::~SdlRenderer() = default;

DrawReport SdlRenderer::draw(const DrawList& list, const Camera& camera, const DrawOptions& options) {
  return impl_->draw(list, camera, options);
}

Result<void> SdlRenderer::upload(const Material& material) { return impl_->upload(material); }

void SdlRenderer::forget_textures() { impl_->forget_textures(); }

std::size_t SdlRenderer::texture_count() const { return impl_->texture_count(); }

}  // namespace mote
