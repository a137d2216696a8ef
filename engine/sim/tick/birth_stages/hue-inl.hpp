// Turns each particle's hue by its own random angle.

/// How much of a primary is missing from a hue that is so many sixths of a turn away from it.
MOTE_INLINE Floats lack_of_primary(Floats sixths) {
  return clamp(hn::Abs(sixths - hn::Round(sixths * (1 / 6.0f)) * 6) - 1, 0, 1);
}

/// Keeps HSV's saturation and value.
MOTE_INLINE Rgba with_hue_turned(const Rgba& c, Floats degrees) {
  const Floats value = hn::Max(c.r, hn::Max(c.g, c.b));
  const Floats chroma = value - hn::Min(c.r, hn::Min(c.g, c.b));
  const Floats per_chroma = 1 / at_least(chroma, 1e-12f);
  const Floats sixths =
      degrees * (1 / 60.0f) + select(c.r == value, (c.g - c.b) * per_chroma,
                                     select(c.g == value, (c.b - c.r) * per_chroma + 2, (c.r - c.g) * per_chroma + 4));
  return {value - chroma * lack_of_primary(sixths), value - chroma * lack_of_primary(sixths - 2),
          value - chroma * lack_of_primary(sixths - 4), c.a};
}

struct Stage {
  static constexpr Phase kPhase = Phase::color_shift;

  static std::optional<Needs> needs(const EmitterDef& def) {
    if (def.hue_variance == 0) return std::nullopt;
    return Needs{.streams = color_streams()};
  }

  MOTE_INLINE static void run(Newborns& born) {
    const Floats degrees = born.dice.about(Roll::hue, {0, born.def.hue_variance}, {}).first;
    born.start_color = with_hue_turned(born.start_color, degrees);
    born.finish_color = with_hue_turned(born.finish_color, degrees);
  }
};
