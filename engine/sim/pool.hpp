#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <mote/world.hpp>

#include "sim/aligned.hpp"
#include "sim/clock.hpp"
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
inline constexpr Streams kMotionStreams{Stream::x, Stream::y, Stream::velocity_x, Stream::velocity_y};
inline constexpr Streams kColorStreams{Stream::red_blue, Stream::red_blue_change, Stream::green_alpha,
                                       Stream::green_alpha_change};
inline constexpr Streams kOriginStreams{Stream::origin_x, Stream::origin_y};
inline constexpr Streams kBasisStreams{Stream::basis_xx, Stream::basis_xy, Stream::basis_yx, Stream::basis_yy};
inline constexpr Streams kStepStreams{Stream::step_x, Stream::step_y, Stream::prior_step_x, Stream::prior_step_y};

inline constexpr unsigned kChannelFractionBits = 7;
inline constexpr float kFullChannel = 255U << kChannelFractionBits;

/// The most lanes that a kernel uses. Streams are padded to a multiple of it.
inline constexpr std::uint32_t kMaxLanes = 16;

constexpr std::uint32_t round_up(std::uint32_t value, std::uint32_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

template <class T>
class PerStream {
 public:
  constexpr T& operator[](Stream stream) { return values_[static_cast<std::size_t>(stream)]; }
  constexpr const T& operator[](Stream stream) const { return values_[static_cast<std::size_t>(stream)]; }

 private:
  std::array<T, kStreamCount> values_{};
};

using PoolMemory = AlignedVector<float>;

/// Slots `first` to before `last`.
struct Slots {
  std::uint32_t first = 0;
  std::uint32_t last = 0;

  [[nodiscard]] std::uint32_t size() const { return last - first; }
};

/// What a pool must hold.
struct Layout {
  std::uint32_t capacity = 0;
  Streams stored{};                 ///< The streams that differ between particles.
  std::uint32_t trail_columns = 0;  ///< Two for each remembered point of a trail.
  PerStream<float> shared{};        ///< The one value of each other stream.

  /// In floats. It leaves room for the origin streams, so that starting to move allocates nothing.
  [[nodiscard]] std::size_t memory_size() const;
};

/// One emitter's particles, by field, oldest first. The dead stay in their slots until the room is needed.
///
///     0 ... begin ....... mature ............ end ... prepared ... stride
///     dead  | some dead   | too young to die  | not yet born
class Pool {
 public:
  std::uint32_t begin = 0;
  std::uint32_t mature = 0;
  std::uint32_t end = 0;
  std::uint32_t prepared = 0;  ///< Up to here, slots already hold the random values of the next births.
  std::uint32_t fresh = 0;     ///< At most this many of the last slots were filled during or since the last tick.
  std::uint32_t live = 0;
  Moment now = 0;        ///< The end of the last tick.
  bool stepped = false;  ///< Positions are advanced tick by tick, not worked out from the age.

  /// Empties the pool and lays it out anew, in the memory it has if that is enough.
  void reset(const Layout& layout);
  /// Takes on another layout, keeping the particles and all their values.
  void adapt(const Layout& layout);
  /// Gives each particle its own copy of these streams.
  void store(Streams streams);
  /// Moves the living to the front, in order.
  void compact(const ParallelFor* parallel_for = nullptr);

  /// Starts loading what a tick of a small pool touches.
  void prefetch_for_tick() const;

  [[nodiscard]] Slots used() const { return {begin, end}; }
  [[nodiscard]] Slots fresh_slots() const { return {end - std::min(fresh, end - begin), end}; }
  [[nodiscard]] std::uint32_t stride() const { return stride_; }
  [[nodiscard]] bool stores(Stream stream) const { return stored_.has(stream); }
  [[nodiscard]] Streams stored() const { return stored_; }

  /// A stored stream.
  float* operator[](Stream stream) { return column(columns_[stream]); }
  const float* operator[](Stream stream) const { return column(columns_[stream]); }
  /// The value of a stream that is not stored.
  [[nodiscard]] float shared(Stream stream) const { return shared_[stream]; }
  [[nodiscard]] float value(Stream stream, std::uint32_t slot) const {
    return stores(stream) ? (*this)[stream][slot] : shared_[stream];
  }
  [[nodiscard]] std::uint32_t bits(Stream stream, std::uint32_t slot) const {
    return std::bit_cast<std::uint32_t>(value(stream, slot));
  }

  /// From a particle's own axes to the space that it is left behind in.
  [[nodiscard]] Affine frame(std::uint32_t slot) const;
  /// Writes the parts of the frame that are stored.
  void set_frame(std::uint32_t slot, const Affine& frame);
  /// The parts of the frame that are not stored.
  [[nodiscard]] Affine shared_frame() const {
    using enum Stream;
    return {{{shared_[basis_xx], shared_[basis_xy]}, {shared_[basis_yx], shared_[basis_yy]}},
            {shared_[origin_x], shared_[origin_y]}};
  }
  void share_frame(const Affine& frame);

  [[nodiscard]] std::uint32_t trail_columns() const { return trail_columns_; }
  /// The trail's columns come first, and the streams' follow.
  [[nodiscard]] float* column(std::uint32_t index) { return memory_.data() + std::size_t{index} * stride_; }
  [[nodiscard]] const float* column(std::uint32_t index) const { return memory_.data() + std::size_t{index} * stride_; }
  [[nodiscard]] std::uint32_t column_of(Stream stream) const { return columns_[stream]; }
  [[nodiscard]] std::uint32_t column_count() const { return trail_columns_ + stored_.size(); }

  /// For handing memory from one pool to the next.
  PoolMemory& memory() { return memory_; }
  [[nodiscard]] const PoolMemory& memory() const { return memory_; }

 private:
  void lay_out(const Layout& layout, std::uint32_t slots);

  std::uint32_t stride_ = 0;
  std::uint32_t trail_columns_ = 0;
  Streams stored_;
  PoolMemory memory_;
  PerStream<std::uint8_t> columns_;
  PerStream<float> shared_;
};

}  // namespace mote::sim
