#pragma once

#include <SDL_render.h>

#include <memory>
#include <vector>

#include "render/outline.hpp"
#include "render/sdl/blend_modes.hpp"

namespace mote::sdl {

struct DestroyTexture {
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
};

/// An error that quotes SDL's.
[[nodiscard]] tl::unexpected<Diagnostic> sdl_failure(const char* what);

/// A material's frames in a texture of their own. SDL clamps only at a texture's edge, so where there are several
/// frames each has a border that repeats its outermost texels.
struct Sheet {
  [[nodiscard]] static Result<Sheet> create(SDL_Renderer* renderer, const Material& material, Conversion conversion);

  std::unique_ptr<SDL_Texture, DestroyTexture> texture{};
  std::vector<Rect> frames{};  ///< From 0 to 1.
  std::vector<render::Outlines> outlines{};
};

[[nodiscard]] inline SDL_ScaleMode scale_mode(Filter filter) {
  return filter == Filter::linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest;
}

}  // namespace mote::sdl
