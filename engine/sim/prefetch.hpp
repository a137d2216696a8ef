/// Asking for memory before it is needed. None of this changes a result.
#pragma once

#include <hwy/cache_control.h>

#include "sim/pool.hpp"

namespace mote::sim {

inline constexpr std::uint32_t kSlotsPerLine = kCacheLine / sizeof(float);
/// Slots. A small pool is fetched whole, and a large one a little ahead of where it is being drawn.
inline constexpr std::uint32_t kMostInSmallPool = 2 * kBlock;

/// Unlike a pointer it may overshoot its array, which does a prefetch no harm.
using Address = std::uintptr_t;
inline Address address_of(const void* object) { return reinterpret_cast<Address>(object); }

enum class Intent : std::uint8_t {
  read,
  read_once,  ///< It should push nothing else out of the cache.
  write,      ///< Another core may have read it since, as a renderer's does, and must first give up its copy.
};

template <Intent kIntent = Intent::read>
HWY_INLINE void prefetch(Address line) {
  const auto* const pointer = reinterpret_cast<const char*>(line);  // NOLINT(performance-no-int-to-ptr)
#ifdef __GNUC__
  __builtin_prefetch(pointer, kIntent == Intent::write ? 1 : 0, kIntent == Intent::read_once ? 0 : 3);
#else
  hwy::Prefetch(pointer);
#endif
}

/// For items that are written in order: fetches the `kCount` that lie `kLead` beyond `next`.
template <std::size_t kLead, std::size_t kCount = 1, class Item>
HWY_INLINE void prefetch_output(const Item* next) {
  for (std::size_t byte = 0; byte < kCount * sizeof(Item); byte += kCacheLine) {
    prefetch<Intent::write>(address_of(next) + kLead * sizeof(Item) + byte);
  }
}

template <class T>
HWY_INLINE void prefetch_whole(const T& object) {
  for (std::size_t byte = 0; byte < sizeof(T); byte += kCacheLine) prefetch(address_of(&object) + byte);
}

/// What a tick of a small pool touches.
HWY_INLINE void prefetch_for_tick(const Pool& pool) {
  const std::uint32_t first = round_down(pool.begin, kMaxLanes);
  const float* const births = pool[Stream::birth];
  const float* const paces = pool[Stream::pace];
  hwy::Prefetch(births + pool.end);
  for (std::uint32_t slot = first, last = std::min(first + kBatch, pool.limit()); slot < last; slot += kSlotsPerLine) {
    hwy::Prefetch(births + slot);
    hwy::Prefetch(paces + slot);
  }
}

/// Fetches the small pool that is to be drawn next, in pieces, since the processor waits if asked for all at once.
class NextPool {
 public:
  explicit NextPool(const Pool* pool) {
    if (pool == nullptr || pool->stride() > kMostInSmallPool) return;
    next_ = address_of((*pool)[Stream::id] + pool->stride());  // Drawing seldom needs the ids.
    end_ = address_of(pool->column(pool->column_count()));
  }

  template <std::size_t kLines>
  HWY_INLINE void fetch() {
    if (next_ >= end_) return;
    for (std::size_t line = 0; line < kLines; ++line, next_ += kCacheLine) prefetch(next_);
  }

 private:
  Address next_ = 0, end_ = 0;
};

/// Fetches the slots of a large pool some way ahead of those being drawn, in a frame that outgrows the cache.
///
/// Sweeping it all through the cache would leave none there for the next frame. So the looks, which only drawing
/// reads, go past it, and as much as fits of the times and the motion stays.
class Lookahead {
 public:
  Lookahead() = default;
  /// For the block at the start of the slots `left` to draw. Near their end it goes on into `next`, which may be null.
  Lookahead(const Pool& pool, Slots left, const Pool* next) {
    constexpr std::uint32_t kLead = 256;
    if (left.size() > kLead) {
      aim(pool, left.first + kLead);
    } else if (next != nullptr && next->stride() > kMostInSmallPool) {
      aim(*next, next->begin + kLead - left.size());
    }
  }

  /// `i` counts slots from the block's first.
  HWY_INLINE void fetch(std::size_t i) const {
    if (i % kSlotsPerLine != 0) return;
    for (Address column = motion_; column != looks_; column += stride_) prefetch(column + i * sizeof(float));
    for (Address column = looks_; column != end_; column += stride_)
      prefetch<Intent::read_once>(column + i * sizeof(float));
  }

 private:
  void aim(const Pool& pool, std::uint32_t slot) {
    stride_ = pool.stride() * sizeof(float);
    const Address first_column = address_of(pool.column(0)) + slot * sizeof(float);
    motion_ = first_column + (pool.column_of(Stream::id) + 1) * stride_;
    looks_ = first_column + (pool.column_of(Stream::velocity_y) + 1) * stride_;
    end_ = first_column + pool.column_count() * stride_;
  }

  std::size_t stride_ = 0;  ///< Bytes.
  Address motion_ = 0, looks_ = 0, end_ = 0;
};

}  // namespace mote::sim
