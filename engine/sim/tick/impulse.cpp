// A single push, between ticks.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/tick/impulse.cpp"
#include <hwy/foreach_target.h>

#include "sim/storage/locate-inl.hpp"
#include "sim/tick/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

bool reaches_kernel(const Emitter& emitter, const Impulse& impulse) {
  const Pool& pool = emitter.pool;
  for (std::uint32_t slot = pool.begin; slot < pool.end; slot += kLanes) {
    const Slice slice{pool, slot};
    Vec2s own = slice.point(Stream::x);
    if (pool.motion == MotionModel::formula) {
      own = flown(own, slice.point(Stream::velocity_x), pool.layout().gravity, slice.whole_age() * kMomentSeconds);
    }
    const Floats distance = length(all(emitter.outer) * (slice.anchor() * own) - all(impulse.position));
    if ((lane_bits(distance < impulse.radius) & slice.alive()) != 0) return true;
  }
  return false;
}

void push_kernel(Emitter& emitter, const Impulse& impulse, float lead) {
  Pool& pool = emitter.pool;
  for (std::uint32_t slot = pool.begin; slot < pool.end; slot += kLanes) {
    const Slice slice{pool, slot};
    const SliceWriter writer(pool, pool.used(), slot);
    const Affines to_world = all(emitter.outer) * slice.anchor();
    const Vec2s position = slice.point(Stream::x);
    const Vec2s away = to_world * position - all(impulse.position);
    const Floats strength = at_least(1 - length(away) * (1 / impulse.radius), 0) * impulse.strength;
    const Vec2s kick = inverse(to_world.basis) * (direction_of(away, all(Vec2{})) * (strength / slice[Stream::mass]));
    writer.put(Stream::velocity_x, slice.point(Stream::velocity_x) + kick);
    // Stepped particles are drawn back along their velocity. Make up for its change, so that none jumps.
    if (pool.motion == MotionModel::stepped) {
      writer.put(Stream::x, position + kick * (Located(slice, lead, {}).lag() * kMomentSeconds));
    }
  }
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(reaches_kernel);
HWY_EXPORT(push_kernel);

bool apply_impulse(Emitter& emitter, const Impulse& impulse, float lead) {
  Pool& pool = emitter.pool;
  // A pool that is pushed once is stepped from then on, so leave it alone if the impulse cannot reach it.
  if (pool.motion == MotionModel::orbit || !HWY_DYNAMIC_DISPATCH(reaches_kernel)(emitter, impulse)) return false;
  raise_motion(pool, MotionModel::stepped, pool.layout().gravity);
  HWY_DYNAMIC_DISPATCH(push_kernel)(emitter, impulse, lead);
  return true;
}

}  // namespace mote::sim
#endif
