// Vector types and arithmetic for the kernels. Like every -inl header, it is compiled once for each instruction set.
#if defined(MOTE_SIMD_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SIMD_VECTORS_INL
#undef MOTE_SIMD_VECTORS_INL
#else
#define MOTE_SIMD_VECTORS_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <mote/geometry.hpp>

#include "simd/target.hpp"

// Highway's fallback emulates each lane in plain C++. Inlining all of that would take most of the build's time.
#undef MOTE_INLINE
#undef MOTE_LAMBDA
#if HWY_TARGET == HWY_EMU128 || HWY_COMPILER_MSVC
#define MOTE_INLINE inline
#define MOTE_LAMBDA
#else
#define MOTE_INLINE HWY_INLINE
#define MOTE_LAMBDA HWY_ATTR __attribute__((always_inline))
#endif

HWY_BEFORE_NAMESPACE();
namespace mote::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, kMaxLanes> kFloats{};
inline constexpr hn::RebindToSigned<decltype(kFloats)> kInts{};
inline constexpr hn::RebindToUnsigned<decltype(kFloats)> kWords{};
inline constexpr hn::Repartition<std::int16_t, decltype(kFloats)> kShorts{};
inline constexpr hn::Repartition<std::uint16_t, decltype(kFloats)> kHalfWords{};
inline constexpr auto kLanes = static_cast<std::uint32_t>(hn::MaxLanes(kFloats));

inline constexpr std::uint32_t kAllLanes = (1U << kLanes) - 1;  ///< As `lane_bits` gives them.

using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;
using Words = hn::Vec<decltype(kWords)>;
using Shorts = hn::Vec<decltype(kShorts)>;  ///< Two for each lane.
using Bools = hn::Mask<decltype(kFloats)>;

MOTE_INLINE Floats all(float value) { return hn::Set(kFloats, value); }
MOTE_INLINE Words words(std::uint32_t value) { return hn::Set(kWords, value); }
MOTE_INLINE Floats load(const float* from) { return hn::LoadU(kFloats, from); }
MOTE_INLINE void store(Floats values, float* to) { hn::StoreU(values, kFloats, to); }

template <class Vector>
MOTE_INLINE Words as_words(Vector v) {
  return hn::BitCast(kWords, v);
}
template <class Vector>
MOTE_INLINE Floats as_floats(Vector v) {
  return hn::BitCast(kFloats, v);
}
template <class Vector>
MOTE_INLINE Shorts as_shorts(Vector v) {
  return hn::BitCast(kShorts, v);
}

/// Reads words as signed integers.
MOTE_INLINE Floats to_floats(Words v) { return hn::ConvertTo(kFloats, hn::BitCast(kInts, v)); }
/// NaN, which processors convert differently, becomes 0.
MOTE_INLINE Ints truncated(Floats v) { return hn::ConvertTo(kInts, hn::IfThenZeroElse(hn::IsNaN(v), v)); }
/// `v / unit`, rounded, in the low 16 bits, with rubbish above them. It is one addition, for which `unit` must be a
/// power of two, and the result below 2²².
MOTE_INLINE Words fixed_in_low_half(Floats v, float unit = 1) {
  return as_words(v + hn::Set(kFloats, 0x1.8p23f * unit));
}
MOTE_INLINE Words halves(Words low, Words high) {
  return as_words(hn::OddEven(as_shorts(hn::ShiftLeft<16>(high)), as_shorts(low)));
}

MOTE_INLINE Floats operator+(Floats a, float b) { return a + all(b); }
MOTE_INLINE Floats operator-(Floats a, float b) { return a - all(b); }
MOTE_INLINE Floats operator-(float a, Floats b) { return all(a) - b; }
MOTE_INLINE Floats operator*(Floats a, float b) { return a * all(b); }
MOTE_INLINE Floats operator/(float a, Floats b) { return all(a) / b; }
MOTE_INLINE Bools operator<(Floats a, float b) { return a < all(b); }
MOTE_INLINE Bools operator>(Floats a, float b) { return a > all(b); }
MOTE_INLINE Bools operator&&(Bools a, Bools b) { return hn::And(a, b); }
MOTE_INLINE Bools operator||(Bools a, Bools b) { return hn::Or(a, b); }
MOTE_INLINE Bools operator!(Bools a) { return hn::Not(a); }

MOTE_INLINE Floats select(Bools condition, Floats yes, Floats no) { return hn::IfThenElse(condition, yes, no); }
MOTE_INLINE Floats zero_unless(Bools condition, Floats v) { return hn::IfThenElseZero(condition, v); }
MOTE_INLINE Floats at_least(Floats v, float least) { return hn::Max(v, all(least)); }
MOTE_INLINE Floats at_most(Floats v, float most) { return hn::Min(v, all(most)); }
MOTE_INLINE Floats clamp(Floats v, float least, float most) { return at_most(at_least(v, least), most); }
MOTE_INLINE Floats sign_of(Floats v) { return hn::CopySign(all(1), v); }
MOTE_INLINE Bools no_lanes() { return hn::FirstN(kFloats, 0); }
MOTE_INLINE bool any(Bools lanes) { return !hn::AllFalse(kFloats, lanes); }

static_assert(std::endian::native == std::endian::little, "Lanes' bits and colours' bytes are read as whole words.");

/// Bit k is lane k.
MOTE_INLINE std::uint32_t lane_bits(Bools lanes) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(kFloats, lanes, reinterpret_cast<std::uint8_t*>(&bits));
  return static_cast<std::uint32_t>(bits);
}
MOTE_INLINE Bools lanes_in(std::uint64_t bits) {
  return hn::LoadMaskBits(kFloats, reinterpret_cast<const std::uint8_t*>(&bits));
}

/// One vector's values, to be read or written one by one.
template <class T>
struct alignas(64) Lanes : std::array<T, kLanes> {};

template <class Vector>
MOTE_INLINE auto lanes_of(Vector v) {
  const hn::DFromV<Vector> tag;
  Lanes<hn::TFromD<decltype(tag)>> values;
  hn::Store(v, tag, values.data());
  return values;
}

struct Vec2s {
  Floats x, y;
};

MOTE_INLINE Vec2s all(Vec2 v) { return {all(v.x), all(v.y)}; }
MOTE_INLINE Vec2s operator+(Vec2s a, Vec2s b) { return {a.x + b.x, a.y + b.y}; }
MOTE_INLINE Vec2s operator-(Vec2s a, Vec2s b) { return {a.x - b.x, a.y - b.y}; }
MOTE_INLINE Vec2s operator*(Vec2s v, Floats k) { return {v.x * k, v.y * k}; }
MOTE_INLINE Vec2s operator*(Vec2s v, float k) { return v * all(k); }
MOTE_INLINE Floats dot(Vec2s a, Vec2s b) { return a.x * b.x + a.y * b.y; }
MOTE_INLINE Floats length(Vec2s v) { return hn::Sqrt(dot(v, v)); }
/// A quarter turn anticlockwise.
MOTE_INLINE Vec2s left_of(Vec2s v) { return {hn::Neg(v.y), v.x}; }
MOTE_INLINE Vec2s select(Bools condition, Vec2s yes, Vec2s no) {
  return {select(condition, yes.x, no.x), select(condition, yes.y, no.y)};
}
/// `v` scaled to length 1, or `otherwise` where it has no direction.
MOTE_INLINE Vec2s direction_of(Vec2s v, Vec2s otherwise) {
  const Floats size = length(v);
  return select(size > 1e-12f, v * (1 / size), otherwise);
}

/// Two arrays that hold a point for each slot.
template <class Float>
struct Points {
  Float* x;
  Float* y;

  MOTE_INLINE Vec2s operator[](std::size_t i) const { return {load(x + i), load(y + i)}; }
  MOTE_INLINE void set(std::size_t i, Vec2s points) const {
    store(points.x, x + i);
    store(points.y, y + i);
  }
};

struct Mat2s {
  Vec2s x_axis, y_axis;
};

MOTE_INLINE Mat2s all(const Mat2& m) { return {all(m.x_axis), all(m.y_axis)}; }
MOTE_INLINE Vec2s operator*(const Mat2s& m, Vec2s v) { return m.x_axis * v.x + m.y_axis * v.y; }
MOTE_INLINE Mat2s operator*(const Mat2s& a, const Mat2s& b) { return {a * b.x_axis, a * b.y_axis}; }
/// Zero where there is none.
MOTE_INLINE Mat2s inverse(const Mat2s& m) {
  const Floats area = dot(left_of(m.x_axis), m.y_axis);
  const Floats scale = zero_unless(hn::Abs(area) > 1e-30f, 1 / area);
  return {Vec2s{m.y_axis.y, hn::Neg(m.x_axis.y)} * scale, Vec2s{hn::Neg(m.y_axis.x), m.x_axis.x} * scale};
}

/// Half the size of the box around a square of side 2 under this basis.
MOTE_INLINE Vec2s extent_of(const Mat2s& m) {
  return {hn::Abs(m.x_axis.x) + hn::Abs(m.y_axis.x), hn::Abs(m.x_axis.y) + hn::Abs(m.y_axis.y)};
}

/// The four words of a record, such as a Mat2, a Quad or a Rect, for each lane.
template <class Record>
MOTE_INLINE Mat2s load_records(const Record* records) {
  static_assert(sizeof(Record) == 4 * sizeof(float));
  Words a, b, c, d;
  hn::LoadInterleaved4(kWords, reinterpret_cast<const std::uint32_t*>(records), a, b, c, d);
  return {{as_floats(a), as_floats(b)}, {as_floats(c), as_floats(d)}};
}

struct Affines {
  Mat2s basis;
  Vec2s origin;
};

MOTE_INLINE Affines all(const Affine& a) { return {all(a.basis), all(a.origin)}; }
MOTE_INLINE Vec2s operator*(const Affines& a, Vec2s point) { return a.basis * point + a.origin; }
MOTE_INLINE Affines operator*(const Affines& a, const Affines& b) { return {a.basis * b.basis, a * b.origin}; }

/// The sine of `u` quarter turns, for `u` from -1 to 1; within 7e-7, and exact at 0 and ±1.
MOTE_INLINE Floats quarter_sine(Floats u) {
  const Floats square = u * u;
  return u + u * (1 - square) * ((square * 0.0043225958f - 0.075095771f) * square + 0.57079033f);
}

/// The unit vector so many turns anticlockwise from +x.
MOTE_INLINE Vec2s heading(Floats turns) {
  const Floats quarters = (turns - hn::Round(turns)) * 4;
  const Floats to_the_top = 1 - hn::Abs(quarters);
  return {quarter_sine(to_the_top), quarter_sine(hn::CopySignToAbs(1 - hn::Abs(to_the_top), quarters))};
}

/// The inverse of `heading`, from -1/2 to 1/2 and within 3e-7; 0 for no direction.
MOTE_INLINE Floats turns_of(Vec2s v) {
  const Floats x = hn::Abs(v.x);
  const Floats y = hn::Abs(v.y);
  const Floats u = hn::Min(x, y) / at_least(hn::Max(x, y), 1e-30f);
  const Floats s = u * u;
  const Floats bulge = (((s * 0.0018187891f - 0.0064452010f) * s + 0.011982176f) * s - 0.018781513f) * s + 0.034151070f;
  const Floats in_octant = u * 0.125f + u * (1 - s) * bulge;
  const Floats in_quadrant = select(y > x, 0.25f - in_octant, in_octant);
  return hn::CopySignToAbs(select(v.x < 0, 0.5f - in_quadrant, in_quadrant), v.y);
}

}  // namespace mote::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
