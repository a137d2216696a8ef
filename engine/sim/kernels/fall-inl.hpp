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

/// Stages work on whole vectors. This undoes what they do to the lanes of one vector that lie outside their slots.
class LaneGuard {
 public:
  MOTE_INLINE LaneGuard(Pool& pool, Slots slots, std::uint32_t slot) : pool_(pool), slots_(slots), slot_(slot) {
    if (slot >= slots.first && slot + kLanes <= slots.last) return;
    streams_ = kMotionStreams;
    streams_.add(kStepStreams, pool.stores(Stream::step_x));
    Floats* saved = saved_.data();
    for (const Stream stream : streams_) *saved++ = load(pool[stream] + slot);
  }

  MOTE_INLINE void restore() const {
    const Bools inside = lanes_within(slots_, slot_);
    const Floats* saved = saved_.data();
    for (const Stream stream : streams_) {
      float* const values = pool_[stream] + slot_;
      store(select(inside, load(values), *saved++), values);
    }
  }

 private:
  std::array<Floats, kMotionStreams.size() + kStepStreams.size()> saved_;
  Pool& pool_;
  Slots slots_;
  std::uint32_t slot_;
  Streams streams_;
};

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
  const LaneGuard tail(pool, {0, block.last}, vector_of(block.last - 1));
  fall<true>(movers_at(pool, block.first, block.last), program);
  tail.restore();
}

}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
