/// Asking for memory before it is needed, since a scene of small effects spends its time waiting for it.
/// None of this changes a result.
#pragma once

#include <hwy/base.h>
#include <hwy/cache_control.h>

#include "sim/storage/order.hpp"

namespace mote::sim {

/// It may overshoot its array, which does a prefetch no harm.
template <std::size_t kLines>
HWY_INLINE void prefetch(std::uintptr_t address) {
  HWY_UNROLL(16)
  for (std::size_t line = 0; line < kLines; ++line) {
    hwy::Prefetch(reinterpret_cast<const char*>(address + line * simd::kCacheLine));
  }
}

inline std::uintptr_t address_of(const void* object) { return reinterpret_cast<std::uintptr_t>(object); }

/// While one effect of a batch is worked on, asks for the instance and first emitter of later ones.
/// Returns the pool to ask for next, if there is one.
HWY_INLINE const Pool* prefetch_effects(const Instances& instances, Order::Batch batch, std::size_t index) {
  if (index + 8 >= batch.size()) return nullptr;
  const auto emitter_at = [&](std::size_t later) { return instances[batch[index + later].handle].emitters.data(); };
  prefetch<2>(address_of(&instances[batch[index + 8].handle]));
  prefetch<3>(address_of(emitter_at(5)));
  const Pool& pool = emitter_at(2)->pool;
  prefetch<1>(address_of(&pool.masks(pool.begin)));
  return &pool;
}

/// The first lines of a page hold all that cocos2d-x's step reads.
inline constexpr std::size_t kSteppedLines = index_of(Stream::mass);

/// Asks for what a tick touches first: the oldest pages, where particles die, and the newest, where they are born.
HWY_INLINE void prefetch_for_tick(const Pool& pool) {
  const std::uintptr_t oldest = address_of(pool.at(pool.begin));
  pool.motion >= MotionModel::stepped ? prefetch<kSteppedLines>(oldest) : prefetch<2>(oldest);
  if (pool.end <= pool.begin + kPageSlots) return;
  prefetch<2>(oldest + pool.page_size() * sizeof(float));
  prefetch<2>(oldest + pool.page_size() * sizeof(float) * 2);
  prefetch<1>(address_of(pool.at(pool.end)));
}

/// For items that are written in order: asks for the lines that come a little later.
template <std::size_t kLines>
HWY_INLINE void prefetch_output(const void* next) {
  prefetch<kLines>(address_of(next) + 16 * simd::kCacheLine);
}

/// Asks for a later pool a little at a time, so that waiting for it overlaps the work on the present one.
class Lookahead {
 public:
  Lookahead() = default;
  /// `pool` may be null.
  explicit Lookahead(const Pool* pool) {
    if (pool == nullptr) return;
    next_ = address_of(pool->at(pool->begin));
    end_ = address_of(pool->at(round_up(pool->end, kPageSlots)));
  }

  template <std::size_t kLines>
  HWY_INLINE void fetch() {
    if (next_ >= end_) return;
    prefetch<kLines>(next_);
    next_ += kLines * simd::kCacheLine;
  }

 private:
  std::uintptr_t next_ = 0, end_ = 0;
};

}  // namespace mote::sim
