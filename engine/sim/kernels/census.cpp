// Who is alive.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernels/census.cpp"
#include <hwy/foreach_target.h>

#include "sim/kernels/block-inl.hpp"
#include "sim/kernels/packer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {
namespace {

MOTE_INLINE Bools matching(const Lives& lives, std::uint32_t slot, Who who, float lead) {
  switch (who) {
    case Who::living: return lives.alive(slot);
    case Who::shown: return lives.shown(slot, lead);
    case Who::just_died: break;
  }
  return lives.was_alive(slot) && !lives.alive(slot);
}

std::uint32_t find_slots(const Pool& pool, Slots slots, Who who, float lead, std::uint32_t* out) {
  const Lives lives = lives_in(pool);
  std::uint32_t count = 0;
  for (std::uint32_t slot = vector_of(slots.first); slot < slots.last; slot += kLanes) {
    std::uint32_t found = lane_bits(matching(lives, slot, who, lead) && lanes_within(slots, slot));
    for (; found != 0; found &= found - 1) out[count++] = slot + static_cast<std::uint32_t>(std::countr_zero(found));
  }
  return count;
}

void count_living(Pool& pool) {
  const Lives lives = lives_in(pool);
  const Slots mortal{pool.begin, pool.mature};
  std::uint32_t begin = mortal.last;
  std::uint32_t live = pool.end - mortal.last;
  for (std::uint32_t first = round_down(mortal.first, kMaxLanes); first < mortal.last; first += kBatch) {
    const std::uint32_t size = std::min(kBatch, pool.limit() - first);
    std::uint64_t alive = 0;
    for (std::uint32_t i = 0; i < size; i += kLanes) alive |= std::uint64_t{lane_bits(lives.alive(first + i))} << i;
    alive &= ~std::uint64_t{0} << (mortal.first - std::min(mortal.first, first));
    alive &= ~std::uint64_t{0} >> (kBatch - std::min(mortal.last - first, kBatch));
    live += static_cast<std::uint32_t>(std::popcount(alive));
    begin = std::min(begin, alive != 0 ? first + static_cast<std::uint32_t>(std::countr_zero(alive)) : begin);
  }
  pool.begin = begin;
  pool.live = live;
}

std::uint32_t pack_living(Pool& pool, std::uint32_t first_column, std::uint32_t last_column) {
  const Lives lives = lives_in(pool);
  const Slots mortal{pool.begin, pool.mature};
  const std::size_t stride = pool.stride();
  float* const first = pool.column(first_column);
  const float* const last = pool.column(last_column);
  std::uint32_t begin = round_up(mortal.last, kLanes);
  for (std::uint32_t slot = begin; slot > mortal.first;) {
    slot -= kLanes;
    const Bools young = !hn::FirstN(kFloats, std::min(mortal.last - slot, kLanes));
    const std::uint32_t kept = lane_bits(young || (lives.alive(slot) && lanes_within(mortal, slot)));
    const Ints to_the_back =
        (hn::Iota(kInts, 0) + hn::BitCast(kInts, words(count_of(kept)))) & hn::Set(kInts, kLanes - 1);
    const Ints order = in_order(order_of(kept), to_the_back);
    for (float* column = first; column != last; column += stride) {
      store(in_order(load(column + slot), order), column + begin - kLanes);
    }
    begin -= count_of(kept);
  }
  return begin;
}

}  // namespace
}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim::kernels {

HWY_EXPORT(find_slots);
HWY_EXPORT(count_living);
HWY_EXPORT(pack_living);

std::uint32_t find(const Pool& pool, Slots slots, Who who, float lead, std::uint32_t* out) {
  return HWY_DYNAMIC_DISPATCH(find_slots)(pool, slots, who, lead, out);
}

void take_census(Pool& pool) { HWY_DYNAMIC_DISPATCH(count_living)(pool); }

std::uint32_t pack(Pool& pool, std::uint32_t first_column, std::uint32_t last_column) {
  return HWY_DYNAMIC_DISPATCH(pack_living)(pool, first_column, last_column);
}

}  // namespace mote::sim::kernels
#endif
