// Points a sprite along its velocity, and stretches it with its speed.

struct Stage {
  static constexpr Phase kPhase = Phase::orient;

  static std::optional<Needs> needs(const EmitterDef& def) {
    if (!def.sprite.align_to_velocity) return std::nullopt;
    return Needs{.bases = true, .stretch = std::abs(def.sprite.stretch)};
  }

  MOTE_INLINE static void run(Sprites& sprites) {
    const Sprite& sprite = sprites.program.definition->sprite;
    const Vec2s velocity = sprites.shown_velocity();
    const Vec2s forward = direction_of(velocity, all(Vec2{1, 0}));
    const Floats width = at_least(sprites.size * sprite.aspect, 1e-6f);
    sprites.basis = {forward + velocity * (sprite.stretch / width), left_of(forward)};
  }
};
