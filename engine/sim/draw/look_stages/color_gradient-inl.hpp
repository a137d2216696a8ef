// Multiplies the colour by a gradient over life.

struct Stage {
  static constexpr Phase kPhase = Phase::style;

  static std::optional<Needs> needs(const EmitterDef& def) {
    return def.color_gradient.empty() ? std::nullopt : std::optional(Needs{});
  }

  static StageTables tables(const EmitterDef& def) { return {.colors = ColorRamps::from(def.color_gradient)}; }

  MOTE_INLINE static void run(Sprites& sprites, const StageTables& own) {
    sprites.color = tinted(sprites.color, own.colors, sprites.fixed_life);
  }
};
