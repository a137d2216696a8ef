/// Curves and gradients as sums of clamped ramps, which need no search and so suit SIMD.
#pragma once

#include <cstdint>
#include <mote/definition.hpp>
#include <vector>

namespace mote::sim {

/// `start + Σ slope * clamp(t - from, 0, length)`.
struct Ramps {
  struct Ramp {
    float from, length, slope;
  };

  float start = 1;
  std::vector<Ramp> ramps{};

  [[nodiscard]] static Ramps from(const Curve& curve);
};

/// The greatest magnitude that a curve takes.
[[nodiscard]] float peak_of(const Curve& curve);

/// Ramps in 16-bit fixed point, with two channels to a word as in the pool. Times are in 32,768ths of a life.
struct ColorRamps {
  static constexpr int kOneBits = 14;  ///< A factor of 1 is 1 << kOneBits.

  struct Channels {
    std::uint32_t red_blue, green_alpha;
  };
  struct Ramp {
    std::uint32_t from, length;  ///< These three are each written twice, once for each channel.
    std::uint32_t stretch;       ///< The power of two that brings `length` up to 15 bits.
    Channels rise;               ///< Over 32,768 of those stretched steps.
  };

  Channels start{};
  std::vector<Ramp> ramps{};

  [[nodiscard]] static ColorRamps from(const Gradient& gradient);
  [[nodiscard]] static ColorRamps from_alpha(const Curve& curve);
};

}  // namespace mote::sim
