#pragma once

#include <cstddef>
#include <memory>
#include <mote/drawing.hpp>

struct SDL_Renderer;

namespace mote {

/// Draws through an SDL_Renderer (SDL 2.0.18 or later), for games that use no OpenGL themselves.
class SdlRenderer {
 public:
  /// The game keeps `renderer`.
  [[nodiscard]] static Result<SdlRenderer> create(SDL_Renderer* renderer);

  SdlRenderer(SdlRenderer&&) noexcept;
  SdlRenderer& operator=(SdlRenderer&&) noexcept;
  /// Destroy this before the SDL_Renderer.
  ~SdlRenderer();

  /// Draws into the present target, within its viewport and clip rectangle, and leaves all state as it was.
  /// Also uploads the textures that it has not met before, and frees those that nothing holds any longer.
  DrawReport draw(const DrawList& list, const Camera& camera, const DrawOptions& options = {});

  /// Does now what the first draw with `material` would, as behind a loading screen. See `material_of`.
  [[nodiscard]] Result<void> upload(const Material& material);

  /// Call on SDL_RENDER_DEVICE_RESET. Textures are uploaded again as they are drawn.
  void forget_textures();

  /// The SDL_Textures that it holds.
  [[nodiscard]] std::size_t texture_count() const;

 private:
  class Impl;
  explicit SdlRenderer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
