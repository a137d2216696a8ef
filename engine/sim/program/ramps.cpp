#include "sim/program/ramps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace mote::sim {
namespace {

template <class Key>
std::vector<Key> by_time(const std::vector<Key>& keys) {
  std::vector<Key> sorted;  // Keys at one time keep their order, and make a step.
  for (const Key& key : keys) sorted.insert(std::ranges::upper_bound(sorted, key.time, {}, &Key::time), key);
  return sorted;
}

std::uint32_t twice(int value) { return static_cast<std::uint32_t>(value) * 0x10001U; }

ColorRamps::Channels fixed_point(Color color, float scale) {
  const auto half = [&](float channel) -> std::uint32_t {
    const long value = std::lround(channel * scale * (1 << ColorRamps::kOneBits));
    return static_cast<std::uint16_t>(std::clamp(value, -32767L, 32767L));
  };
  return {half(color.r) | half(color.b) << 16U, half(color.g) | half(color.a) << 16U};
}

}  // namespace

Ramps Ramps::from(const Curve& curve) {
  constexpr float kStepLength = 1e-6f;  // Of the jump between two keys at one time.
  if (curve.empty()) return {};
  const Curve keys = by_time(curve);
  Ramps result{.start = keys.front().value};
  for (std::size_t next = 1; next < keys.size(); ++next) {
    const CurveKey& key = keys[next - 1];
    const float length = std::max(keys[next].time - key.time, kStepLength);
    if (keys[next].value != key.value)
      result.ramps.push_back({key.time, length, (keys[next].value - key.value) / length});
  }
  return result;
}

float peak_of(const Curve& curve) {
  float peak = curve.empty() ? 1 : 0;
  for (const CurveKey& key : curve) peak = std::max(peak, std::abs(key.value));
  return peak;
}

ColorRamps ColorRamps::from(const Gradient& gradient) {
  const Gradient keys = by_time(gradient);
  const auto time_of = [](const GradientKey& key) {
    return std::min(static_cast<int>(std::lround(key.time * 32768)), 32767);
  };
  ColorRamps result{.start = fixed_point(keys.empty() ? Color{} : keys.front().color, 1)};
  for (std::size_t next = 1; next < keys.size(); ++next) {
    const Color a = keys[next - 1].color;
    const Color b = keys[next].color;
    if (a == b) continue;
    const int from = time_of(keys[next - 1]);
    const auto length = static_cast<std::uint16_t>(std::max(time_of(keys[next]) - from, 1));
    const int shift = std::countl_zero(length) - 1;
    result.ramps.push_back(
        {twice(from), twice(length), twice(1 << shift),
         fixed_point({b.r - a.r, b.g - a.g, b.b - a.b, b.a - a.a}, 32768 / static_cast<float>(length << shift))});
  }
  return result;
}

ColorRamps ColorRamps::from_alpha(const Curve& curve) {
  Gradient gradient;
  for (const CurveKey& key : curve) gradient.push_back({key.time, {.a = std::clamp(key.value, 0.0f, 1.0f)}});
  return from(gradient);
}

}  // namespace mote::sim
