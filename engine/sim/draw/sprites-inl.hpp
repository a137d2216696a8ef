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
      : Located(of, view.lead, view.emitter.program->layout.gravity),
        program(*view.emitter.program),
        seed(view.emitter.seed),
        fixed_life(fixed_fraction(life)),
        size(of[Stream::size] + of[Stream::size_change] * life),
        rotation(of[Stream::rotation] + of[Stream::rotation_change] * life),
        color(partway({as_shorts(of[Stream::red_blue]), as_shorts(of[Stream::green_alpha])},
                      {as_shorts(of[Stream::red_blue_change]), as_shorts(of[Stream::green_alpha_change])},
                      fixed_life)) {}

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

/// From particles' own axes to the space of the results.
class ToResult {
 public:
  MOTE_INLINE explicit ToResult(const EmitterView& view)
      : outer_(view.outer), common_(view.outer * view.emitter.pool.shared_anchor()) {}

  MOTE_INLINE Affines operator()(const Slice& slice) const {
    if (!slice.pool.stores(Stream::origin_x)) return all(common_);
    const Vec2s origin = all(outer_) * slice.point(Stream::origin_x);
    return {slice.pool.stores(Stream::basis_xx) ? all(outer_.basis) * slice.basis() : all(common_.basis), origin};
  }
  /// Of all particles, unless they store their own.
  [[nodiscard]] MOTE_INLINE Mat2 basis() const { return common_.basis; }

 private:
  Affine outer_, common_;
};

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
