/// The shipped textures are formulas. These are the terms that they are written in.
#pragma once

#include <algorithm>
#include <cmath>
#include <mote/geometry.hpp>
#include <numbers>
#include <string_view>
#include <vector>

namespace mote::textures {

inline constexpr float kTau = 2 * std::numbers::pi_v<float>;

struct Frame {
  int index = 0;
  float time = 0;  ///< The share of the flipbook that comes before it.
};

/// The colour at a point of a frame, which runs from -1 to 1 both ways with y up.
using Painter = Color (*)(Vec2 p, Frame frame);

struct Recipe {
  std::string_view name;
  Painter paint;
  int width = 64;  ///< Of one frame.
  int height = 64;
  int columns = 1;
  int rows = 1;
  bool colored = false;  ///< RGBA, which cocos2d-x premultiplies. Otherwise grey and alpha, which it does not.
  int samples = 3;       ///< Each way in a texel; 1 keeps edges hard.
};

[[nodiscard]] std::vector<Recipe> lights();
[[nodiscard]] std::vector<Recipe> vapours();
[[nodiscard]] std::vector<Recipe> shapes();

inline float length(Vec2 p) { return std::hypot(p.x, p.y); }
inline float angle(Vec2 p) { return std::atan2(p.y, p.x); }
inline Vec2 polar(float radius, float radians) { return {radius * std::cos(radians), radius * std::sin(radians)}; }
inline Vec2 turned(Vec2 p, float radians) { return polar(length(p), angle(p) + radians); }
inline float saturate(float x) { return std::clamp(x, 0.0f, 1.0f); }
inline float bell(float x, float width) { return std::exp(-x * x / (width * width)); }
inline Color grey(float level, float alpha) { return {level, level, level, alpha}; }
inline Color white(float alpha) { return grey(1, alpha); }

inline Color mix(Color a, Color b, float t) {
  return {std::lerp(a.r, b.r, t), std::lerp(a.g, b.g, t), std::lerp(a.b, b.b, t), std::lerp(a.a, b.a, t)};
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lesser.
inline float ramp(float from, float to, float x) {
  const float t = saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/// Fades what would otherwise be cut off by the frame's edge.
inline float vignette(Vec2 p) { return ramp(0.98f, 0.72f, length(p)); }

inline float distance_to_segment(Vec2 p, Vec2 a, Vec2 b) {
  const Vec2 along = b - a;
  const Vec2 to_p = p - a;
  return length(to_p - along * saturate((to_p.x * along.x + to_p.y * along.y) / std::pow(length(along), 2.0f)));
}

/// Folds the plane into half of one of `count` wedges about the x axis, as a kaleidoscope does.
inline Vec2 folded(Vec2 p, float count) { return polar(length(p), std::abs(std::remainder(angle(p), kTau / count))); }

/// Perlin noise from about -1 to 1, with detail halving in size and strength for each octave.
[[nodiscard]] float noise(Vec2 p, float z, int octaves = 1);

/// A fixed random number from 0 to 1 for each pair.
[[nodiscard]] float chance(int a, int b);

}  // namespace mote::textures
