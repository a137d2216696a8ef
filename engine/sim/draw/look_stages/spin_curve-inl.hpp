// Multiplies how fast a sprite turns by a curve over life.

struct Stage {
  static constexpr Phase kPhase = Phase::style;

  static std::optional<Needs> needs(const EmitterDef& def) {
    return def.spin_curve.empty() ? std::nullopt : std::optional(Needs{});
  }

  static StageTables tables(const EmitterDef& def) { return {.curve = Ramps::from(def.spin_curve)}; }

  MOTE_INLINE static void run(Sprites& sprites, const StageTables& own) {
    const Slice& slice = sprites.slice;
    sprites.rotation = slice[Stream::rotation] + slice[Stream::rotation_change] * area_to(own.curve, sprites.life);
  }
};
