// Curves and gradients over life.
#if defined(MOTE_SIM_RAMPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SIM_RAMPS_INL
#undef MOTE_SIM_RAMPS_INL
#else
#define MOTE_SIM_RAMPS_INL
#endif

#include "sim/program/layout.hpp"
#include "sim/program/ramps.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

MOTE_INLINE Floats value_at(const Ramps& curve, Floats time) {
  Floats value = all(curve.start);
  for (const Ramps::Ramp& ramp : curve.ramps) value = value + clamp(time - ramp.from, 0, ramp.length) * ramp.slope;
  return value;
}

/// The area under the curve from 0 to `time`.
MOTE_INLINE Floats area_to(const Ramps& curve, Floats time) {
  Floats area = time * curve.start;
  for (const Ramps::Ramp& ramp : curve.ramps) {
    const Floats since = time - ramp.from;
    const Floats climbed = clamp(since, 0, ramp.length);
    area = area + climbed * ramp.slope * (since - climbed * 0.5f);
  }
  return area;
}

/// Four channels of 16 bits, from 0 to kFullChannel.
struct Colors {
  Shorts red_blue, green_alpha;
};

/// A fraction in 32,768ths, once for each channel of a word.
MOTE_INLINE Shorts fixed_fraction(Floats fraction) {
  alignas(16) static constexpr std::array<std::uint32_t, 4> kLowHalves{0x01000100, 0x05040504, 0x09080908, 0x0D0C0D0C};
  const Words fixed = fixed_in_low_half(at_most(fraction, 1 - 0x1p-15f), 0x1p-15f);
  return as_shorts(hn::TableLookupBytes(fixed, hn::LoadDup128(kWords, kLowHalves.data())));
}

MOTE_INLINE Colors splat(ColorRamps::Channels channels) {
  return {as_shorts(words(channels.red_blue)), as_shorts(words(channels.green_alpha))};
}

/// `from + change * fraction`.
MOTE_INLINE Colors partway(Colors from, Colors change, Shorts fraction) {
  return {from.red_blue + hn::MulFixedPoint15(change.red_blue, fraction),
          from.green_alpha + hn::MulFixedPoint15(change.green_alpha, fraction)};
}

MOTE_INLINE Shorts scaled(Shorts channels, Shorts factors) {
  // In 15 bits there is room for -1 but not for 1, so both sides are negated. Rounding beyond 0 or 1 is cut off.
  const Shorts negated = hn::Min(hn::Neg(factors), hn::Zero(kShorts));
  return hn::MulFixedPoint15(hn::Neg(channels), hn::SaturatedAdd(negated, negated));
}

/// `colors` multiplied by the gradient's value.
MOTE_INLINE Colors tinted(Colors colors, const ColorRamps& gradient, Shorts time) {
  static_assert(ColorRamps::kOneBits == 14);
  Colors factors = splat(gradient.start);
  for (const ColorRamps::Ramp& ramp : gradient.ramps) {
    const auto since = hn::SaturatedSub(hn::BitCast(kHalfWords, time), hn::BitCast(kHalfWords, words(ramp.from)));
    const Shorts climbed = hn::Min(as_shorts(since), as_shorts(words(ramp.length))) * as_shorts(words(ramp.stretch));
    factors = partway(factors, splat(ramp.rise), climbed);
  }
  return {scaled(colors.red_blue, factors.red_blue), scaled(colors.green_alpha, factors.green_alpha)};
}

/// Each lane as an Rgba8, rounded down as in cocos2d-x.
MOTE_INLINE Words to_bytes(Colors colors) {
  const Shorts red_blue = hn::ShiftRight<kChannelFractionBits>(colors.red_blue);
  const Shorts green_alpha = hn::ShiftLeft<8 - kChannelFractionBits>(colors.green_alpha);
  return as_words(red_blue) | (as_words(green_alpha) & words(0xFF00FF00));
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
