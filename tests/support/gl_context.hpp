#pragma once

#include <SDL.h>
#include <SDL_opengl.h>

#include <cstddef>
#include <cstdint>
#include <mote/draw_list.hpp>
#include <vector>

/// An OpenGL function of the current context: `MOTE_GL(glClear)(GL_COLOR_BUFFER_BIT)`. Nothing links to OpenGL, so
/// the prototypes give only the types.
#define MOTE_GL(name) reinterpret_cast<decltype(&(name))>(SDL_GL_GetProcAddress(#name))

namespace mote::test {

/// Pixels, top row first.
struct Picture {
  [[nodiscard]] Rgba8 at(int x, int y) const {
    return pixels[static_cast<std::size_t>(y) * row() + static_cast<std::size_t>(x)];
  }
  [[nodiscard]] std::size_t row() const { return static_cast<std::size_t>(width); }

  int width = 0;
  int height = 0;
  std::vector<Rgba8> pixels{};
};

/// The most that any channel differs between two pictures of one size.
[[nodiscard]] int greatest_difference(const Picture& a, const Picture& b);

enum class GlProfile : std::uint8_t { core, es, compatibility };

/// A current context with no display, and a bound framebuffer that fills its viewport. Throws if there is none.
class GlContext {
 public:
  GlContext(GlProfile profile, int width, int height, GLenum format = GL_RGBA8);
  GlContext(const GlContext&) = delete;
  GlContext& operator=(const GlContext&) = delete;
  ~GlContext();

  void clear(Rgba8 color) const;
  [[nodiscard]] Picture read() const;
  /// Replaces the context with an empty one, as when a phone takes it away.
  void lose();

 private:
  void open_context();

  int width_;
  int height_;
  GLenum format_;
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

/// An SDL_Renderer with no display, on the driver of that name. Throws if there is none.
class SdlScreen {
 public:
  SdlScreen(const char* driver, int width, int height);
  SdlScreen(const SdlScreen&) = delete;
  SdlScreen& operator=(const SdlScreen&) = delete;
  ~SdlScreen();

  [[nodiscard]] SDL_Renderer* get() const { return renderer_; }
  void clear(Rgba8 color) const;
  /// From the top left. Waits for all drawing to end.
  [[nodiscard]] Picture read(int width, int height) const;

 private:
  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
};

}  // namespace mote::test
