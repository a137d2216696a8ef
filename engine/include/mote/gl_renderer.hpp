#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mote/drawing.hpp>

namespace mote {

/// Draws with OpenGL 3.3 or OpenGL ES 3.0, in the game's own context, which must be current for every call.
/// If that context is lost and another made current, the renderer notices and builds itself again.
class GlRenderer {
 public:
  /// Finds an OpenGL function by name, as SDL2's `SDL_GL_GetProcAddress` does. The renderer keeps it.
  using Loader = std::function<void*(const char* name)>;
  /// The same in the form that GLFW, EGL and SDL3 have.
  using FunctionLoader = void (*(*)(const char* name))();

  [[nodiscard]] static Result<GlRenderer> create(Loader loader);
  [[nodiscard]] static Result<GlRenderer> create(FunctionLoader loader);

  GlRenderer(GlRenderer&&) noexcept;
  GlRenderer& operator=(GlRenderer&&) noexcept;
  /// Deletes its OpenGL objects if their context is current.
  ~GlRenderer();

  /// Draws into the bound framebuffer, within its viewport, scissor and stencil. It ignores the game's other state,
  /// and leaves all state as it was.
  /// Also uploads the textures that it has not met before, and frees those that nothing holds any longer.
  DrawReport draw(const DrawList& list, const Camera& camera, const DrawOptions& options = {});

  /// Does now what the first draw with `material` would, as behind a loading screen. See `material_of`.
  [[nodiscard]] Result<void> upload(const Material& material);

  /// The different pictures that are in video memory.
  [[nodiscard]] std::size_t texture_count() const;
  /// The video memory that is set aside for them.
  [[nodiscard]] std::size_t texture_bytes() const;

 private:
  class Impl;
  explicit GlRenderer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
