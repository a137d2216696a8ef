// What particles look like. Drawing and reading both go through here.
#if defined(MOTE_SIM_SPRITES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SIM_SPRITES_INL
#undef MOTE_SIM_SPRITES_INL
#else
#define MOTE_SIM_SPRITES_INL
#endif

#include "sim/draw/kernels.hpp"
#include "sim/program/dice-inl.hpp"
#include "sim/program/ramps-inl.hpp"
#include "sim/program/stage-inl.hpp"
#include "sim/storage/locate-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

/// One vector of particles on its way to being shown, as look stages see it. It is in the emitter's axes.
struct Sprites : Located {
  /// Size, rotation and colour run straight from birth to death.
  MOTE_INLINE Sprites(const EmitterView& view, const Slice& of)
      : Located(of, view.lead, view.gravity),
        program(*view.emitter.program),
        seed(view.emitter.seed),
        fixed_life(fixed_fraction(life)),
        size(lerp(Stream::size, Stream::size_change)),
        rotation(lerp(Stream::rotation, Stream::rotation_change)),
        color{lerp_channels(Stream::red_blue, Stream::red_blue_change),
              lerp_channels(Stream::green_alpha, Stream::green_alpha_change)} {}

  [[nodiscard]] MOTE_INLINE Floats lerp(Stream start, Stream change) const {
    const Floats gained = slice[change] * life;
    return gained + slice[start];
  }
  [[nodiscard]] MOTE_INLINE Shorts lerp_channels(Stream start, Stream change) const {
    const Shorts gained = hn::MulFixedPoint15(as_shorts(slice[change]), fixed_life);
    return gained + as_shorts(slice[start]);
  }
  [[nodiscard]] MOTE_INLINE Vec2s shown_velocity() const {
    return slice.pool.motion == MotionModel::orbit ? velocity() : velocity() * value_at(program.speed_curve, life);
  }

  const EmitterProgram& program;
  std::uint32_t seed;
  Shorts fixed_life;
  Floats size;
  Floats rotation;  ///< Turns, clockwise.
  Colors color;
  Mat2s basis = all(Mat2{});  ///< From the sprite's axes.
  Floats frame = all(0);      ///< A whole number.
};

#include "sim/look_stages-inl.hpp"

MOTE_INLINE void style(Sprites& sprites) { Stages::run<Phase::style>(sprites.program.look_stages, sprites); }
MOTE_INLINE void orient(Sprites& sprites) { Stages::run<Phase::orient>(sprites.program.look_stages, sprites); }

/// By its bits, which is quicker. So it says no to a negative zero.
MOTE_INLINE bool is_identity(const Mat2& basis) {
  using Bits = std::array<std::uint64_t, 2>;
  const auto bits = std::bit_cast<Bits>(basis), one = std::bit_cast<Bits>(Mat2{});
  return ((bits[0] ^ one[0]) | (bits[1] ^ one[1])) == 0;
}

/// From particles' own axes to the space of the results.
class ToResult {
 public:
  MOTE_INLINE explicit ToResult(const EmitterView& view)
      : view_(view),
        common_(view.flip.outward(view.emitter.position_type == PositionType::free
                                      ? view.emitter.pool.shared_anchor()
                                      : view.emitter.outer * view.emitter.pool.shared_anchor())),
        only_shifts_(is_identity(common_.basis) && !view.emitter.pool.stores(Stream::basis_xx)) {}

  MOTE_INLINE Affines operator()(const Slice& slice) const {
    if (!slice.pool.stores(Stream::basis_xx)) return {all(common_.basis), origin(slice)};
    return {outer().basis * slice.basis(), origin(slice)};
  }
  MOTE_INLINE Vec2s operator()(const Slice& slice, Vec2s point) const {
    return only_shifts_ ? point + origin(slice) : (*this)(slice)*point;
  }
  /// Of all particles, unless they store their own.
  [[nodiscard]] MOTE_INLINE Mat2 basis() const { return common_.basis; }

 private:
  [[nodiscard]] MOTE_INLINE Affines outer() const { return all(view_.flip.outward(view_.emitter.outer)); }
  [[nodiscard]] MOTE_INLINE Vec2s origin(const Slice& slice) const {
    if (!slice.pool.stores(Stream::origin_x)) return all(common_.origin);
    const Vec2s stored = slice.point(Stream::origin_x);
    return view_.emitter.position_type == PositionType::free ? Vec2s{stored.x, stored.y * view_.flip.y_sign}
                                                             : outer() * stored;
  }

  EmitterView view_;
  Affine common_;
  bool only_shifts_;
};

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
