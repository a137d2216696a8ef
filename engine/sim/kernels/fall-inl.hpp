// cocos2d-x's step, which both a tick and drawing can take.
#if defined(MOTE_KERNELS_FALL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_KERNELS_FALL_INL
#undef MOTE_KERNELS_FALL_INL
#else
#define MOTE_KERNELS_FALL_INL
#endif

#include "sim/kernels/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {

/// The motion streams of a block, to write to.
struct Movers {
  Block block;
  Points<float> position, velocity;
};

MOTE_INLINE Points<float> stored_points(Pool& pool, Stream x, Stream y, std::uint32_t first) {
  return {pool[x] + first, pool[y] + first};
}

MOTE_INLINE Movers movers_at(Pool& pool, std::uint32_t first, std::uint32_t last) {
  return {block_at(pool, first, last), stored_points(pool, Stream::x, Stream::y, first),
          stored_points(pool, Stream::velocity_x, Stream::velocity_y, first)};
}

/// cocos2d-x's own accelerations, and with `kMove` the whole of its step.
template <bool kSwirl, bool kMove>
MOTE_INLINE void fall_with(const Movers& given, Vec2 gravity) {
  const Movers movers = given;  // A copy that the stores cannot alias.
  const float* const radial = kSwirl ? movers.block[Stream::radial] : nullptr;
  const float* const tangential = kSwirl ? movers.block[Stream::tangential] : nullptr;
  for (std::size_t i = 0; i < movers.block.size; i += kLanes) {
    const Vec2s position = movers.position[i];
    Vec2s velocity = movers.velocity[i] + all(gravity * kTick);
    if constexpr (kSwirl) {
      const Vec2s outward = position * (kTick / hn::Sqrt(at_least(dot(position, position), 1e-30f)));
      velocity = velocity + outward * load(radial + i) + left_of(outward) * load(tangential + i);
    }
    movers.velocity.set(i, velocity);
    if constexpr (kMove) movers.position.set(i, position + velocity * kTick);
  }
}

template <bool kMove>
MOTE_INLINE void fall(const Movers& movers, const EmitterProgram& program) {
  const Pool& pool = movers.block.pool;
  if (program.stages.has(Stage::swirl) || pool.stored().has_any({Stream::radial, Stream::tangential})) {
    fall_with<true, kMove>(movers, program.gravity);
  } else {
    fall_with<false, kMove>(movers, program.gravity);
  }
}

/// The whole step of a block's worth of slots that nothing but their file's accelerations act on.
MOTE_INLINE void fall_freely(const EmitterProgram& program, Pool& pool, Slots block) {
  const Movers movers = movers_at(pool, block.first, block.last);
  const std::size_t tail = movers.block.size - kLanes;
  const Vec2s position = movers.position[tail];
  const Vec2s velocity = movers.velocity[tail];
  fall<true>(movers, program);
  if (block.last % kLanes == 0) return;
  // The last lanes hold particles that are yet to be born.
  const Bools born = hn::FirstN(kFloats, block.last % kLanes);
  movers.position.set(tail, select(born, movers.position[tail], position));
  movers.velocity.set(tail, select(born, movers.velocity[tail], velocity));
}

}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
