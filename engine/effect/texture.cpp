#include <algorithm>
#include <array>
#include <cmath>
#include <mote/texture.hpp>
#include <string_view>
#include <tuple>

namespace mote {
namespace {

/// Premultiplying lost the colours of transparent texels, but a linear filter reads them. Each gets that of the texels
/// around it, so that edges have no fringe.
std::vector<std::uint8_t> straight_pixels(const Texture& premultiplied) {
  const std::span<const std::uint8_t> source = premultiplied.pixels();
  std::vector<std::uint8_t> rgba(source.begin(), source.end());
  unpremultiply(rgba);
  const int width = premultiplied.width();
  const int height = premultiplied.height();
  const auto offset = [&](int x, int y) { return 4 * static_cast<std::size_t>(std::ptrdiff_t{y} * width + x); };
  const auto sum_around = [&](int x, int y) {
    std::array<int, 4> sum{};
    for (int row = std::max(y - 1, 0); row <= std::min(y + 1, height - 1); ++row) {
      for (std::size_t at = offset(std::max(x - 1, 0), row); at < offset(std::min(x + 2, width), row); ++at) {
        sum[at % 4] += source[at];
      }
    }
    return sum;
  };
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (source[offset(x, y) + 3] != 0) continue;
      const std::array<int, 4> sum = sum_around(x, y);
      for (std::size_t channel = 0; channel < 3; ++channel) {
        const int level = sum[3] > 0 ? std::min(255 * sum[channel] / sum[3], 255) : 0;
        rgba[offset(x, y) + channel] = static_cast<std::uint8_t>(level);
      }
    }
  }
  return rgba;
}

std::vector<std::uint8_t> premultiplied_pixels(const Texture& straight) {
  std::vector<std::uint8_t> rgba(straight.pixels().begin(), straight.pixels().end());
  premultiply(rgba);
  return rgba;
}

}  // namespace

void premultiply(std::span<std::uint8_t> rgba) {
  for (std::size_t at = 0; at + 3 < rgba.size(); at += 4) {
    const unsigned factor = rgba[at + 3] + 1U;
    for (std::size_t channel = at; channel < at + 3; ++channel) {
      rgba[channel] = static_cast<std::uint8_t>(rgba[channel] * factor >> 8U);
    }
  }
}

void unpremultiply(std::span<std::uint8_t> rgba) {
  for (std::size_t at = 0; at + 3 < rgba.size(); at += 4) {
    const unsigned alpha = rgba[at + 3];
    for (std::size_t channel = at; channel < at + 3; ++channel) {
      const unsigned least = (rgba[channel] * 256U + alpha) / (alpha + 1);
      rgba[channel] = static_cast<std::uint8_t>(rgba[channel] >= alpha ? 255 : least);
    }
  }
}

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

TextureRef Texture::with_alpha(const TextureRef& texture, Alpha alpha) {
  if (texture->alpha_ == alpha || texture->host() != nullptr) return texture;
  Converted& converted = *texture->converted_;
  const std::scoped_lock lock(converted.mutex);
  if (!converted.texture) {
    const auto convert = alpha == Alpha::straight ? straight_pixels : premultiplied_pixels;
    converted.texture = *from_pixels(texture->width_, texture->height_, convert(*texture), alpha);
  }
  return converted.texture;
}

Color Texture::texel(int x, int y) const {
  const std::uint8_t* rgba = pixels_.data() + 4 * (std::ptrdiff_t{y} * width_ + x);
  const auto unit = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
  return {unit(rgba[0]), unit(rgba[1]), unit(rgba[2]), unit(rgba[3])};
}

bool operator==(const Texture& a, const Texture& b) {
  const auto content = [](const Texture& t) {
    return std::tie(t.content_hash_, t.width_, t.height_, t.alpha_, t.host_, t.pixels_);
  };
  return content(a) == content(b);
}

}  // namespace mote
