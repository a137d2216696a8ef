// Who is alive.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernels/census.cpp"
#include <hwy/foreach_target.h>

#include "sim/kernels/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {
namespace {

HWY_INLINE Bools matching(const Pool& pool, std::uint32_t slot, Who who, float lead) {
  switch (who) {
    case Who::living: return alive_at(pool, slot, pool.now);
    case Who::shown: return shown_at(pool, slot, lead);
    case Who::just_died: break;
  }
  return alive_at(pool, slot, pool.now - kMomentsPerTick) && !alive_at(pool, slot, pool.now);
}

std::uint32_t find_slots(const Pool& pool, Slots slots, Who who, float lead, std::uint32_t* out) {
  std::uint32_t count = 0;
  for (std::uint32_t slot = vector_of(slots.first); slot < slots.last; slot += kLanes) {
    std::uint32_t found = lane_bits(matching(pool, slot, who, lead) && lanes_within(slots, slot));
    for (; found != 0; found &= found - 1) out[count++] = slot + static_cast<std::uint32_t>(std::countr_zero(found));
  }
  return count;
}

HWY_INLINE Words ones_where(Bools lanes) { return hn::ShiftRight<31>(as_words(hn::VecFromMask(kFloats, lanes))); }

void count_living(Pool& pool) {
  const Slots mortal{pool.begin, pool.mature};
  std::uint32_t slot = vector_of(mortal.first);
  Bools alive = no_lanes();
  for (; slot < mortal.last && !any(alive); slot += kLanes) {
    alive = alive_at(pool, slot, pool.now) && lanes_within(mortal, slot);
  }
  pool.begin =
      any(alive) ? slot - kLanes + static_cast<std::uint32_t>(std::countr_zero(lane_bits(alive))) : mortal.last;

  Words tally = ones_where(alive);
  for (; slot + kLanes <= mortal.last; slot += kLanes) tally = tally + ones_where(alive_at(pool, slot, pool.now));
  if (slot < mortal.last) tally = tally + ones_where(alive_at(pool, slot, pool.now) && lanes_within(mortal, slot));
  pool.live = hn::GetLane(hn::SumOfLanes(kWords, tally)) + (pool.end - mortal.last);
}

void fill_row(float* row, float value, std::uint32_t count) {
  for (std::uint32_t i = 0; i < count; i += kLanes) store(all(value), row + i);
}

}  // namespace
}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim::kernels {

HWY_EXPORT(find_slots);
HWY_EXPORT(count_living);
HWY_EXPORT(fill_row);

std::uint32_t find(const Pool& pool, Slots slots, Who who, float lead, std::uint32_t* out) {
  return HWY_DYNAMIC_DISPATCH(find_slots)(pool, slots, who, lead, out);
}

void take_census(Pool& pool) { HWY_DYNAMIC_DISPATCH(count_living)(pool); }

void Splats::fill(Stream stream, std::uint32_t value, std::uint32_t count) {
  values_[stream] = value;
  filled_[stream] = count;
  HWY_DYNAMIC_DISPATCH(fill_row)(rows_[static_cast<std::size_t>(stream)].data(), std::bit_cast<float>(value), count);
}

}  // namespace mote::sim::kernels
#endif
