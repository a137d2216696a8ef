#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/target.cpp"
#include <hwy/foreach_target.h>

#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::simd::HWY_NAMESPACE {
namespace {

Vec2 unit_vector_kernel(float turns) {
  const Vec2s direction = heading(all(turns));
  return {hn::GetLane(direction.x), hn::GetLane(direction.y)};
}

std::int64_t target_kernel() { return HWY_TARGET; }

}  // namespace
}  // namespace mote::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::simd {

HWY_EXPORT(unit_vector_kernel);
HWY_EXPORT(target_kernel);

Vec2 unit_vector(float turns) { return HWY_DYNAMIC_DISPATCH(unit_vector_kernel)(turns); }
const char* target_name() { return hwy::TargetName(HWY_DYNAMIC_DISPATCH(target_kernel)()); }

}  // namespace mote::simd
#endif
