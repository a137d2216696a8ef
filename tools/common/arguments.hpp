/// Values as they are written on the command line. Each parser gives nothing if its text is not such a value.
#pragma once

#include <cstdint>
#include <mote/geometry.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace mote::tools {

/// Pixels, or cells of a sheet.
struct Extent {
  int width = 0;
  int height = 0;

  friend constexpr bool operator==(Extent, Extent) = default;
};

/// Whole numbers from `first` to `last`, both included.
struct Interval {
  std::uint32_t first = 0;
  std::uint32_t last = 0;

  friend constexpr bool operator==(Interval, Interval) = default;
};

[[nodiscard]] std::optional<std::uint32_t> parse_whole(std::string_view text);
/// Never infinite or NaN.
[[nodiscard]] std::optional<float> parse_number(std::string_view text);
/// `640x360`; neither is 0.
[[nodiscard]] std::optional<Extent> parse_extent(std::string_view text);
/// `left,bottom,width,height`.
[[nodiscard]] std::optional<Rect> parse_rect(std::string_view text);
/// `#rgb`, `#rrggbb` or `#rrggbbaa`, with or without the `#`, or a plain name such as `black` or `transparent`.
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);
/// `30,1-5,60`. They come out in rising order, with no number twice.
[[nodiscard]] std::optional<std::vector<Interval>> parse_intervals(std::string_view text);

}  // namespace mote::tools
