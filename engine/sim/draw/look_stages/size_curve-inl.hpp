// Multiplies the size by a curve over life.

struct Stage {
  static constexpr Phase kPhase = Phase::style;

  static std::optional<Needs> needs(const EmitterDef& def) {
    if (def.size_curve.empty()) return std::nullopt;
    return Needs{.size_factor = peak_of(def.size_curve)};
  }

  static StageTables tables(const EmitterDef& def) { return {.curve = Ramps::from(def.size_curve)}; }

  MOTE_INLINE static void run(Sprites& sprites, const StageTables& own) {
    sprites.size = at_least(sprites.size * value_at(own.curve, sprites.life), 0);
  }
};
