// A fire that follows the mouse, in a game that draws with OpenGL. Run it from the folder that holds fire.plist.
#include <SDL.h>
#include <SDL_opengl.h>

#include <iostream>
#include <mote/gl_renderer.hpp>
#include <mote/load.hpp>
#include <mote/world.hpp>

namespace {

/// The game's own part: a window with an OpenGL 3.3 context, the mouse and a clock.
struct Game {
  SDL_Window* window = nullptr;
  mote::Vec2 mouse{400, 400};
  float dt = 0;
  Uint64 last_frame = SDL_GetPerformanceCounter();

  bool open() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    window = SDL_CreateWindow("mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 800, 600, SDL_WINDOW_OPENGL);
    if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) return false;
    SDL_GL_SetSwapInterval(1);
    return true;
  }

  /// Shows the last frame and begins another. False once the player has quit.
  bool next_frame() {
    SDL_GL_SwapWindow(window);
    const Uint64 now = SDL_GetPerformanceCounter();
    dt = static_cast<float>(now - last_frame) / static_cast<float>(SDL_GetPerformanceFrequency());
    last_frame = now;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return false;
      if (event.type == SDL_MOUSEMOTION) mouse = {float(event.motion.x), float(event.motion.y)};
    }
    glClear(GL_COLOR_BUFFER_BIT);
    return true;
  }
};

int fail(const mote::Diagnostic& error) {
  std::cerr << to_string(error) << '\n';
  return 1;
}

int run(Game& game) {
  auto fire = mote::load("fire.plist");
  if (!fire) return fail(fire.error());  // It names the file, the line and the key.
  auto renderer = mote::GlRenderer::create(SDL_GL_GetProcAddress);
  if (!renderer) return fail(renderer.error());

  mote::World world({.y_axis = mote::YAxis::down});  // As SDL has it. Fire still rises.
  auto torch = world.play(*fire, {.position = game.mouse});
  while (game.next_frame()) {
    world.move_to(torch, game.mouse);
    world.update(game.dt);
    renderer->draw(world.draw_list(), mote::Camera::pixels(800, 600));
  }
  return 0;
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) {
  Game game;
  const int status = game.open() ? run(game) : fail({.message = SDL_GetError()});
  SDL_Quit();
  return status;
}
