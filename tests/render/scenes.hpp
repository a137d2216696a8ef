#pragma once

// What the renderers' tests draw, and the arithmetic that says what they should see.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <mote/drawing.hpp>
#include <ostream>
#include <vector>

#include "support/gl_context.hpp"

namespace mote {

inline void PrintTo(Rgba8 color, std::ostream* out) {
  *out << '(' << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << ')';
}

namespace test {

inline constexpr int kSide = 64;
inline constexpr Camera kCamera = Camera::pixels(kSide, kSide);
inline constexpr Vec2 kMiddle{32, 32};

inline constexpr Rgba8 kBlack{0, 0, 0, 255};
inline constexpr Rgba8 kWhite{255, 255, 255, 255};
inline constexpr Rgba8 kRed{255, 0, 0, 255};
inline constexpr Rgba8 kGreen{0, 255, 0, 255};
inline constexpr Rgba8 kBlue{0, 0, 255, 255};
inline constexpr Rgba8 kClear{0, 0, 0, 0};

inline constexpr Blend kAdditive{BlendFactor::src_alpha, BlendFactor::one};
inline constexpr Blend kOver{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha};
inline constexpr Blend kReplace{BlendFactor::one, BlendFactor::zero};

inline std::uint8_t to_byte(double unit) {
  return static_cast<std::uint8_t>(std::lround(255 * std::clamp(unit, 0.0, 1.0)));
}

inline TextureRef painted(int width, int height, const std::function<Rgba8(int x, int y)>& paint,
                          Alpha alpha = Alpha::premultiplied) {
  std::vector<std::uint8_t> rgba;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Rgba8 texel = paint(x, y);
      rgba.insert(rgba.end(), {texel.r, texel.g, texel.b, texel.a});
    }
  }
  return *Texture::from_pixels(width, height, std::move(rgba), alpha);
}

inline TextureRef solid(Rgba8 color, int width = 4, int height = 4) {
  return painted(width, height, [&](int, int) { return color; });
}

/// Red and green above, blue and white below.
inline TextureRef quarters() {
  return painted(16, 16, [](int x, int y) { return y < 8 ? (x < 8 ? kRed : kGreen) : (x < 8 ? kBlue : kWhite); });
}

/// The colours a quarter of the way in from each corner: top left, top right, bottom left, bottom right.
inline std::array<Rgba8, 4> corners_of(const Picture& picture) {
  return {picture.at(16, 16), picture.at(48, 16), picture.at(16, 48), picture.at(48, 48)};
}

inline Quad quad_at(Vec2 center, int size, Rgba8 color = kWhite, double turns = 0) {
  return {center, static_cast<std::uint16_t>(size), static_cast<std::uint16_t>(turns * 65'536), color};
}

inline int count_of(const Picture& picture, Rgba8 color) {
  return static_cast<int>(std::ranges::count(picture.pixels, color));
}

inline testing::AssertionResult is_near(Rgba8 found, Rgba8 expected, int tolerance = 2) {
  if (greatest_difference({1, 1, {found}}, {1, 1, {expected}}) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(found) << " is not near "
                                     << testing::PrintToString(expected);
}

inline std::vector<Blend> every_blend() {
  std::vector<Blend> blends;
  constexpr std::array kFactors{0, 1, 768, 769, 770, 771, 772, 773, 774, 775, 776};
  for (const int source : kFactors) {
    for (const int destination : kFactors) blends.push_back({BlendFactor(source), BlendFactor(destination)});
  }
  return blends;
}

inline std::string name_of(Blend blend) {
  return std::to_string(static_cast<int>(blend.source)) + ", " + std::to_string(static_cast<int>(blend.destination));
}

/// OpenGL's blend equation on an opaque target, from its specification, and then mixed with what was there.
inline Rgba8 blended(Blend blend, Rgba8 color, Rgba8 texel, Rgba8 behind, double opacity = 1) {
  const double alpha = color.a / 255.0 * texel.a / 255.0;
  const auto channel = [&](std::uint8_t Rgba8::* which) {
    const double source = color.*which / 255.0 * (texel.*which) / 255.0;
    const double destination = behind.*which / 255.0;
    const auto factor = [&](BlendFactor name) {
      const std::array from_768{source, 1 - source, alpha, 1 - alpha, 1.0, 0.0, destination, 1 - destination, 0.0};
      const auto number = static_cast<std::size_t>(name);
      return number < 2 ? static_cast<double>(number) : from_768.at(number - 768);
    };
    const double result = source * factor(blend.source) + destination * factor(blend.destination);
    return to_byte(destination + (result - destination) * opacity);
  };
  return {channel(&Rgba8::r), channel(&Rgba8::g), channel(&Rgba8::b), behind.a};
}

}  // namespace test
}  // namespace mote
