#include "common/arguments.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <memory>
#include <mote/parameters.hpp>

namespace mote::tools {
namespace {

template <class T, class... Base>
std::optional<T> from_text(std::string_view text, Base... base) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  T value{};
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value, base...);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

/// The values between any of the `separators`, or none if one of them is bad.
template <class T>
std::vector<T> parse_each(std::string_view text, std::string_view separators,
                          std::optional<T> (*parse)(std::string_view)) {
  std::vector<T> values;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    const std::optional<T> value = parse(text.substr(start, end - start));
    if (!value) return {};
    values.push_back(*value);
    start = end + 1;
  }
  return values;
}

std::optional<Interval> parse_interval(std::string_view text) {
  const auto ends = parse_each(text, "-", parse_whole);
  if (ends.empty() || ends.size() > 2 || ends.front() > ends.back()) return std::nullopt;
  return Interval{ends.front(), ends.back()};
}

}  // namespace

std::optional<std::uint32_t> parse_whole(std::string_view text) { return from_text<std::uint32_t>(text); }

std::optional<float> parse_number(std::string_view text) {
  const auto number = from_text<float>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<Extent> parse_extent(std::string_view text) {
  const auto sides = parse_each(text, "xX", from_text<int>);
  if (sides.size() != 2 || std::ranges::min(sides) < 1) return std::nullopt;
  return Extent{sides[0], sides[1]};
}

std::optional<Rect> parse_rect(std::string_view text) {
  const auto numbers = parse_each(text, ",", parse_number);
  if (numbers.size() != 4) return std::nullopt;
  const Rect rect{{numbers[0], numbers[1]}, {numbers[0] + numbers[2], numbers[1] + numbers[3]}};
  return rect.size().x > 0 && rect.size().y > 0 ? std::optional(rect) : std::nullopt;
}

std::optional<Color> parse_color(std::string_view text) {
  // As CSS has them.
  constexpr auto kNames = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"transparent", "00000000"},
      {"black", "000"},
      {"white", "fff"},
      {"grey", "808080"},
      {"gray", "808080"},
      {"red", "f00"},
      {"green", "008000"},
      {"blue", "00f"},
      {"yellow", "ff0"},
      {"cyan", "0ff"},
      {"magenta", "f0f"},
  });
  for (const auto& [name, hex] : kNames) {
    if (same_name(name, text)) text = hex;
  }
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 3 && text.size() != 6 && text.size() != 8) return std::nullopt;

  const std::size_t digits = text.size() == 3 ? 1 : 2;
  std::array<float, 4> channels{1, 1, 1, 1};
  for (std::size_t i = 0; i * digits < text.size(); ++i) {
    const auto level = from_text<std::uint8_t>(text.substr(i * digits, digits), 16);
    if (!level) return std::nullopt;
    channels[i] = static_cast<float>(*level) / (digits == 1 ? 15.0f : 255.0f);
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

std::optional<std::vector<Interval>> parse_intervals(std::string_view text) {
  auto written = parse_each(text, ",", parse_interval);
  if (written.empty()) return std::nullopt;
  std::ranges::sort(written, {}, &Interval::first);
  std::vector<Interval> merged{written.front()};
  for (const Interval& next : written) {
    if (next.first > merged.back().last) merged.push_back(next);
    merged.back().last = std::max(merged.back().last, next.last);
  }
  return merged;
}

}  // namespace mote::tools
