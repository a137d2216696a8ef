#pragma once

#include <algorithm>
#include <bit>
#include <mote/world.hpp>

#include "sim/clock.hpp"
#include "sim/layout.hpp"

namespace mote::sim {

using PoolMemory = AlignedVector<float>;

/// Slots `first` to before `last`.
struct Slots {
  std::uint32_t first = 0;
  std::uint32_t last = 0;

  [[nodiscard]] std::uint32_t size() const { return last - first; }
};

/// One emitter's particles, by field, oldest first. The dead stay in their slots until the room is needed.
///
///     0 ... begin ....... mature ............ end ... prepared ... limit
///     dead  | some dead   | too young to die  | not yet born
///
/// Columns start a stride apart, but each may run on into the dead slots of the next. So the particles creep through
/// the memory as they come and go, and only those between the dead have to be moved often.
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

  /// In floats. It leaves room for the origin streams, so that starting to move allocates nothing.
  [[nodiscard]] static std::size_t memory_size(const Layout& layout);

  /// Empties the pool and lays it out anew, in the memory it has if that is enough. The layout must outlive its use.
  void reset(const Layout& layout);
  /// Takes on another layout, keeping the particles and all their values.
  void adapt(const Layout& layout);
  /// Gives each particle its own copy of these streams.
  void store(Streams streams);
  /// Moves particles, in order, until `count` more fit below the limit. `live + count` must be within the capacity.
  void make_room(std::uint32_t count, const ParallelFor* parallel_for);

  [[nodiscard]] Slots used() const { return {begin, end}; }
  [[nodiscard]] Slots fresh_slots() const { return {end - std::min(fresh, end - begin), end}; }
  /// No slot from here on may be written. A multiple of kMaxLanes.
  [[nodiscard]] std::uint32_t limit() const { return stride_ + std::min(round_down(begin, kMaxLanes), creep_); }
  /// The most slots that can be in use.
  [[nodiscard]] std::uint32_t stride() const { return stride_; }
  [[nodiscard]] bool stores(Stream stream) const { return stored_.has(stream); }
  [[nodiscard]] Streams stored() const { return stored_; }

  /// A stored stream.
  float* operator[](Stream stream) { return column(columns_[stream]); }
  const float* operator[](Stream stream) const { return column(columns_[stream]); }
  /// Up to kBlock values from `slot` on, of any stream but the frame's.
  [[nodiscard]] const float* values(Stream stream, std::uint32_t slot) const {
    return stores(stream) ? (*this)[stream] + slot : (*shared_)[stream];
  }
  [[nodiscard]] std::uint32_t bits(Stream stream, std::uint32_t slot) const {
    return std::bit_cast<std::uint32_t>(*values(stream, slot));
  }

  /// From a particle's own axes to the space that it is left behind in.
  [[nodiscard]] Affine frame(std::uint32_t slot) const;
  /// Writes the parts of the frame that are stored.
  void set_frame(std::uint32_t slot, const Affine& frame);
  /// The parts of the frame that are not stored.
  [[nodiscard]] const Affine& shared_frame() const { return shared_frame_; }
  void share_frame(const Affine& frame) { shared_frame_ = frame; }

  /// The trail's columns come first, and the streams' follow.
  [[nodiscard]] float* column(std::uint32_t index) { return memory_.data() + std::size_t{index} * stride_; }
  [[nodiscard]] const float* column(std::uint32_t index) const { return memory_.data() + std::size_t{index} * stride_; }
  [[nodiscard]] std::uint32_t column_of(Stream stream) const { return columns_[stream]; }
  [[nodiscard]] std::uint32_t column_count() const { return column_count_; }

  /// For handing memory from one pool to the next.
  PoolMemory& memory() { return memory_; }
  [[nodiscard]] const PoolMemory& memory() const { return memory_; }

 private:
  void lay_out(std::uint32_t capacity, std::uint32_t trail_columns, Streams streams);
  void close_gaps(const ParallelFor* parallel_for);
  void move_to_front();
  [[nodiscard]] std::uint32_t trail_columns() const { return column_of(Stream::id); }

  std::uint8_t column_count_ = 0;
  PerStream<std::uint8_t> columns_;
  std::uint32_t stride_ = 0;
  std::uint32_t creep_ = 0;  ///< The slots by which the last column can outrun its stride.
  Streams stored_;
  PoolMemory memory_;
  const SharedValues* shared_ = nullptr;
  Affine shared_frame_;
};

}  // namespace mote::sim
