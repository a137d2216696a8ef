// Multiplies alpha by a curve over life.

struct Stage {
  static constexpr Phase kPhase = Phase::style;

  static std::optional<Needs> needs(const EmitterDef& def) {
    return def.alpha_curve.empty() ? std::nullopt : std::optional(Needs{});
  }

  static StageTables tables(const EmitterDef& def) { return {.colors = ColorRamps::from_alpha(def.alpha_curve)}; }

  MOTE_INLINE static void run(Sprites& sprites, const StageTables& own) {
    sprites.color.green_alpha = tinted(sprites.color, own.colors, sprites.fixed_life).green_alpha;
  }
};
