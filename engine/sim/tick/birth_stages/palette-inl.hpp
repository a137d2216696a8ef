// Multiplies each particle's colours by one of the palette's.

MOTE_INLINE Rgba product(const Rgba& x, const Rgba& y) { return {x.r * y.r, x.g * y.g, x.b * y.b, x.a * y.a}; }

MOTE_INLINE Rgba from_palette(const std::vector<Color>& palette, const Dice& dice) {
  const auto picks = lanes_of(dice.bits(Roll::palette));
  Lanes<float> r, g, b, a;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const Color& color = palette[(std::uint64_t{picks[lane]} * palette.size()) >> 32U];
    r[lane] = color.r;
    g[lane] = color.g;
    b[lane] = color.b;
    a[lane] = color.a;
  }
  return {load(r.data()), load(g.data()), load(b.data()), load(a.data())};
}

struct Stage {
  static constexpr Phase kPhase = Phase::base_color;

  static std::optional<Needs> needs(const EmitterDef& def) {
    if (def.palette.empty()) return std::nullopt;
    return Needs{.streams = def.palette.size() > 1 ? color_streams() : Streams{}};
  }

  MOTE_INLINE static void run(Newborns& born) {
    const Rgba picked = from_palette(born.def.palette, born.dice);
    born.start_color = product(born.start_color, picked);
    born.finish_color = product(born.finish_color, picked);
  }
};
