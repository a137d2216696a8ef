// A cache-sized piece of a pool, as stages see it.
#if defined(MOTE_KERNELS_BLOCK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_KERNELS_BLOCK_INL
#undef MOTE_KERNELS_BLOCK_INL
#else
#define MOTE_KERNELS_BLOCK_INL
#endif

#include "sim/kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {

/// The whole vectors that cover some of a pool's slots. Stages index it from 0.
struct Block {
  const Pool& pool;
  std::uint32_t first;
  std::uint32_t size;  ///< A multiple of kLanes.

  /// Any stream but the frame's, stored or not.
  MOTE_INLINE const float* operator[](Stream stream) const {
    return kAlwaysStored.has(stream) ? pool[stream] + first : pool.values(stream, first);
  }
  [[nodiscard]] MOTE_INLINE Points<const float> points(Stream x, Stream y) const { return {(*this)[x], (*this)[y]}; }
};

/// The first slot of the vector that holds `slot`.
constexpr std::uint32_t vector_of(std::uint32_t slot) { return round_down(slot, kLanes); }

/// The block that starts at `first`, a multiple of kLanes, and goes as far toward `last` as a block can.
MOTE_INLINE Block block_at(const Pool& pool, std::uint32_t first, std::uint32_t last) {
  return {pool, first, std::min(kBlock, round_up(last - first, kLanes))};
}

/// Where the emitter stood at each particle's birth.
class Frames {
 public:
  MOTE_INLINE explicit Frames(const Block& block)
      : shared_(block.pool.shared_frame()),
        origin_(stored(block, Stream::origin_x, Stream::origin_y)),
        x_axis_(stored(block, Stream::basis_xx, Stream::basis_xy)),
        y_axis_(stored(block, Stream::basis_yx, Stream::basis_yy)) {}

  [[nodiscard]] MOTE_INLINE Vec2s origin(std::size_t i) const {
    return origin_.x != nullptr ? origin_[i] : all(shared_.origin);
  }
  [[nodiscard]] MOTE_INLINE Mat2s basis(std::size_t i) const {
    return x_axis_.x != nullptr ? Mat2s{x_axis_[i], y_axis_[i]} : all(shared_.basis);
  }
  MOTE_INLINE Affines operator[](std::size_t i) const { return {basis(i), origin(i)}; }

 private:
  MOTE_INLINE static Points<const float> stored(const Block& block, Stream x, Stream y) {
    if (!block.pool.stores(x)) return {};
    return {block.pool[x] + block.first, block.pool[y] + block.first};
  }

  Affine shared_;
  Points<const float> origin_, x_axis_, y_axis_;
};

/// Moments since birth.
MOTE_INLINE Floats age_of(Floats births, Moment now) { return to_floats(words(now) - as_words(births)); }

/// Moments by which each particle is shown younger than the simulation has it.
MOTE_INLINE Floats delay_of(Floats births) { return to_floats(as_words(births) & words(kMomentsPerTick - 1)); }

/// Moments since the start of the tick of birth, which is the age that the simulation goes by.
MOTE_INLINE Floats whole_age_of(Floats births, Moment now) {
  return age_of(as_floats(as_words(births) & words(~(kMomentsPerTick - 1))), now);
}

/// Tells who is alive, a vector of slots at a time.
struct Lives {
  const float* births;
  const float* paces;
  Moment now;

  [[nodiscard]] MOTE_INLINE Bools alive(std::size_t slot) const {
    return whole_age_of(load(births + slot), now) * load(paces + slot) < 1;
  }
  [[nodiscard]] MOTE_INLINE Bools was_alive(std::size_t slot) const {
    return Lives{births, paces, now - kMomentsPerTick}.alive(slot);
  }
  /// `lead` is Clock::lead(). A sub-emitter's particles are born at the very end of a tick, but show throughout it,
  /// since a parent that died in it does not.
  [[nodiscard]] MOTE_INLINE Bools shown(std::size_t slot, float lead) const {
    const Floats age = age_of(load(births + slot), now);
    return alive(slot) && !(age > 0 && age < lead * kTickMoments);
  }
};

MOTE_INLINE Lives lives_in(const Pool& pool) { return {pool[Stream::birth], pool[Stream::pace], pool.now}; }

/// The sum of `seconds` of semi-implicit Euler steps under steady gravity. It holds between ticks, and backward.
MOTE_INLINE Vec2s flown(Vec2s position, Vec2s velocity, Vec2s half_gravity, Floats seconds) {
  return position + (velocity + half_gravity * (seconds + kTick)) * seconds;
}

}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
