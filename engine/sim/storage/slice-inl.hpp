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
  return kAllLanes << (slots.first - std::min(slots.first, slot)) &
         kAllLanes >> (kLanes - std::min(slots.last - slot, kLanes));
}

/// Reads the vector of particles that starts at a slot.
struct Slice {
  const Pool& pool;
  std::uint32_t slot;
  const float* data = pool.at(slot);
  const PageMasks* masks = &pool.masks(slot);

  /// Any stream but the anchor's, stored or not.
  MOTE_INLINE Floats operator[](Stream stream) const {
    if (pool.stores(stream)) [[likely]] {
      return load(data + pool.offset_of(stream));
    }
    return all(pool.layout().shared[index_of(stream)]);
  }
  [[nodiscard]] MOTE_INLINE Vec2s point_at(std::size_t offset) const {
    return {load(data + offset), load(data + offset + kPageSlots)};
  }
  /// A stored x stream, and the y that follows it.
  [[nodiscard]] MOTE_INLINE Vec2s point(Stream x) const { return point_at(pool.offset_of(x)); }

  [[nodiscard]] MOTE_INLINE Vec2s origin() const {
    return pool.stores(Stream::origin_x) ? point(Stream::origin_x) : all(pool.shared_anchor().origin);
  }
  [[nodiscard]] MOTE_INLINE Mat2s basis() const {
    return pool.stores(Stream::basis_xx) ? Mat2s{point(Stream::basis_xx), point(Stream::basis_yx)}
                                         : all(pool.shared_anchor().basis);
  }
  [[nodiscard]] MOTE_INLINE Affines anchor() const { return {basis(), origin()}; }

  [[nodiscard]] MOTE_INLINE std::uint32_t alive() const { return lanes_at(masks->alive, slot); }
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

/// Writes those of a vector of particles that lie in some slots.
class SliceWriter {
 public:
  MOTE_INLINE SliceWriter(Pool& pool, Slots slots, std::uint32_t slot)
      : pool_(pool), data_(pool.at(slot)), is_whole_(slot >= slots.first && slot + kLanes <= slots.last) {
    if (!is_whole_) lanes_ = lanes_in(lanes_within(slots, slot));
  }

  MOTE_INLINE void put_at(std::size_t offset, Floats values) const {
    store(is_whole_ ? values : select(lanes_, values, load(data_ + offset)), data_ + offset);
  }
  MOTE_INLINE void put_at(std::size_t offset, Vec2s points) const {
    put_at(offset, points.x);
    put_at(offset + kPageSlots, points.y);
  }
  /// To a stored x stream, and the y that follows it.
  MOTE_INLINE void put(Stream x, Vec2s points) const { put_at(pool_.offset_of(x), points); }
  /// To a stream, if it is stored.
  MOTE_INLINE void operator()(Stream stream, Floats values) const {
    if (pool_.stores(stream)) put_at(pool_.offset_of(stream), values);
  }

 private:
  Pool& pool_;
  float* data_;
  bool is_whole_;
  Bools lanes_ = no_lanes();
};

/// Calls `visit(slice)` for each vector of some slots that start a vector.
template <class Visit>
MOTE_INLINE void for_each_slice(const Pool& pool, Slots slots, const Visit& visit) {
  const std::size_t page_size = pool.page_size();
  const float* data = pool.at(round_down(slots.first, kPageSlots));
  const PageMasks* masks = &pool.masks(slots.first);
  for (std::uint32_t slot = slots.first; slot < slots.last;) {
    visit(Slice{pool, slot, data + slot % kPageSlots, masks});
    slot += kLanes;
    if (slot % kPageSlots != 0) continue;
    data += page_size;
    ++masks;
  }
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
