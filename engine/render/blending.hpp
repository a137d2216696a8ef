#pragma once

#include <mote/drawing.hpp>

namespace mote::render {

/// `blend` with the destination's alpha counted as 1.
[[nodiscard]] Blend on_opaque(Blend blend);

/// The material's pair for a renderer that cannot premultiply texels. Where the material asks for that, it is the
/// nearest pair under which the texture's alpha still counts.
[[nodiscard]] Blend blend_without_shader(const Material& material);

/// The factors for a target's alpha that go with `color`, the factors for its colour.
[[nodiscard]] Blend alpha_blend(Blend color, Target target);

/// A blend pair split between a fragment shader and the blender. With s the particle's colour times the texel, the
/// shader writes the colour `s.rgb * (constant + by_alpha * s.a + by_color * s.rgb)` and the alpha
/// `cover + cover_by_alpha * s.a`. Most pairs leave the blender (ONE, ONE_MINUS_SRC_ALPHA), and so share a batch.
struct FoldedBlend {
  Blend blender{};
  float constant = 0;
  float by_alpha = 0;
  float by_color = 0;
  float cover = 0;
  float cover_by_alpha = 0;
  float size = 1;  ///< Scales quads. See `Fade`.
};
[[nodiscard]] FoldedBlend fold(Blend blend, float opacity);

/// How to fade particles out where the blender does all the blending. Under some pairs no fragment leaves a pixel as
/// it was. Their quads shrink instead, until their area is in proportion to the opacity.
struct Fade {
  float color = 1;
  float alpha = 1;
  float size = 1;
};
[[nodiscard]] Fade fade(Blend blend, float opacity);

/// A bound on how much a fragment changes a pixel. It is at most the strength of the particle's colour times that of
/// the texel.
struct Influence {
  bool bounded = false;       ///< If not, even a transparent black fragment changes the pixel.
  bool alpha_scales = false;  ///< The colour is multiplied by the alpha.
  bool alpha_covers = false;  ///< The alpha hides what is behind.

  /// `brightness` is the greatest of red, green and blue.
  [[nodiscard]] float strength(float brightness, float alpha) const {
    const float light = alpha_scales ? brightness * alpha : brightness;
    return alpha_covers && alpha > light ? alpha : light;
  }
  friend bool operator==(Influence, Influence) = default;
};
[[nodiscard]] Influence influence_of(Blend blend);

}  // namespace mote::render
