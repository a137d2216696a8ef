#include <algorithm>
#include <cmath>
#include <mote/texture.hpp>
#include <string_view>

namespace mote {

Result<TextureRef> Texture::from_pixels(int width, int height, std::vector<std::uint8_t> rgba, Alpha alpha) {
  if (width <= 0 || height <= 0 ||
      rgba.size() != 4 * static_cast<std::size_t>(width) * static_cast<std::size_t>(height)) {
    return failure(Problem::bad_value, "", "a texture needs at least one pixel, and four bytes for each");
  }
  Texture texture(width, height, alpha);
  texture.content_hash_ = std::hash<std::string_view>{}({reinterpret_cast<const char*>(rgba.data()), rgba.size()});
  texture.pixels_ = std::move(rgba);
  return std::make_shared<const Texture>(std::move(texture));
}

Result<TextureRef> Texture::from_host(int width, int height, HostTexture host, Alpha alpha) {
  if (width <= 0 || height <= 0) return failure(Problem::bad_value, "", "a texture needs at least one pixel");
  Texture texture(width, height, alpha);
  texture.host_ = host;
  return std::make_shared<const Texture>(std::move(texture));
}

TextureRef Texture::soft_dot() {
  constexpr int kSide = 32;
  constexpr float kRadius = kSide / 2.0f;
  std::vector<std::uint8_t> rgba;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const float x = (static_cast<float>(column) + 0.5f) / kRadius - 1;
      const float y = (static_cast<float>(row) + 0.5f) / kRadius - 1;
      const float inside = std::max(0.0f, 1 - (x * x + y * y));
      rgba.insert(rgba.end(), 4, static_cast<std::uint8_t>(std::lround(255 * inside * inside)));
    }
  }
  return *from_pixels(kSide, kSide, std::move(rgba), Alpha::premultiplied);
}

}  // namespace mote
