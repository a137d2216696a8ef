// Picks each sprite's frame from a grid of pictures.

struct Stage {
  static constexpr Phase kPhase = Phase::orient;

  static std::optional<Needs> needs(const EmitterDef& def) {
    if (def.sprite.flipbook.columns * def.sprite.flipbook.rows <= 1) return std::nullopt;
    return Needs{.frames = true};
  }

  MOTE_INLINE static void run(Sprites& sprites) {
    const Flipbook& flipbook = sprites.program.definition->sprite.flipbook;
    const int grid = flipbook.columns * flipbook.rows;
    const auto frames = static_cast<float>(flipbook.frames > 0 ? std::min(flipbook.frames, grid) : grid);
    Floats frame = sprites.life * frames;
    if (flipbook.mode != FlipbookMode::life) {
      const float frames_per_moment = flipbook.mode == FlipbookMode::rate ? flipbook.rate * kMomentSeconds : 0;
      frame = hn::Floor(sprites.age * frames_per_moment + 1e-4f);  // Rounding must not hold a frame that is due.
      if (flipbook.mode == FlipbookMode::random || flipbook.random_start) {
        const Dice dice = dice_for(as_words(sprites.slice[Stream::id]), sprites.seed);
        frame = frame + hn::Floor(dice.fractions(Roll::frame).first * frames);
      }
      frame = frame - hn::Floor((frame + 0.5f) * (1 / frames)) * frames;
    }
    sprites.frame = hn::Floor(at_most(frame, frames - 1));
  }
};
