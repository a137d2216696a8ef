// Death by age.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/tick/retire.cpp"
#include <hwy/foreach_target.h>

#include "sim/storage/slice-inl.hpp"
#include "sim/tick/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

void retire_kernel(Emitter& emitter, std::vector<std::uint32_t>* died) {
  Pool& pool = emitter.pool;
  std::uint32_t deaths = 0, lingering = 0;
  // Slots are in the order of birth, so once a page starts too young to die, so does all the rest.
  for (std::uint32_t page = pool.begin; page < pool.end; page += kPageSlots) {
    const float* const data = pool.at(page);
    if (page > pool.begin && moments_between(pool.birth(page), pool.now) < emitter.safe_age) break;
    std::uint32_t lasting = 0;
    for (std::uint32_t lane = 0; lane < kPageSlots; lane += kLanes) {
      const Slice slice{pool, page + lane, data + lane};
      lasting |= lane_bits(slice.whole_age() * slice[Stream::inverse_life] < 1) << lane;
    }
    PageMasks& masks = pool.masks(page);
    const std::uint32_t dying = masks.alive & ~lasting;
    masks.alive &= static_cast<std::uint16_t>(lasting);
    deaths += static_cast<std::uint32_t>(std::popcount(dying));
    lingering += static_cast<std::uint32_t>(std::popcount(dying & masks.was_alive));
    for (std::uint32_t left = died != nullptr ? dying : 0; left != 0; left &= left - 1) {
      const std::uint32_t slot = page + static_cast<std::uint32_t>(std::countr_zero(left));
      if (!pool.is_stillborn(slot)) died->push_back(slot);
    }
  }
  pool.live -= deaths;
  pool.lingering += lingering;
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(retire_kernel);

void retire(Emitter& emitter, std::vector<std::uint32_t>* died) { HWY_DYNAMIC_DISPATCH(retire_kernel)(emitter, died); }

}  // namespace mote::sim
#endif
