#include "render/blending.hpp"

#include <algorithm>
#include <cmath>

namespace mote::render {
namespace {

using enum BlendFactor;

BlendFactor factor_on_opaque(BlendFactor factor) {
  switch (factor) {
    case dst_alpha: return one;
    case one_minus_dst_alpha:
    case src_alpha_saturate: return zero;
    default: return factor;
  }
}

bool reads_destination(BlendFactor factor) { return factor == dst_color || factor == one_minus_dst_color; }

bool differs_by_channel(BlendFactor factor) {
  return factor == src_color || factor == one_minus_src_color || reads_destination(factor);
}

/// A factor that depends on the source s alone, as `constant + by_alpha * s.a + by_color * s.rgb`.
struct Terms {
  float constant = 0;
  float by_alpha = 0;
  float by_color = 0;
};

Terms terms_of(BlendFactor factor) {
  switch (factor) {
    case one: return {1, 0, 0};
    case src_alpha: return {0, 1, 0};
    case one_minus_src_alpha: return {1, -1, 0};
    case src_color: return {0, 0, 1};
    case one_minus_src_color: return {1, 0, -1};
    default: return {};
  }
}

/// For one channel.
float value_of(BlendFactor factor, float source, float alpha, float destination) {
  if (reads_destination(factor)) return factor == dst_color ? destination : 1 - destination;
  const Terms terms = terms_of(factor);
  return terms.constant + terms.by_alpha * alpha + terms.by_color * source;
}

}  // namespace

Blend on_opaque(Blend blend) { return {factor_on_opaque(blend.source), factor_on_opaque(blend.destination)}; }

Blend blend_without_shader(const Material& material) {
  const Blend blend = on_opaque(material.blend);
  if (!material.premultiply_texel) return blend;
  return {blend.source == zero ? zero : src_alpha, blend.destination == one_minus_src_color ? one : blend.destination};
}

Blend alpha_blend(Blend color, Target target) {
  // Multiplying darkens what is there, and covers nothing new.
  const bool covers = color.destination == one_minus_src_alpha && color.source != dst_color;
  return target == Target::transparent && covers ? Blend{one, one_minus_src_alpha} : Blend{zero, one};
}

FoldedBlend fold(Blend blend, float opacity) {
  blend = on_opaque(blend);
  if (differs_by_channel(blend.destination)) {
    const Fade faded = fade(blend, opacity);
    return {.blender = blend, .constant = faded.color, .cover_by_alpha = faded.alpha, .size = faded.size};
  }
  const bool blender_scales = reads_destination(blend.source);
  const Terms source = terms_of(blender_scales ? one : blend.source);
  const Terms kept = terms_of(blend.destination);
  return {.blender = {blender_scales ? blend.source : one, one_minus_src_alpha},
          .constant = opacity * source.constant,
          .by_alpha = opacity * source.by_alpha,
          .by_color = opacity * source.by_color,
          .cover = opacity * (1 - kept.constant),
          .cover_by_alpha = opacity * -kept.by_alpha};
}

Fade fade(Blend blend, float opacity) {
  blend = on_opaque(blend);
  switch (blend.destination) {
    case one:
    case one_minus_src_color: return {.color = opacity};
    case one_minus_src_alpha: return {.color = blend.source == src_alpha ? 1 : opacity, .alpha = opacity};
    default: return {.size = std::sqrt(opacity)};
  }
}

Influence influence_of(Blend blend) {
  blend = on_opaque(blend);
  if (blend.destination == one_minus_src_color) return {.bounded = true};
  if (blend.destination != one && blend.destination != one_minus_src_alpha) return {};
  return {.bounded = true,
          .alpha_scales = blend.source == src_alpha,
          .alpha_covers = blend.destination == one_minus_src_alpha};
}

}  // namespace mote::render

mote::Color mote::blend_pixel(const Material& material, Color particle, Color texel, Color behind) {
  const Blend blend = render::on_opaque(material.blend);
  const float alpha = particle.a * texel.a;
  const float scale = (material.premultiply_color ? particle.a : 1) * (material.premultiply_texel ? texel.a : 1);
  const auto channel = [&](float Color::* which) {
    const float source = scale * particle.*which * texel.*which;
    const auto factor = [&](BlendFactor name) { return render::value_of(name, source, alpha, behind.*which); };
    return std::min(source * factor(blend.source) + behind.*which * factor(blend.destination), 1.0f);
  };
  return {channel(&Color::r), channel(&Color::g), channel(&Color::b), 1};
}
