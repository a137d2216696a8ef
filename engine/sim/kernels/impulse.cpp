// A single push, between ticks.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernels/impulse.cpp"
#include <hwy/foreach_target.h>

#include "sim/kernels/bodies-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {
namespace {

bool reaches_pool(const Impulse& impulse, const EmitterProgram& program, const Pool& pool, const Affine& outer) {
  for (std::uint32_t slot = vector_of(pool.begin); slot < pool.end; slot += kLanes) {
    const Block block = block_at(pool, slot, pool.end);
    const Floats seconds = whole_age_of(load(block[Stream::birth]), pool.now) * kMomentSeconds;
    const Vec2s own =
        flown(block.points(Stream::x, Stream::y)[0], block.points(Stream::velocity_x, Stream::velocity_y)[0],
              all(program.gravity * 0.5f), seconds);
    const Floats distance = length(all(outer) * (Frames(block)[0] * own) - all(impulse.position));
    if (any(distance < impulse.radius && lanes_within(pool.used(), slot) && lives_in(pool).alive(slot))) return true;
  }
  return false;
}

void blast_pool(Pool& pool, const Impulse& impulse, const Affine& outer, float lead) {
  const LaneGuard tail(pool, pool.used(), vector_of(pool.end - 1));
  for (std::uint32_t first = vector_of(pool.begin); first < pool.end; first += kBlock) {
    const Movers movers = movers_at(pool, first, pool.end);
    PointRows before;
    WorldBodies lifted(movers, outer);
    const Bodies& bodies = lifted.bodies();
    for (std::size_t i = 0; i < bodies.size; i += kLanes) {
      before.points().set(i, movers.velocity[i]);
      const Vec2s away = bodies.position[i] - all(impulse.position - bodies.offset);
      const Floats fading = at_least(1 - length(away) * (1 / impulse.radius), 0);
      bodies.push(i, direction_of(away, all(Vec2{})) * (fading * (impulse.strength / kTick)));
    }
    lifted.finish();
    if (pool.stores(Stream::step_x)) continue;
    // Particles are drawn stepped back along their velocity. Make up for its change, so that none jumps.
    for (std::size_t i = 0; i < bodies.size; i += kLanes) {
      const Floats back = (delay_of(load(pool[Stream::birth] + first + i)) + lead * kTickMoments) * kMomentSeconds;
      movers.position.set(i, movers.position[i] + (movers.velocity[i] - before.points()[i]) * back);
    }
  }
  tail.restore();
}

}  // namespace
}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim::kernels {

HWY_EXPORT(reaches_pool);
HWY_EXPORT(blast_pool);

bool reaches(const Impulse& impulse, const EmitterProgram& program, const Pool& pool, const Affine& outer) {
  return HWY_DYNAMIC_DISPATCH(reaches_pool)(impulse, program, pool, outer);
}

void blast(Pool& pool, const Impulse& impulse, const Affine& outer, float lead) {
  if (pool.used().size() > 0) HWY_DYNAMIC_DISPATCH(blast_pool)(pool, impulse, outer, lead);
}

}  // namespace mote::sim::kernels
#endif
