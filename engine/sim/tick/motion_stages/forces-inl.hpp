// The emitter's own attractors, repellers, vortices, winds and turbulence.

struct Stage {
  static constexpr Phase kPhase = Phase::accelerate;

  static std::optional<Needs> needs(const EmitterDef& def) {
    if (def.forces.empty() || def.motion != Motion::gravity) return std::nullopt;
    const float total_mass = static_cast<float>(def.max_particles) * (def.mass.mean + std::abs(def.mass.variance));
    Needs needs{.motion = MotionModel::stepped};
    for (const Force& force : def.forces) allow_for(needs, force, least_mass_of(def), std::max(total_mass, 0.0f));
    return needs;
  }

  MOTE_INLINE static void run(Movers& movers) {
    const Surroundings& own = movers.program.surroundings;
    if (own.pushed == 0) return;
    const Bodies bodies{movers.position, inverse_mass_of(movers.slice)};
    movers.velocity = movers.velocity + acceleration_in(own, kEverything, bodies, movers.tick) * kTick;
  }
};
