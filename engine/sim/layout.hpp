/// What a particle is made of, and which parts of it a pool must hold.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "sim/aligned.hpp"
#include "sim/enum_set.hpp"

namespace mote::sim {

/// A field of every particle in a pool, 32 bits wide. A `_change` is what its field gains over the whole life.
enum class Stream : std::uint8_t {
  id,  ///< An integer.
  radial,
  tangential,
  mass,
  birth,  ///< A Moment.
  pace,   ///< The share of its life that passes in one moment; infinite once killed.
  x,      ///< In the emitter's axes: at birth, or at the last tick if the pool is stepped.
  y,
  velocity_x,  ///< Likewise; pixels a second.
  velocity_y,
  size,
  size_change,
  rotation,  ///< Turns.
  rotation_change,
  red_blue,  ///< Two 16-bit channels, from 0 to kFullChannel.
  red_blue_change,
  green_alpha,
  green_alpha_change,
  origin_x,  ///< Where the emitter was at the birth.
  origin_y,
  basis_xx,  ///< How it was turned and scaled.
  basis_xy,
  basis_yx,
  basis_yy,
  step_x,  ///< The way moved in the last tick and the one before, where velocity does not tell.
  step_y,
  prior_step_x,
  prior_step_y,
  birth_x,  ///< Where a young trail ends.
  birth_y,

  // In radius mode the four streams of motion hold these.
  orbit_angle = x,  ///< Turns.
  orbit_radius = y,
  orbit_speed = velocity_x,  ///< Turns a second.
  orbit_radius_change = velocity_y,
};
inline constexpr std::size_t kStreamCount = static_cast<std::size_t>(Stream::birth_y) + 1;

using Streams = EnumSet<Stream>;
inline constexpr Streams kAllStreams = Streams::first(kStreamCount);
inline constexpr Streams kMotionStreams{Stream::x, Stream::y, Stream::velocity_x, Stream::velocity_y};
inline constexpr Streams kAlwaysStored{Stream::id, Stream::birth,      Stream::pace,      Stream::x,
                                       Stream::y,  Stream::velocity_x, Stream::velocity_y};
inline constexpr Streams kColorStreams{Stream::red_blue, Stream::red_blue_change, Stream::green_alpha,
                                       Stream::green_alpha_change};
inline constexpr Streams kOriginStreams{Stream::origin_x, Stream::origin_y};
inline constexpr Streams kBasisStreams{Stream::basis_xx, Stream::basis_xy, Stream::basis_yx, Stream::basis_yy};
inline constexpr Streams kStepStreams{Stream::step_x, Stream::step_y, Stream::prior_step_x, Stream::prior_step_y};

inline constexpr unsigned kChannelFractionBits = 7;
inline constexpr float kFullChannel = 255U << kChannelFractionBits;

/// The most lanes that a kernel uses. Streams are padded to a multiple of it.
inline constexpr std::uint32_t kMaxLanes = 16;

/// Stages run over at most this many slots at a time, so that what they hand on stays in the first-level cache.
inline constexpr std::uint32_t kBlock = 256;

/// Slots are tested for death this many at a time. A small pool's loops then run as often in each tick as in the last,
/// and the branches that the processor foresees save more than the needless tests cost.
inline constexpr std::uint32_t kBatch = 64;

constexpr std::uint32_t round_down(std::uint32_t value, std::uint32_t multiple) { return value / multiple * multiple; }
constexpr std::uint32_t round_up(std::uint32_t value, std::uint32_t multiple) {
  return round_down(value + multiple - 1, multiple);
}

template <class T>
class PerStream {
 public:
  constexpr T& operator[](Stream stream) { return values_[static_cast<std::size_t>(stream)]; }
  constexpr const T& operator[](Stream stream) const { return values_[static_cast<std::size_t>(stream)]; }

 private:
  std::array<T, kStreamCount> values_{};
};

/// The one value of each stream that is not stored, repeated for a whole block, so that stages read all streams alike.
class SharedValues {
 public:
  SharedValues() = default;
  SharedValues(const PerStream<float>& values, Streams streams);

  const float* operator[](Stream stream) const { return rows_.data() + std::size_t{row_of_[stream]} * kBlock; }

 private:
  AlignedVector<float> rows_;
  PerStream<std::uint8_t> row_of_;
};

struct Layout {
  std::uint32_t capacity = 0;
  Streams stored{};                 ///< The streams that differ between particles.
  std::uint32_t trail_columns = 0;  ///< Two for each remembered point of a trail.
  SharedValues shared{};
};

}  // namespace mote::sim
