// Closing the gaps that unwanted lanes leave.
#if defined(MOTE_SIMD_PACKING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SIMD_PACKING_INL
#undef MOTE_SIMD_PACKING_INL
#else
#define MOTE_SIMD_PACKING_INL
#endif

#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::simd::HWY_NAMESPACE {

/// Lane k of the result is lane `order[k]` of `values`.
template <class Vector>
MOTE_INLINE Vector in_order(Vector values, Ints order) {
  return hn::TableLookupLanes(values, hn::IndicesFromVec(hn::DFromV<Vector>(), order));
}

/// Which of the kept lanes goes to each lane, when they are dealt out to `hands` equal parts of the vector in turn.
template <std::uint32_t kCount>
consteval auto dealt_to(std::uint32_t hands) {
  std::array<std::int32_t, kCount> places{};
  for (std::uint32_t k = 0; k < kCount; ++k)
    places[k % hands * (kCount / hands) + k / hands] = static_cast<std::int32_t>(k);
  return places;
}

/// The order that closes the gaps between some lanes, and deals them out. Bit k of `lanes` keeps lane k.
///
/// Highway's Compress is one instruction on 16 lanes. On fewer, version 1.0.3 copies its whole table at each call.
template <std::uint32_t kHands = 1, std::uint32_t kCount = kLanes>
MOTE_INLINE Ints order_of(std::uint32_t lanes) {
  static constexpr auto kPlaces = dealt_to<kCount>(kHands);
  if constexpr (kCount > 8) {
    const Ints kept = hn::Compress(hn::Iota(kInts, 0), hn::RebindMask(kInts, lanes_in(lanes)));
    return in_order(kept, hn::LoadU(kInts, kPlaces.data()));
  } else {
    static constexpr auto kOrders = [] {
      std::array<std::array<std::uint8_t, kCount>, 1U << kCount> orders{};
      for (std::uint32_t set = 0; set < orders.size(); ++set) {
        for (std::uint32_t lane = 0; lane < kCount; ++lane) {
          std::uint32_t left = set;
          for (std::int32_t skipped = 0; skipped < kPlaces[lane]; ++skipped) left &= left - 1;
          orders[set][lane] = static_cast<std::uint8_t>(std::countr_zero(left) % static_cast<int>(kCount));
        }
      }
      return orders;
    }();
    return hn::PromoteTo(kInts, hn::LoadU(hn::Rebind<std::uint8_t, decltype(kInts)>(), kOrders[lanes].data()));
  }
}

MOTE_INLINE std::uint32_t count_of(std::uint32_t lanes) { return static_cast<std::uint32_t>(std::popcount(lanes)); }

/// Where `interleave` puts a lane's record. Interleaving works within groups of four lanes.
constexpr std::size_t place_of(std::size_t lane) { return lane % 4 * (kLanes / 4) + lane / 4; }

/// Writes four vectors as one record of four for each lane, in the order of `place_of`.
template <class Record>
MOTE_INLINE void interleave(Floats a, Floats b, Floats c, Floats d, Record* out) {
  static_assert(sizeof(Record) == 4 * sizeof(float));
  const hn::Repartition<std::uint64_t, decltype(kFloats)> pairs;
  const auto store_two = [&](Floats ab, Floats cd, float* to) HWY_ATTR {
    store(as_floats(hn::InterleaveLower(pairs, hn::BitCast(pairs, ab), hn::BitCast(pairs, cd))), to);
    store(as_floats(hn::InterleaveUpper(pairs, hn::BitCast(pairs, ab), hn::BitCast(pairs, cd))), to + kLanes);
  };
  store_two(hn::InterleaveLower(kFloats, a, b), hn::InterleaveLower(kFloats, c, d), reinterpret_cast<float*>(out));
  store_two(hn::InterleaveUpper(kFloats, a, b), hn::InterleaveUpper(kFloats, c, d),
            reinterpret_cast<float*>(out + kLanes / 2));
}

/// The same for the lanes in `lanes` alone, and in their order. It writes a whole vector of records all the same.
template <class Record>
MOTE_INLINE void store_records(Floats a, Floats b, Floats c, Floats d, std::uint32_t lanes, Record* out) {
  const Ints order = order_of<kLanes / 4>(lanes);  // The shuffle that closes the gaps also undoes `place_of`.
  interleave(in_order(a, order), in_order(b, order), in_order(c, order), in_order(d, order), out);
}

}  // namespace mote::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
