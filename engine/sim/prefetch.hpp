/// Asking for memory before it is needed. None of this changes a result.
#pragma once

#include <hwy/cache_control.h>

#include "sim/pool.hpp"

namespace mote::sim {

inline constexpr std::uint32_t kSlotsPerLine = kCacheLine / sizeof(float);

template <class T>
HWY_INLINE void prefetch_whole(const T& object) {
  for (std::size_t byte = 0; byte < sizeof(T); byte += kCacheLine) {
    hwy::Prefetch(reinterpret_cast<const char*>(&object) + byte);
  }
}

/// For what is to be read once, and should push nothing else out of the cache.
HWY_INLINE void prefetch_in_passing(const float* line) {
#ifdef __GNUC__
  __builtin_prefetch(line, 0, 0);
#else
  hwy::Prefetch(line);
#endif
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
    if (pool == nullptr || pool->stride() > 2 * kBlock) return;
    next_ = reinterpret_cast<std::uintptr_t>((*pool)[Stream::id] + pool->stride());  // Drawing seldom needs the ids.
    end_ = reinterpret_cast<std::uintptr_t>(pool->column(pool->column_count()));
  }

  template <std::size_t kLines>
  HWY_INLINE void fetch() {
    if (next_ >= end_) return;
    for (std::size_t line = 0; line < kLines; ++line, next_ += kCacheLine) {
      hwy::Prefetch(reinterpret_cast<const char*>(next_));  // NOLINT(performance-no-int-to-ptr)
    }
  }

 private:
  std::uintptr_t next_ = 0;  ///< Not a pointer, since the last piece may overshoot.
  std::uintptr_t end_ = 0;
};

/// Fetches the slots of a large pool some way ahead of those being drawn, in a frame that outgrows the cache.
///
/// Sweeping it all through the cache would leave none there for the next frame. So the looks, which only drawing
/// reads, go past it, and as much as fits of the times and the motion stays.
class Lookahead {
 public:
  static constexpr std::uint32_t kSlots = 256;

  Lookahead() = default;
  /// For the block at `first`, which ends at least kSlots before the pool does.
  Lookahead(const Pool& pool, std::uint32_t first)
      : ahead_(pool[Stream::id] + first + kSlots),
        stride_(pool.stride()),
        looks_(pool[Stream::velocity_y] - pool[Stream::id] + stride_),
        end_(pool.column(pool.column_count()) - pool[Stream::id]) {}

  /// `i` counts slots from the block's first.
  HWY_INLINE void fetch(std::size_t i) const {
    if (i % kSlotsPerLine != 0) return;
    for (std::ptrdiff_t column = stride_; column < looks_; column += stride_) hwy::Prefetch(ahead_ + column + i);
    for (std::ptrdiff_t column = looks_; column < end_; column += stride_) prefetch_in_passing(ahead_ + column + i);
  }

 private:
  const float* ahead_ = nullptr;  ///< Among the ids. The others are distances from there.
  std::ptrdiff_t stride_ = 0, looks_ = 0, end_ = 0;
};

}  // namespace mote::sim
