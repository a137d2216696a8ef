#pragma once

#include <cstdint>
#include <mote/geometry.hpp>
#include <vector>

#include "common/arguments.hpp"

namespace mote::tools {

/// Four bytes a pixel, top row first.
struct Image {
  explicit Image(Extent extent, Color fill = {0, 0, 0, 0});

  [[nodiscard]] std::uint8_t* at(int x, int y) { return &rgba[offset(x, y)]; }
  [[nodiscard]] const std::uint8_t* at(int x, int y) const { return &rgba[offset(x, y)]; }

  Extent size;
  std::vector<std::uint8_t> rgba;

 private:
  [[nodiscard]] std::size_t offset(int x, int y) const {
    return 4 * (static_cast<std::size_t>(y) * static_cast<std::size_t>(size.width) + static_cast<std::size_t>(x));
  }
};

/// Copies all of `part`, which must fit, with its top left at (x, y).
void paste(Image& image, const Image& part, int x, int y);

/// Averages blocks of `factor` by `factor` pixels, which must be premultiplied.
[[nodiscard]] Image shrunk(const Image& image, int factor);

/// Added light has no alpha of its own, so it is first given as much as its brightest channel needs.
void unpremultiply(Image& image);

}  // namespace mote::tools
