// Randomness as a hash of (seed, particle number, attribute).
#if defined(MOTE_SIM_DICE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SIM_DICE_INL
#undef MOTE_SIM_DICE_INL
#else
#define MOTE_SIM_DICE_INL
#endif

#include <mote/definition.hpp>

#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

/// What a roll is for. Reordering these changes every effect's particles.
enum class Roll : std::uint8_t {
  life_and_mass,
  offset,
  angle_and_speed,
  velocity,
  accelerations,
  radii,
  sizes,
  rotations,
  red,
  green,
  blue,
  alpha,
  palette,
  hue,
  patch,
  place_in_shape,
  frame,
};

/// A permutation of 32-bit words in which each bit depends on all; the constants are Chris Wellons' lowbias32.
MOTE_INLINE Words scrambled(Words bits) {
  bits = (bits ^ hn::ShiftRight<16>(bits)) * words(0x7FEB352D);
  bits = (bits ^ hn::ShiftRight<15>(bits)) * words(0x846CA68B);
  return bits ^ hn::ShiftRight<16>(bits);
}

struct Pair {
  Floats first, second;
};

struct Dice {
  Words key;

  [[nodiscard]] MOTE_INLINE Words bits(Roll roll) const {
    return scrambled(key + words(0x9E3779B9U * (static_cast<std::uint32_t>(roll) + 1)));
  }
  /// Two independent numbers, uniform between 0 and 1.
  [[nodiscard]] MOTE_INLINE Pair fractions(Roll roll) const {
    const Words both = bits(roll);
    return {(to_floats(both & words(0xFFFF)) + 0.5f) * 0x1p-16f,
            (to_floats(hn::ShiftRight<16>(both)) + 0.5f) * 0x1p-16f};
  }
  /// Two independent values, each uniform over its `mean ± variance`.
  [[nodiscard]] MOTE_INLINE Pair about(Roll roll, Varied<float> first, Varied<float> second) const {
    if (first.variance == 0 && second.variance == 0) return {all(first.mean), all(second.mean)};
    const auto [a, b] = fractions(roll);
    return {(a + a - 1) * first.variance + first.mean, (b + b - 1) * second.variance + second.mean};
  }
  [[nodiscard]] MOTE_INLINE Vec2s about(Roll roll, Varied<Vec2> v) const {
    const auto [x, y] = about(roll, {v.mean.x, v.variance.x}, {v.mean.y, v.variance.y});
    return {x, y};
  }
};

MOTE_INLINE Dice dice_for(Words ids, std::uint32_t seed) { return {scrambled(scrambled(ids) + words(seed))}; }

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
