#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/program/clock.hpp"
#include "sim/program/layout.hpp"
#include "simd/aligned.hpp"
#include "simd/target.hpp"

namespace mote::sim {

inline constexpr std::uint32_t kPageSlots = simd::kMaxLanes;

constexpr std::uint32_t round_down(std::uint32_t value, std::uint32_t multiple) { return value / multiple * multiple; }
constexpr std::uint32_t round_up(std::uint32_t value, std::uint32_t multiple) {
  return round_down(value + multiple - 1, multiple);
}

/// Slots `first` to before `last`.
struct Slots {
  std::uint32_t first = 0;
  std::uint32_t last = 0;

  [[nodiscard]] std::uint32_t size() const { return last - first; }
};

/// Bit k is slot k of a page.
struct PageMasks {
  std::uint16_t alive;
  std::uint16_t was_alive;  ///< Before the last tick. One that died in that tick is still drawn for part of it.
};

using PoolMemory = simd::AlignedVector<float>;

/// One emitter's particles, oldest first, in pages. A page holds 16 slots of each stored stream in turn.
///
///     0 ... begin .................. end ... rolled ... slots()
///     dead  | living, and some dead  | not yet born
///
/// The dead stay in their slots until the room is needed.
class Pool {
 public:
  std::uint32_t begin = 0;  ///< The first slot of a page.
  std::uint32_t end = 0;
  std::uint32_t live = 0;
  std::uint32_t lingering = 0;  ///< Those that were alive before the last tick, and are not now.
  Moment now = 0;               ///< The end of the last tick.
  std::uint32_t fresh = 0;      ///< At most this many of the last slots were filled during or since the last tick.
  std::uint32_t rolled = 0;     ///< Up to here, slots already hold the random values of the next births.
  MotionModel motion = MotionModel::formula;

  /// In floats, before any stream is added.
  [[nodiscard]] static std::size_t memory_size(const Layout& layout);

  /// Empties the pool and lays it out anew, in the memory it has if that is enough. The layout must outlive its use.
  void reset(const Layout& layout);
  /// Takes on another layout. Particles keep their values, of which `shared` holds those that were not stored.
  void adapt(const SharedValues& shared, const Layout& layout);
  /// Gives each particle its own copy of these streams.
  void store(const Streams& streams) { store(streams, layout_->shared); }
  /// Moves particles to the front, in order, so that `count` more fit. Lingering ones stay if there is room for them.
  void compact(std::uint32_t count);
  /// Takes `count` rolled slots into use, as living particles.
  Slots append(std::uint32_t count);
  /// Undoes the last `append`.
  void take_back(std::uint32_t count);
  void kill(std::uint32_t slot);
  /// Removes particles evenly, leaving `count` and nothing lingering.
  void thin_to(std::uint32_t count);

  [[nodiscard]] const Layout& layout() const { return *layout_; }
  [[nodiscard]] bool is_empty() const { return live + lingering == 0; }
  [[nodiscard]] Slots used() const { return {begin, end}; }
  [[nodiscard]] Slots fresh_slots() const { return {end - std::min(fresh, end - begin), end}; }
  [[nodiscard]] std::uint32_t slots() const { return slots_; }
  [[nodiscard]] bool stores(Stream stream) const { return index_of(stream) < kBasicStreams || offset_of(stream) != 0; }

  /// Where a slot's first stream is.
  [[nodiscard]] const float* at(std::uint32_t slot) const {
    return memory_.data() + std::size_t{slot / kPageSlots} * page_size_ + slot % kPageSlots;
  }
  [[nodiscard]] float* at(std::uint32_t slot) { return const_cast<float*>(std::as_const(*this).at(slot)); }
  /// In floats from `at`. It is 0 for a stream that is not stored, unless that is the first.
  [[nodiscard]] std::size_t offset_of(Stream stream) const {
    return index_of(stream) < kBasicStreams ? index_of(stream) * kPageSlots
                                            : offsets_[index_of(stream) - kBasicStreams];
  }
  /// Likewise for a trail point's x. Its y follows.
  [[nodiscard]] std::size_t trail_offset(std::uint32_t point) const { return trail_offset_ + 2 * kPageSlots * point; }
  /// In floats.
  [[nodiscard]] std::uint32_t page_size() const { return page_size_; }

  /// One value of a stored stream.
  float& operator()(Stream stream, std::uint32_t slot) { return at(slot)[offset_of(stream)]; }
  /// One value of any stream but the anchor's.
  [[nodiscard]] float value(Stream stream, std::uint32_t slot) const {
    return stores(stream) ? at(slot)[offset_of(stream)] : layout_->shared[index_of(stream)];
  }
  [[nodiscard]] Moment birth(std::uint32_t slot) const { return std::bit_cast<Moment>(*at(slot)); }
  [[nodiscard]] bool is_alive(std::uint32_t slot) const { return (masks(slot).alive >> slot % kPageSlots & 1U) != 0; }
  /// It holds a slot until the end of its first tick, as in cocos2d-x, but is never drawn or heard of.
  [[nodiscard]] bool is_stillborn(std::uint32_t slot) const { return std::isinf(value(Stream::inverse_life, slot)); }

  /// Of the page that holds a slot. They follow the last page.
  [[nodiscard]] const PageMasks& masks(std::uint32_t slot) const {
    return reinterpret_cast<const PageMasks*>(memory_.data() + masks_offset_)[slot / kPageSlots];
  }
  [[nodiscard]] PageMasks& masks(std::uint32_t slot) {
    return const_cast<PageMasks&>(std::as_const(*this).masks(slot));
  }

  /// From a particle's own axes to the space that it is left behind in.
  [[nodiscard]] Affine anchor(std::uint32_t slot) const;
  /// Writes the parts of the anchor that are stored.
  void set_anchor(std::uint32_t slot, const Affine& anchor);
  /// Holds the parts that are not stored.
  [[nodiscard]] const Affine& shared_anchor() const { return shared_anchor_; }
  void share_anchor(const Affine& anchor) { shared_anchor_ = anchor; }

  /// For handing memory from one pool to the next.
  PoolMemory& memory() { return memory_; }
  [[nodiscard]] const PoolMemory& memory() const { return memory_; }

 private:
  void lay_out(std::uint32_t capacity, std::uint32_t trail_points, const Streams& streams);
  void store(const Streams& streams, const SharedValues& shared);
  [[nodiscard]] Streams stored() const;

  PoolMemory memory_;
  const Layout* layout_ = nullptr;
  std::uint32_t masks_offset_ = 0;
  std::uint32_t slots_ = 0;
  std::uint16_t page_size_ = 0;
  std::uint16_t trail_offset_ = 0;
  std::array<std::uint16_t, kStreamCount - kBasicStreams> offsets_{};
  std::uint16_t trail_points_ = 0;
  Affine shared_anchor_;
};

inline Slots Pool::append(std::uint32_t count) {
  const Slots added{end, end + count};
  for (std::uint32_t slot = added.first; slot < added.last; slot = round_down(slot, kPageSlots) + kPageSlots) {
    const std::uint32_t bits = (1U << std::min(added.last - slot, kPageSlots)) - 1;
    masks(slot).alive |= static_cast<std::uint16_t>(bits << slot % kPageSlots);
  }
  end = added.last;
  fresh += count;
  live += count;
  return added;
}

}  // namespace mote::sim
