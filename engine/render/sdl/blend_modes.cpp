#include "render/sdl/blend_modes.hpp"

#include <algorithm>

#include "render/blending.hpp"

namespace mote::sdl {
namespace {

using enum BlendFactor;

SDL_BlendFactor sdl_factor(BlendFactor factor) {
  switch (factor) {
    case one: return SDL_BLENDFACTOR_ONE;
    case src_color: return SDL_BLENDFACTOR_SRC_COLOR;
    case one_minus_src_color: return SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR;
    case src_alpha: return SDL_BLENDFACTOR_SRC_ALPHA;
    case one_minus_src_alpha: return SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    case dst_color: return SDL_BLENDFACTOR_DST_COLOR;
    case one_minus_dst_color: return SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR;
    default: return SDL_BLENDFACTOR_ZERO;
  }
}

Substitute nearest_mode(Blend blend, bool can_convert) {
  if (blend == Blend{one, zero}) return {SDL_BLENDMODE_NONE, blend};
  if (blend == Blend{dst_color, zero} || blend == Blend{zero, src_color}) return {SDL_BLENDMODE_MOD, blend};
  if (blend == Blend{dst_color, one_minus_src_alpha}) return {SDL_BLENDMODE_MUL, blend};

  const bool covers = blend.destination == one_minus_src_alpha || blend.destination == zero;
  const BlendFactor destination = covers ? one_minus_src_alpha : one;
  const SDL_BlendMode mode = covers ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_ADD;
  if (blend.source == src_alpha || !can_convert) return {mode, {src_alpha, destination}};
  return {mode, {one, destination}, covers ? Conversion::unpremultiply : Conversion::drop_alpha};
}

}  // namespace

SDL_BlendMode custom_mode(Blend blend, Target target) {
  const Blend color = render::on_opaque(blend);
  const Blend alpha = render::alpha_blend(color, target);
  return SDL_ComposeCustomBlendMode(sdl_factor(color.source), sdl_factor(color.destination), SDL_BLENDOPERATION_ADD,
                                    sdl_factor(alpha.source), sdl_factor(alpha.destination), SDL_BLENDOPERATION_ADD);
}

Rgba8 converted(Rgba8 color, Conversion conversion) {
  if (conversion == Conversion::drop_alpha) return {color.r, color.g, color.b, 255};
  if (conversion == Conversion::none || color.a == 0) return color;
  const auto straight = [&](int channel) {
    return static_cast<std::uint8_t>(std::min((255 * channel + color.a / 2) / color.a, 255));
  };
  return {straight(color.r), straight(color.g), straight(color.b), color.a};
}

Substitute substitute_for(const Material& material) {
  const Blend wanted = render::blend_without_shader(material);
  Substitute substitute = nearest_mode(wanted, !material.texture->host());
  // Only what was multiplied by its alpha can be divided by it without overflowing.
  const bool divides = material.premultiply_color && material.texture->alpha() == Alpha::premultiplied;
  substitute.exact = substitute.blend == wanted && (divides || substitute.conversion != Conversion::unpremultiply);
  return substitute;
}

}  // namespace mote::sdl
