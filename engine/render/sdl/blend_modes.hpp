#pragma once

#include <SDL_blendmode.h>

#include <cstdint>
#include <mote/drawing.hpp>

namespace mote::sdl {

/// The mode for a driver that has custom ones.
[[nodiscard]] SDL_BlendMode custom_mode(Blend blend, Target target);

/// Done to both texels and colours, so that one of SDL's built-in modes gives the result of another pair.
enum class Conversion : std::uint8_t { none, drop_alpha, unpremultiply };
[[nodiscard]] Rgba8 converted(Rgba8 color, Conversion conversion);

/// The nearest built-in mode, for a driver that has no others.
struct Substitute {
  SDL_BlendMode mode = SDL_BLENDMODE_BLEND;
  Blend blend{};  ///< What the mode and the conversion amount to.
  Conversion conversion = Conversion::none;
  bool exact = false;
};
[[nodiscard]] Substitute substitute_for(const Material& material);

}  // namespace mote::sdl
