// Where particles are at the clock's time, and which of them show. Both follow from the streams.
#if defined(MOTE_SIM_LOCATE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SIM_LOCATE_INL
#undef MOTE_SIM_LOCATE_INL
#else
#define MOTE_SIM_LOCATE_INL
#endif

#include <numbers>

#include "sim/storage/emitter.hpp"
#include "sim/storage/slice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

/// The sum of `seconds` of semi-implicit Euler steps under steady gravity. It holds between ticks, and backward.
MOTE_INLINE Vec2s flown(Vec2s position, Vec2s velocity, Vec2 gravity, Floats seconds) {
  return position + (velocity + all(gravity * 0.5f) * (seconds + kTick)) * seconds;
}

/// The lanes to draw. A particle comes and goes at the point within a tick at which it was born, so it shows for a
/// whole number of ticks at any frame rate.
MOTE_INLINE std::uint32_t shown_lanes(const Slice& slice, const EmitterView& view) {
  const std::uint32_t alive = slice.alive();
  if (view.shows_the_living) return alive;
  const std::uint32_t was_alive = lanes_at(slice.masks->was_alive, slice.slot);
  const std::uint32_t waiting = lane_bits(slice.delay() > kTickMoments - view.lead);
  return (was_alive & waiting) | (alive & ~waiting & lane_bits(slice.born_alive()));
}

/// A vector of particles at the time that is shown, in the emitter's axes.
class Located {
 public:
  /// `lead` is how many moments the simulation is ahead of that time.
  MOTE_INLINE Located(const Slice& of, float lead, Vec2 gravity)
      : slice(of),
        age(at_least(of.age() - lead, 0)),
        life(at_most(age * of[Stream::inverse_life], 1)),
        lead_(lead),
        gravity_(gravity) {
    const Vec2s stored = of.point(Stream::x);
    const Vec2s rate = of.point(Stream::velocity_x);
    const MotionModel motion = of.pool.motion;
    if (motion == MotionModel::formula) {
      position = flown(stored, rate, gravity, age * kMomentSeconds);
    } else if (motion == MotionModel::stepped) {
      position = flown(stored, rate, gravity, lag() * -kMomentSeconds);
    } else if (motion == MotionModel::swept) {
      const Floats ticks = lag() * (1 / kTickMoments);
      position = stored - of.point(Stream::step_x) * at_most(ticks, 1) -
                 of.point(Stream::prior_step_x) * at_least(ticks - 1, 0);
    } else {
      position = outward() * (stored.y + rate.y * life);
    }
  }

  /// Before any speed curve.
  [[nodiscard]] MOTE_INLINE Vec2s velocity() const {
    const Vec2s rate = slice.point(Stream::velocity_x);
    switch (slice.pool.motion) {
      case MotionModel::formula: return rate + all(gravity_) * (age * kMomentSeconds);
      case MotionModel::stepped: return rate - all(gravity_) * (lag() * kMomentSeconds);
      case MotionModel::swept: return rate;
      case MotionModel::orbit: break;
    }
    return left_of(position) * (rate.x * (2 * std::numbers::pi_v<float>)) +
           outward() * (rate.y * slice[Stream::inverse_life] * (1 / kMomentSeconds));
  }

  /// How far behind the simulation a particle is shown, in moments; below two ticks.
  [[nodiscard]] MOTE_INLINE Floats lag() const { return slice.delay() + at_most(slice.age(), lead_); }

  Slice slice;
  Floats age;   ///< Moments.
  Floats life;  ///< The fraction that has passed.
  Vec2s position;

 private:
  [[nodiscard]] MOTE_INLINE Vec2s outward() const {
    return heading(slice[Stream::orbit_angle] + slice[Stream::orbit_speed] * (age * kMomentSeconds));
  }

  float lead_;
  Vec2 gravity_;
};

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
