// A game that draws with SDL_Renderer: a fire behind a wall, snow in front of it, and an explosion at each click.
// Save one of the three effect files while it runs, and the picture follows.
#include <SDL.h>

#include <iostream>
#include <mote/reloader.hpp>
#include <mote/sdl_renderer.hpp>
#include <mote/world.hpp>

namespace {

constexpr int kWidth = 800;
constexpr int kHeight = 600;
constexpr int kBehindWall = 0;
constexpr int kBeforeWall = 1;

int fail(const mote::Diagnostic& error) {
  std::cerr << to_string(error) << '\n';
  return 1;
}

void draw_wall(SDL_Renderer* sdl) {
  SDL_SetRenderDrawColor(sdl, 44, 48, 66, 255);
  for (int x = 20; x < kWidth; x += 100) {
    const SDL_Rect merlon{x, 450, 60, 50};
    SDL_RenderFillRect(sdl, &merlon);
  }
  const SDL_Rect wall{0, 500, kWidth, 100};
  SDL_RenderFillRect(sdl, &wall);
}

int run(SDL_Renderer* sdl) {
  auto renderer = mote::SdlRenderer::create(sdl);
  if (!renderer) return fail(renderer.error());

  mote::Reloader reloader;
  const auto fire = reloader.watch(EFFECTS_FOLDER "/fire.plist");
  const auto snow = reloader.watch(EFFECTS_FOLDER "/snow.plist");
  const auto explosion = reloader.watch(EFFECTS_FOLDER "/blast.plist");
  for (const auto* effect : {&fire, &snow, &explosion}) {
    if (!*effect) return fail(effect->error());
  }

  mote::World world({.y_axis = mote::YAxis::down});
  world.play(*fire, {.position = mote::Vec2{400, 500}, .layer = kBehindWall});
  world.play(*snow, {.position = mote::Vec2{400, -10}, .layer = kBeforeWall, .prewarm = 30});

  const auto camera = mote::Camera::pixels(kWidth, kHeight);
  for (Uint64 last_frame = SDL_GetTicks64();;) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return 0;
      if (event.type == SDL_RENDER_DEVICE_RESET) renderer->forget_textures();
      if (event.type == SDL_MOUSEBUTTONDOWN) {
        const mote::Vec2 click{float(event.button.x), float(event.button.y)};
        world.play(*explosion, {.position = click, .layer = kBeforeWall});  // It cleans up after itself.
      }
    }
    for (const mote::Reload& reload : reloader.poll(world)) {
      if (!reload.effect) std::cerr << to_string(reload.effect.error()) << '\n';  // The last good version plays on.
    }
    const Uint64 now = SDL_GetTicks64();
    world.update(static_cast<float>(now - last_frame) / 1000);
    last_frame = now;

    SDL_SetRenderDrawColor(sdl, 10, 12, 28, 255);
    SDL_RenderClear(sdl);
    const mote::DrawList list = world.draw_list();
    renderer->draw(list.layers(kBehindWall, kBehindWall), camera);
    draw_wall(sdl);
    renderer->draw(list.layers(kBeforeWall, kBeforeWall), camera);
    SDL_RenderPresent(sdl);
  }
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) {
  SDL_Window* window = nullptr;
  SDL_Renderer* sdl = nullptr;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  const bool opened = SDL_CreateWindowAndRenderer(kWidth, kHeight, 0, &window, &sdl) == 0;
  SDL_SetWindowTitle(window, "mote: click anywhere");
  const int status = opened ? run(sdl) : fail({.message = SDL_GetError()});
  SDL_DestroyRenderer(sdl);
  SDL_Quit();
  return status;
}
