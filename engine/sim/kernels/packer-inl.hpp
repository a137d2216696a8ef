// Closing the gaps that unwanted lanes leave.
#if defined(MOTE_KERNELS_PACKER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_KERNELS_PACKER_INL
#undef MOTE_KERNELS_PACKER_INL
#else
#define MOTE_KERNELS_PACKER_INL
#endif

#include "sim/kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {

inline constexpr std::uint32_t kAllLanes = (1U << kLanes) - 1;

/// For each set of lanes, their numbers.
template <std::uint32_t kCount>
consteval auto lane_orders() {
  std::array<std::array<std::uint8_t, kCount>, 1U << kCount> orders{};
  for (std::uint32_t lanes = 0; lanes < orders.size(); ++lanes) {
    std::size_t next = 0;
    for (std::uint32_t lane = 0; lane < kCount; ++lane) {
      if ((lanes >> lane & 1U) != 0) orders[lanes][next++] = static_cast<std::uint8_t>(lane);
    }
  }
  return orders;
}

/// Moves some lanes of any number of vectors to the front, in order.
///
/// Highway's Compress does this with one instruction on 16 lanes. On fewer it looks the shuffle up for every vector,
/// and version 1.0.3 copies its whole table each time, so here the shuffle is looked up once.
template <std::uint32_t kCount = kLanes>
class Packer {
 public:
  /// Bit k of `lanes` keeps lane k.
  MOTE_INLINE explicit Packer(std::uint32_t lanes) : lanes_(lanes) {}

  MOTE_INLINE Floats operator()(Floats values) const {
    if constexpr (kCount > 8) {
      const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(lanes_),
                                              static_cast<std::uint8_t>(lanes_ >> 8U)};
      return hn::Compress(values, hn::LoadMaskBits(kFloats, bytes.data()));
    } else {
      const hn::Rebind<std::uint8_t, decltype(kFloats)> narrow;
      const Ints order = hn::PromoteTo(kInts, hn::LoadU(narrow, kOrders[lanes_].data()));
      return hn::TableLookupLanes(values, hn::IndicesFromVec(kFloats, order));
    }
  }

  [[nodiscard]] MOTE_INLINE std::uint32_t kept() const { return static_cast<std::uint32_t>(std::popcount(lanes_)); }

 private:
  static constexpr auto kOrders = lane_orders<std::min(kCount, 8U)>();

  std::uint32_t lanes_;
};

/// Writes four vectors as one record of four for each lane in `lanes`, and returns the end of the records.
/// It may write up to a whole vector of records.
template <class Record>
MOTE_INLINE Record* store_records(Floats a, Floats b, Floats c, Floats d, std::uint32_t lanes, Record* out) {
  static_assert(sizeof(Record) == 4 * sizeof(float));
  std::uint32_t count = kLanes;
  if (lanes != kAllLanes) {
    const Packer pack(lanes);
    a = pack(a);
    b = pack(b);
    c = pack(c);
    d = pack(d);
    count = pack.kept();
  }
  hn::StoreInterleaved4(a, b, c, d, kFloats, reinterpret_cast<float*>(out));
  return out + count;
}

}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
