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

MOTE_INLINE Words ones_where(Bools lanes) { return hn::ShiftRight<31>(as_words(hn::VecFromMask(kFloats, lanes))); }

void count_living(Pool& pool) {
  const Lives lives = lives_in(pool);
  const Slots mortal{pool.begin, pool.mature};
  std::uint32_t slot = vector_of(mortal.first);
  Bools alive = no_lanes();
  for (; slot < mortal.last && !any(alive); slot += kLanes) {
    alive = lives.alive(slot) && lanes_within(mortal, slot);
  }
  pool.begin =
      any(alive) ? slot - kLanes + static_cast<std::uint32_t>(std::countr_zero(lane_bits(alive))) : mortal.last;

  Words tally = ones_where(alive);
  for (; slot + kLanes <= mortal.last; slot += kLanes) tally = tally + ones_where(lives.alive(slot));
  if (slot < mortal.last) tally = tally + ones_where(lives.alive(slot) && lanes_within(mortal, slot));
  pool.live = hn::GetLane(hn::SumOfLanes(kWords, tally)) + (pool.end - mortal.last);
}

std::uint32_t pack_living(Pool& pool, Slots slots, std::uint32_t first_column, std::uint32_t last_column) {
  const Lives lives = lives_in(pool);
  std::uint32_t kept = 0;
  for (std::uint32_t first = vector_of(slots.first); first < slots.last; first += kBlock) {
    std::array<std::uint32_t, kBlock / kLanes> living;
    const std::uint32_t vectors = round_up(std::min(slots.last - first, kBlock), kLanes) / kLanes;
    for (std::uint32_t k = 0; k < vectors; ++k) {
      living[k] = lane_bits(lives.alive(first + k * kLanes) && lanes_within(slots, first + k * kLanes));
    }
    const std::uint32_t start = kept;
    for (std::uint32_t index = first_column; index < last_column; ++index) {
      float* const column = pool.column(index);
      kept = start;
      for (std::uint32_t k = 0; k < vectors; ++k) {
        const Packer pack(living[k]);
        store(pack(load(column + first + k * kLanes)), column + kept);
        kept += pack.kept();
      }
    }
  }
  return kept;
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
HWY_EXPORT(pack_living);
HWY_EXPORT(fill_row);

std::uint32_t find(const Pool& pool, Slots slots, Who who, float lead, std::uint32_t* out) {
  return HWY_DYNAMIC_DISPATCH(find_slots)(pool, slots, who, lead, out);
}

void take_census(Pool& pool) { HWY_DYNAMIC_DISPATCH(count_living)(pool); }

std::uint32_t pack(Pool& pool, Slots slots, std::uint32_t first_column, std::uint32_t last_column) {
  return HWY_DYNAMIC_DISPATCH(pack_living)(pool, slots, first_column, last_column);
}

void Splats::fill(Stream stream, std::uint32_t value, std::uint32_t count) {
  values_[stream] = value;
  filled_[stream] = count;
  HWY_DYNAMIC_DISPATCH(fill_row)(rows_[static_cast<std::size_t>(stream)].data(), std::bit_cast<float>(value), count);
}

}  // namespace mote::sim::kernels
#endif
