#include "support/gl_context.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace mote::test {
namespace {

void require_sdl(bool worked) {
  if (!worked) throw std::runtime_error(std::string("no offscreen OpenGL: ") + SDL_GetError());
}

void start_offscreen_video() {
  SDL_SetHint("SDL_VIDEODRIVER", "offscreen");
  // Mesa would give its newest. This way the tests meet both the least version allowed and a recent one.
  SDL_setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 0);
  require_sdl(SDL_InitSubSystem(SDL_INIT_VIDEO) == 0);
}

/// Mesa's software driver can deadlock if it is torn down with drawing still queued.
void close_context(SDL_GLContext context) {
  MOTE_GL(glFinish)();
  SDL_GL_DeleteContext(context);
}

}  // namespace

int greatest_difference(const Picture& a, const Picture& b) {
  int greatest = 0;
  for (std::size_t index = 0; index < a.pixels.size(); ++index) {
    const Rgba8 p = a.pixels[index];
    const Rgba8 q = b.pixels.at(index);
    if (p == q) continue;
    greatest = std::max({greatest, std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
  }
  return greatest;
}

GlContext::GlContext(GlProfile profile, int width, int height, GLenum format)
    : width_(width), height_(height), format_(format) {
  start_offscreen_video();
  const bool es = profile == GlProfile::es;
  const int desktop = profile == GlProfile::core ? SDL_GL_CONTEXT_PROFILE_CORE : SDL_GL_CONTEXT_PROFILE_COMPATIBILITY;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, es ? SDL_GL_CONTEXT_PROFILE_ES : desktop);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
  window_ = SDL_CreateWindow("", 0, 0, width, height, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
  require_sdl(window_ != nullptr);
  open_context();
}

GlContext::~GlContext() {
  close_context(context_);
  SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void GlContext::open_context() {
  context_ = SDL_GL_CreateContext(window_);
  require_sdl(context_ != nullptr);
  GLuint framebuffer = 0;
  MOTE_GL(glGenFramebuffers)(1, &framebuffer);
  MOTE_GL(glBindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
  const auto attach = [&](GLenum format, GLenum attachment) {
    GLuint storage = 0;
    MOTE_GL(glGenRenderbuffers)(1, &storage);
    MOTE_GL(glBindRenderbuffer)(GL_RENDERBUFFER, storage);
    MOTE_GL(glRenderbufferStorage)(GL_RENDERBUFFER, format, width_, height_);
    MOTE_GL(glFramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
  };
  attach(format_, GL_COLOR_ATTACHMENT0);
  attach(GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
  MOTE_GL(glViewport)(0, 0, width_, height_);
}

void GlContext::lose() {
  close_context(context_);
  open_context();
}

void GlContext::clear(Rgba8 color) const {
  const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
  MOTE_GL(glClearColor)(unit(color.r), unit(color.g), unit(color.b), unit(color.a));
  MOTE_GL(glClear)(GL_COLOR_BUFFER_BIT);
}

Picture GlContext::read() const {
  Picture picture{width_, height_};
  std::vector<Rgba8> bottom_first(picture.row() * static_cast<std::size_t>(height_));
  MOTE_GL(glReadPixels)(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, bottom_first.data());
  for (auto row = bottom_first.end(); row != bottom_first.begin(); row -= width_) {
    picture.pixels.insert(picture.pixels.end(), row - width_, row);
  }
  return picture;
}

SdlScreen::SdlScreen(const char* driver, int width, int height) {
  start_offscreen_video();
  SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver);
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");  // As it is for a game that names no driver.
  require_sdl(SDL_CreateWindowAndRenderer(width, height, SDL_WINDOW_HIDDEN, &window_, &renderer_) == 0);
  SDL_RendererInfo info{};
  require_sdl(SDL_GetRendererInfo(renderer_, &info) == 0 && std::string(info.name) == driver);
}

SdlScreen::~SdlScreen() {
  SDL_SetRenderTarget(renderer_, nullptr);  // SDL leaks the commands that it queues if it must do this itself.
  const SDL_Rect corner{0, 0, 1, 1};
  Uint32 pixel = 0;
  SDL_RenderReadPixels(renderer_, &corner, SDL_PIXELFORMAT_RGBA32, &pixel,
                       sizeof pixel);  // Waits, as close_context does.
  SDL_DestroyRenderer(renderer_);
  SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void SdlScreen::clear(Rgba8 color) const {
  SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
  SDL_RenderClear(renderer_);
}

Picture SdlScreen::read(int width, int height) const {
  Picture picture{width, height};
  picture.pixels.resize(picture.row() * static_cast<std::size_t>(height));
  const SDL_Rect area{0, 0, width, height};
  SDL_RenderReadPixels(renderer_, &area, SDL_PIXELFORMAT_RGBA32, picture.pixels.data(), 4 * width);
  return picture;
}

}  // namespace mote::test
