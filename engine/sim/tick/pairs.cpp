// The inner loop of mutual attraction.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/tick/pairs.cpp"
#include <hwy/foreach_target.h>

#include "sim/tick/mutual.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

using namespace simd::HWY_NAMESPACE;

void sum_attraction_kernel(const Masses& targets, const Masses& sources, const Force& force, float* out_x,
                           float* out_y) {
  const float least = force.min_distance * force.min_distance;
  const float most = force.max_distance * force.max_distance;
  for (std::size_t i = 0; i < targets.count; i += kLanes) {
    const Vec2s position{load(targets.x + i), load(targets.y + i)};
    Vec2s sum = all(Vec2{});
    for (std::size_t j = 0; j < sources.count; ++j) {
      const Vec2s toward = all(Vec2{sources.x[j], sources.y[j]}) - position;
      const Floats square = at_least(dot(toward, toward), 1e-24f);
      sum = sum + toward * (sources.mass[j] / (hn::Sqrt(square) * clamp(square, least, most)));
    }
    Points<float>{out_x, out_y}.set(i, sum);
  }
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(sum_attraction_kernel);

void sum_attraction(const Masses& targets, const Masses& sources, const Force& force, float* out_x, float* out_y) {
  HWY_DYNAMIC_DISPATCH(sum_attraction_kernel)(targets, sources, force, out_x, out_y);
}

}  // namespace mote::sim
#endif
