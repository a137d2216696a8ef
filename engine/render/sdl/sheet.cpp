#include "render/sdl/sheet.hpp"

#include <SDL_error.h>

#include <algorithm>
#include <bit>
#include <string>

namespace mote::sdl {
namespace {

/// Pixels on their way to SDL.
struct Canvas {
  /// Copies `from`, and repeats its edges `border` times, with the top left of all that at (`left`, `top`).
  void paste(const Texture& texture, const render::TexelBox& from, int border, int left, int top,
             Conversion conversion) {
    for (int y = -border; y < from.height() + border; ++y) {
      const std::ptrdiff_t row = from.top + std::clamp(y, 0, from.height() - 1);
      Rgba8* out = pixels.data() + std::ptrdiff_t{top + border + y} * width + left;
      for (int x = -border; x < from.width() + border; ++x) {
        const int column = from.left + std::clamp(x, 0, from.width() - 1);
        const std::uint8_t* texel = texture.pixels().data() + 4 * (row * texture.width() + column);
        *out++ = converted({texel[0], texel[1], texel[2], texel[3]}, conversion);
      }
    }
  }

  int width;
  int height;
  std::vector<Rgba8> pixels = std::vector<Rgba8>(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
};

}  // namespace

tl::unexpected<Diagnostic> sdl_failure(const char* what) {
  return failure(Problem::graphics, "", std::string("SDL could not ") + what + ": " + SDL_GetError());
}

Result<Sheet> Sheet::create(SDL_Renderer* renderer, const Material& material, Conversion conversion) {
  const std::size_t count = render::frame_count(material);
  const int border = count > 1 ? 1 : 0;
  int cell_width = 0;
  int cell_height = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const render::TexelBox texels = render::frame_of(material, index).texels;
    cell_width = std::max(cell_width, texels.width() + 2 * border);
    cell_height = std::max(cell_height, texels.height() + 2 * border);
  }

  // The software driver rounds coordinates down to whole texels, so theirs must be exact.
  const auto side = [&](int least) {
    return border > 0 ? static_cast<int>(std::bit_ceil(static_cast<unsigned>(least))) : least;
  };
  const int columns = std::max(material.columns, 1);
  Canvas canvas{side(cell_width * columns), side(cell_height * (static_cast<int>(count) / columns))};

  Sheet sheet;
  for (std::size_t index = 0; index < count; ++index) {
    const render::Frame frame = render::frame_of(material, index);
    const int left = static_cast<int>(index) % columns * cell_width;
    const int top = static_cast<int>(index) / columns * cell_height;
    canvas.paste(*material.texture, frame.texels, border, left, top, conversion);
    const auto on_canvas = [&](Vec2 texel) {
      const Vec2 at = texel + render::to_vec2(left + border - frame.texels.left, top + border - frame.texels.top);
      const Vec2 size = render::to_vec2(canvas.width, canvas.height);
      return Vec2{std::clamp(at.x / size.x, 0.0f, 1.0f), std::clamp(at.y / size.y, 0.0f, 1.0f)};
    };
    sheet.frames.push_back({on_canvas(frame.area.min), on_canvas(frame.area.max)});
  }

  sheet.texture.reset(
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, canvas.width, canvas.height));
  if (!sheet.texture || SDL_UpdateTexture(sheet.texture.get(), nullptr, canvas.pixels.data(), 4 * canvas.width) != 0) {
    return sdl_failure("make a texture");
  }
  SDL_SetTextureScaleMode(sheet.texture.get(), scale_mode(material.filter));
  sheet.outlines = render::fit_outlines(material);
  return sheet;
}

}  // namespace mote::sdl
