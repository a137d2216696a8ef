// Closing the gaps that the dead leave in a pool.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/storage/compact.cpp"
#include <hwy/foreach_target.h>

#include <cstring>

#include "sim/storage/slice-inl.hpp"
#include "simd/packing-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

/// The bits of `bits` that `kept` selects, side by side.
MOTE_INLINE std::uint32_t packed_bits(std::uint32_t bits, std::uint32_t kept, Ints order) {
  const std::uint32_t all_kept = (1U << count_of(kept)) - 1;
  if ((bits & kept) == kept) return all_kept;
  return lane_bits(in_order(zero_unless(lanes_in(bits), all(1)), order) > 0) & all_kept;
}

void add_bits(Pool& pool, std::uint32_t slot, std::uint16_t PageMasks::* mask, std::uint32_t bits) {
  bits <<= slot % kPageSlots;
  pool.masks(slot).*mask |= static_cast<std::uint16_t>(bits);
  if (bits >> kPageSlots != 0) pool.masks(slot + kPageSlots).*mask |= static_cast<std::uint16_t>(bits >> kPageSlots);
}

/// Returns the new end. Up to `spare` slots before it may stay empty.
std::uint32_t compact_kernel(Pool& pool, bool keeps_lingering, std::uint32_t spare) {
  const std::uint32_t page_size = pool.page_size();
  std::uint32_t next = 0;
  for (std::uint32_t page = pool.begin; page < pool.end; page += kPageSlots) {
    const PageMasks masks = std::exchange(pool.masks(page), {});
    // Most pages are young and full. Leaving a few slots empty lets them move whole.
    if (const std::uint32_t gap = round_up(next, kPageSlots) - next; masks.alive == 0xFFFF && gap <= spare) {
      spare -= gap;
      std::memmove(pool.at(next + gap), pool.at(page), page_size * sizeof(float));
      pool.masks(next + gap) = masks;
      next += gap + kPageSlots;
      continue;
    }
    for (std::uint32_t lane = 0; lane < kPageSlots; lane += kLanes) {
      const std::uint32_t alive = lanes_at(masks.alive, lane), was_alive = lanes_at(masks.was_alive, lane);
      const std::uint32_t kept = keeps_lingering ? alive | was_alive : alive;
      if (kept == 0) continue;
      const Ints order = order_of(kept);
      add_bits(pool, next, &PageMasks::alive, packed_bits(alive, kept, order));
      add_bits(pool, next, &PageMasks::was_alive, packed_bits(was_alive, kept, order));

      // The kept lanes fill up one vector, and any more start the next.
      const std::uint32_t filled = next % kLanes;
      const Ints turn = (hn::Iota(kInts, 0) - hn::BitCast(kInts, words(filled))) & hn::Set(kInts, kLanes - 1);
      const Ints turned = in_order(order, turn);
      const Bools old_lanes = hn::FirstN(kFloats, filled);
      const bool spills = filled + count_of(kept) > kLanes;
      const float* const from = pool.at(page + lane);
      float* const to = pool.at(next - filled);
      float* const beyond = spills ? pool.at(next - filled + kLanes) : nullptr;
      for (std::uint32_t column = 0; column < page_size; column += kPageSlots) {
        const Floats values = in_order(load(from + column), turned);
        store(select(old_lanes, load(to + column), values), to + column);
        if (spills) store(values, beyond + column);
      }
      next += count_of(kept);
    }
  }
  return next;
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(compact_kernel);

void Pool::compact(std::uint32_t count) {
  if (live + lingering + count > slots_) lingering = 0;
  rolled = end = HWY_DYNAMIC_DISPATCH(compact_kernel)(*this, lingering > 0, (slots_ - live - lingering - count) / 4);
  begin = 0;
}

}  // namespace mote::sim
#endif
