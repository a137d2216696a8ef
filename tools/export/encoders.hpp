/// From frames to the bytes of a file.
#pragma once

#include <cmath>
#include <functional>
#include <mote/diagnostic.hpp>
#include <optional>
#include <string>

#include "export/image.hpp"

namespace mote::tools {

/// Frames that are made as they are needed, so that a long animation takes little memory. It loops for ever.
struct Film {
  Extent size{};
  int frames = 1;
  float fps = 25;
  std::function<Result<Image>(int index)> frame{};  ///< Is called once for each, in order.

  /// When a frame begins, in a file's whole `units` of a second. Rounding each delay instead would drift.
  [[nodiscard]] int timestamp(int index, double units) const {
    return static_cast<int>(std::lround(index * units / fps));
  }
};

/// Browsers slow down a GIF whose frames are shorter than 2/100 s.
inline constexpr float kGifMostFps = 50;

[[nodiscard]] Result<std::string> encode_gif(const Film& film);
/// Lossless unless there is a `quality`, from 0 to 100.
[[nodiscard]] Result<std::string> encode_webp(const Film& film, std::optional<float> quality);

}  // namespace mote::tools
