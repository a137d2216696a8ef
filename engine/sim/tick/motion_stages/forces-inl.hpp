// The emitter's own attractors, repellers, vortices, winds and turbulence.

struct Stage {
  static constexpr Phase kPhase = Phase::accelerate;

  static std::optional<Needs> needs(const EmitterDef& def) {
    const auto is_drag = [](const Force& force) { return force.type == ForceType::drag; };
    if (std::ranges::all_of(def.forces, is_drag) || def.motion != Motion::gravity) return std::nullopt;
    const float total_mass = static_cast<float>(def.max_particles) * (def.mass.mean + std::abs(def.mass.variance));
    Needs needs{.motion = MotionModel::stepped};
    for (const Force& force : def.forces) allow_for(needs, force, least_mass_of(def), std::max(total_mass, 0.0f));
    return needs;
  }

  MOTE_INLINE static void run(MoverBlock& block) {
    apply_forces(block.program.surroundings, kEverything, block.bodies, block.tick);
  }
};
