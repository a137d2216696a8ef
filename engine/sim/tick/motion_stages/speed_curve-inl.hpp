// Scales how far a particle moves in a tick, by its age.

struct Stage {
  static constexpr Phase kPhase = Phase::travel;

  static std::optional<Needs> needs(const EmitterDef& def) {
    if (def.flight.speed_curve.empty() || def.motion != Motion::gravity) return std::nullopt;
    return Needs{.motion = MotionModel::swept, .speed_factor = peak_of(def.flight.speed_curve)};
  }

  MOTE_INLINE static void run(Movers& movers) {
    const Floats midway = (movers.slice.whole_age() - kTickMoments / 2) * movers.slice[Stream::inverse_life];
    movers.seconds = movers.seconds * value_at(movers.program.speed_curve, midway);
  }
};
