// A pool as kernels see it: one vector of slots at a time.
#if defined(MOTE_SIM_SLICE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SIM_SLICE_INL
#undef MOTE_SIM_SLICE_INL
#else
#define MOTE_SIM_SLICE_INL
#endif

#include "sim/program/space.hpp"
#include "sim/storage/pool.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

/// The first slot of the vector that holds `slot`.
constexpr std::uint32_t vector_of(std::uint32_t slot) { return round_down(slot, kLanes); }

/// The part of a page's mask that belongs to the vector at `slot`.
constexpr std::uint32_t lanes_at(std::uint32_t mask, std::uint32_t slot) {
  return mask >> slot % kPageSlots & kAllLanes;
}

/// The lanes of the vector at `slot` that lie in `slots`.
constexpr std::uint32_t lanes_within(Slots slots, std::uint32_t slot) {
  return kAllLanes << (slots.first - std::min(slots.first, slot)) & kAllLanes >> (kLanes - std::min(slots.last - slot, kLanes));
}

/// Reads the vector of particles that starts at a slot.
struct Slice {
  const Pool& pool;
  std::uint32_t slot;
  const float* data = pool.at(slot);

  [[nodiscard]] MOTE_INLINE Floats column(std::uint32_t index) const { return load(data + index * kPageSlots); }
  /// Any stream but the anchor's, stored or not.
  MOTE_INLINE Floats operator[](Stream stream) const {
    return pool.stores(stream) ? column(pool.column_of(stream)) : all(pool.layout().shared[index_of(stream)]);
  }
  /// A stored x stream, and the y that follows it.
  [[nodiscard]] MOTE_INLINE Vec2s point(Stream x) const {
    const std::uint32_t index = pool.column_of(x);
    return {column(index), column(index + 1)};
  }

  [[nodiscard]] MOTE_INLINE Vec2s origin() const {
    return pool.stores(Stream::origin_x) ? point(Stream::origin_x) : all(pool.shared_anchor().origin);
  }
  [[nodiscard]] MOTE_INLINE Mat2s basis() const {
    return pool.stores(Stream::basis_xx) ? Mat2s{point(Stream::basis_xx), point(Stream::basis_yx)}
                                         : all(pool.shared_anchor().basis);
  }
  [[nodiscard]] MOTE_INLINE Affines anchor() const { return {basis(), origin()}; }

  [[nodiscard]] MOTE_INLINE std::uint32_t alive() const { return lanes_at(pool.masks(slot).alive, slot); }
  [[nodiscard]] MOTE_INLINE Words birth() const { return as_words((*this)[Stream::birth]); }
  /// Moments since birth.
  [[nodiscard]] MOTE_INLINE Floats age() const { return to_floats(words(pool.now) - birth()); }
  /// Moments by which each is shown younger than the simulation has it.
  [[nodiscard]] MOTE_INLINE Floats delay() const { return to_floats(birth() & words(kMomentsPerTick - 1)); }
  /// Moments since the start of the tick of birth, which is the age that the simulation goes by.
  [[nodiscard]] MOTE_INLINE Floats whole_age() const {
    return to_floats(words(pool.now) - (birth() & words(~(kMomentsPerTick - 1))));
  }
  [[nodiscard]] MOTE_INLINE Bools born_alive() const { return (*this)[Stream::inverse_life] < kFarthest; }
};

/// Writes some lanes of the vector of particles that starts at a slot.
struct SliceWriter {
  Pool& pool;
  std::uint32_t slot;
  Bools lanes;
  float* data = pool.at(slot);

  MOTE_INLINE void put(std::uint32_t column, Floats values) const {
    float* const to = data + column * kPageSlots;
    store(select(lanes, values, load(to)), to);
  }
  /// To a stored x stream, and the y that follows it.
  MOTE_INLINE void put(Stream x, Vec2s points) const {
    const std::uint32_t column = pool.column_of(x);
    put(column, points.x);
    put(column + 1, points.y);
  }
};

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
