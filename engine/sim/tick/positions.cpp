// Rewriting what a pool keeps of its particles' positions.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/tick/positions.cpp"
#include <hwy/foreach_target.h>

#include "sim/storage/locate-inl.hpp"
#include "sim/tick/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

void raise_motion_kernel(Pool& pool, MotionModel wanted, Vec2 gravity) {
  for (std::uint32_t slot = pool.begin; slot < pool.end; slot += kLanes) {
    const Slice slice{pool, slot};
    const SliceWriter writer(pool, pool.used(), slot);
    Vec2s velocity = slice.point(Stream::velocity_x);
    if (pool.motion == MotionModel::formula) {
      const Floats seconds = slice.whole_age() * kMomentSeconds;
      writer.put(Stream::x, flown(slice.point(Stream::x), velocity, gravity, seconds));
      velocity = velocity + all(gravity) * seconds;
      writer.put(Stream::velocity_x, velocity);
    }
    if (wanted != MotionModel::swept) continue;
    writer.put(Stream::step_x, velocity * kTick);
    writer.put(Stream::prior_step_x, velocity * kTick);
  }
}

/// Each particle is given the birth that would have brought it here under its new motion.
void switch_motion_kernel(Pool& pool, Vec2 old_gravity, const EmitterProgram& to) {
  for (std::uint32_t slot = pool.begin; slot < pool.end; slot += kLanes) {
    const Located now({pool, slot}, 0, old_gravity);
    const SliceWriter writer(pool, pool.used(), slot);
    const Floats seconds = now.age * kMomentSeconds;
    if (to.layout.motion == MotionModel::orbit) {
      const float speed = to.definition->orbit.degrees_per_second.mean / 360;
      writer.put(Stream::orbit_angle, {turns_of(now.position) - seconds * speed, length(now.position)});
      writer.put(Stream::orbit_speed, all(Vec2{speed, 0}));
    } else {
      const Vec2s velocity = now.velocity();
      writer.put(Stream::x, flown(now.position, velocity, to.layout.gravity, hn::Neg(seconds)));
      writer.put(Stream::velocity_x, velocity - all(to.layout.gravity) * seconds);
    }
  }
}

void record_positions_kernel(Pool& pool, Slots slots, std::size_t x) {
  for (std::uint32_t slot = vector_of(slots.first); slot < slots.last; slot += kLanes) {
    SliceWriter(pool, slots, slot).put_at(x, Located({pool, slot}, 0, pool.layout().gravity).position);
  }
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(raise_motion_kernel);
HWY_EXPORT(switch_motion_kernel);
HWY_EXPORT(record_positions_kernel);

void raise_motion(Pool& pool, MotionModel wanted, Vec2 gravity) {
  if (pool.motion == MotionModel::orbit || pool.motion >= wanted) return;
  if (wanted == MotionModel::swept) pool.store(step_streams());
  HWY_DYNAMIC_DISPATCH(raise_motion_kernel)(pool, wanted, gravity);
  pool.motion = wanted;
}

void switch_motion(Pool& pool, Vec2 old_gravity, const EmitterProgram& to) {
  HWY_DYNAMIC_DISPATCH(switch_motion_kernel)(pool, old_gravity, to);
  pool.motion = std::min(to.layout.motion, MotionModel::formula);
}

void record_positions(Pool& pool, Slots slots, std::size_t x) {
  HWY_DYNAMIC_DISPATCH(record_positions_kernel)(pool, slots, x);
}

}  // namespace mote::sim
#endif
