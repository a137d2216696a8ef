#include "export/image.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace mote::tools {

Image::Image(Extent extent, Color fill) : size(extent), rgba(offset(0, extent.height)) {
  if (fill == Color{0, 0, 0, 0}) return;
  const auto byte = [](float level) { return static_cast<std::uint8_t>(std::lround(255 * level)); };
  const std::array pixel{byte(fill.r), byte(fill.g), byte(fill.b), byte(fill.a)};
  for (std::size_t i = 0; i < rgba.size(); ++i) rgba[i] = pixel[i % 4];
}

void paste(Image& image, const Image& part, int x, int y) {
  for (int row = 0; row < part.size.height; ++row) {
    std::copy_n(part.at(0, row), 4 * part.size.width, image.at(x, y + row));
  }
}

Image shrunk(const Image& image, int factor) {
  Image small({image.size.width / factor, image.size.height / factor});
  const int count = factor * factor;
  for (int y = 0; y < small.size.height; ++y) {
    for (int x = 0; x < small.size.width; ++x) {
      std::array<int, 4> sums{};
      for (int down = 0; down < factor; ++down) {
        const std::uint8_t* row = image.at(x * factor, y * factor + down);
        for (std::size_t i = 0; i < 4 * static_cast<std::size_t>(factor); ++i) sums[i % 4] += row[i];
      }
      std::ranges::transform(sums, small.at(x, y),
                             [&](int sum) { return static_cast<std::uint8_t>((sum + count / 2) / count); });
    }
  }
  return small;
}

void unpremultiply(Image& image) {
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
    std::uint8_t* const pixel = &image.rgba[i];
    const int alpha = pixel[3] = *std::max_element(pixel, pixel + 4);
    if (alpha == 0 || alpha == 255) continue;
    for (int c = 0; c < 3; ++c) pixel[c] = static_cast<std::uint8_t>((pixel[c] * 255 + alpha / 2) / alpha);
  }
}

}  // namespace mote::tools
