#include "export/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mote/gl_renderer.hpp>
#include <optional>

#include "export/gl_calls.hpp"

namespace mote::tools {
namespace {

#if defined(_WIN32) || defined(__APPLE__)
constexpr const char* kVideoDriver = nullptr;  // A hidden window will do, as there is always a desktop.
#else
constexpr const char* kVideoDriver = "offscreen";
#endif

/// Makes the context that is current now current again when it goes.
class ContextKeeper {
 public:
  ContextKeeper() = default;
  ContextKeeper(const ContextKeeper&) = delete;
  ContextKeeper& operator=(const ContextKeeper&) = delete;
  ~ContextKeeper() {
    if (context_ != nullptr) SDL_GL_MakeCurrent(window_, context_);
  }

 private:
  SDL_Window* window_ = SDL_GL_GetCurrentWindow();
  SDL_GLContext context_ = SDL_GL_GetCurrentContext();
};

/// A reduced effect is drawn larger and then shrunk, or its small particles would fall between the pixels.
int oversampling(const Rect& view, Extent size) {
  const float reduction = view.size().x / static_cast<float>(size.width);
  const int affordable = std::clamp(2048 / std::max(size.width, size.height), 1, 4);
  return static_cast<int>(std::clamp(std::ceil(reduction - 0.01f), 1.0f, static_cast<float>(affordable)));
}

}  // namespace

struct Canvas::Context {
  ~Context() {
    if (gl != nullptr) {
      const ContextKeeper keeper;
      SDL_GL_MakeCurrent(window, gl);
      renderer.reset();
      delete_current_context();
    }
    if (window != nullptr) SDL_DestroyWindow(window);
    if (owns_video) SDL_VideoQuit();
  }

  bool owns_video = false;
  SDL_Window* window = nullptr;
  SDL_GLContext gl = nullptr;
  std::optional<GlRenderer> renderer;
  Extent size{};  ///< Of the framebuffer, which stays bound.
};

Canvas::Canvas(std::unique_ptr<Context> context) : context_(std::move(context)) {}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

Result<Canvas> Canvas::create() {
  const auto no_gl = [] {
    return failure(Problem::graphics, {}, fmt::format("cannot start OpenGL 3.3: {}", SDL_GetError()));
  };
  auto context = std::make_unique<Context>();
  if (SDL_GetCurrentVideoDriver() == nullptr) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");  // Or Ctrl+C would become an event that nothing reads.
    if (SDL_VideoInit(kVideoDriver) != 0) return no_gl();
    context->owns_video = true;
  }

  const ContextKeeper keeper;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  context->window = SDL_CreateWindow("mote", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
  if (context->window == nullptr) return no_gl();
  context->gl = SDL_GL_CreateContext(context->window);
  if (context->gl == nullptr) return no_gl();

  GLuint framebuffer = 0;
  GLuint pixels = 0;
  MOTE_GL(glGenFramebuffers)(1, &framebuffer);
  MOTE_GL(glGenRenderbuffers)(1, &pixels);
  MOTE_GL(glBindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
  MOTE_GL(glBindRenderbuffer)(GL_RENDERBUFFER, pixels);
  MOTE_GL(glFramebufferRenderbuffer)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);

  return GlRenderer::create(SDL_GL_GetProcAddress).map([&](GlRenderer&& renderer) {
    context->renderer = std::move(renderer);
    return Canvas(std::move(context));
  });
}

Result<Image> Canvas::draw(const DrawList& list, const Rect& view, Extent size, Color background) {
  const ContextKeeper keeper;
  SDL_GL_MakeCurrent(context_->window, context_->gl);

  const int factor = oversampling(view, size);
  Image image({size.width * factor, size.height * factor});
  const auto [width, height] = image.size;
  if (context_->size != image.size) {
    MOTE_GL(glRenderbufferStorage)(GL_RENDERBUFFER, GL_RGBA8, width, height);
    if (MOTE_GL(glGetError)() != GL_NO_ERROR) {
      return failure(Problem::graphics, {}, fmt::format("OpenGL cannot draw {}x{} pixels here", width, height));
    }
    MOTE_GL(glViewport)(0, 0, width, height);
    context_->size = image.size;
  }

  const float alpha = background.a;
  MOTE_GL(glClearColor)(background.r * alpha, background.g * alpha, background.b * alpha, alpha);
  MOTE_GL(glClear)(GL_COLOR_BUFFER_BIT);
  // Upside down, because OpenGL gives the bottom row first.
  const Camera camera{view.center(), {view.size().x, -view.size().y}};
  const DrawOptions options{.target = alpha < 1 ? Target::transparent : Target::opaque};
  if (const auto error = context_->renderer->draw(list, camera, options).error) return tl::unexpected(*error);
  MOTE_GL(glReadPixels)(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());

  if (factor > 1) image = shrunk(image, factor);
  unpremultiply(image);
  return image;
}

}  // namespace mote::tools
