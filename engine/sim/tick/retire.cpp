// Death by age.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/tick/retire.cpp"
#include <hwy/foreach_target.h>

#include "sim/storage/slice-inl.hpp"
#include "sim/tick/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

/// Calls `died(page, bits)` for each page that it looks at.
template <class Died>
MOTE_INLINE void retire_pages(Emitter& emitter, const Died& died) {
  Pool& pool = emitter.pool;
  std::uint32_t deaths = 0, lingering = 0;
  // Slots are in the order of birth, so once a page starts too young to die, so does all the rest.
  const float* data = pool.at(pool.begin);
  PageMasks* masks = &pool.masks(pool.begin);
  for (std::uint32_t page = pool.begin, end = pool.end; page < end;
       page += kPageSlots, data += pool.page_size(), ++masks) {
    if (page > pool.begin && moments_between(std::bit_cast<Moment>(*data), pool.now) < emitter.safe_age) break;
    std::uint32_t lasting = 0;
    for (std::uint32_t lane = 0; lane < kPageSlots; lane += kLanes) {
      const Slice slice{pool, page + lane, data + lane};
      lasting |= lane_bits(slice.whole_age() * slice[Stream::inverse_life] < 1) << lane;
    }
    const std::uint32_t dying = masks->alive & ~lasting;
    masks->alive &= static_cast<std::uint16_t>(lasting);
    deaths += static_cast<std::uint32_t>(std::popcount(dying));
    lingering += static_cast<std::uint32_t>(std::popcount(dying & masks->was_alive));
    died(page, dying);
  }
  pool.live -= deaths;
  pool.lingering += lingering;
}

void retire_kernel(Emitter& emitter) {
  retire_pages(emitter, [](std::uint32_t, std::uint32_t) {});
}

void retire_and_list_kernel(Emitter& emitter, std::vector<std::uint32_t>& died) {
  retire_pages(emitter, [&](std::uint32_t page, std::uint32_t bits) {
    for (; bits != 0; bits &= bits - 1) {
      const std::uint32_t slot = page + static_cast<std::uint32_t>(std::countr_zero(bits));
      if (!emitter.pool.is_stillborn(slot)) died.push_back(slot);
    }
  });
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(retire_kernel);
HWY_EXPORT(retire_and_list_kernel);

void retire(Emitter& emitter) { HWY_DYNAMIC_DISPATCH(retire_kernel)(emitter); }

void retire(Emitter& emitter, std::vector<std::uint32_t>& died) {
  died.clear();
  HWY_DYNAMIC_DISPATCH(retire_and_list_kernel)(emitter, died);
}

}  // namespace mote::sim
#endif
