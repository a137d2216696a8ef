// Rock Rush: a small game with a scrolling camera. game.cpp shows what each position type is good for.
#include <SDL.h>

#include <algorithm>
#include <iostream>
#include <mote/load.hpp>
#include <mote/sdl_renderer.hpp>

#include "game.hpp"
#include "painter.hpp"

namespace game {
namespace {

int fail(const mote::Diagnostic& error) {
  std::cerr << to_string(error) << '\n';
  return 1;
}

mote::Result<Effects> load_effects() {
  std::vector<mote::Effect> all;
  for (const std::string name : {"exhaust", "drone", "shield", "shot", "blast", "nova", "nebula"}) {
    const auto effect = mote::load(EFFECTS_FOLDER "/" + name + ".plist");
    if (!effect) return tl::unexpected(effect.error());
    for (const mote::Diagnostic& warning : effect->warnings) std::cerr << to_string(warning) << '\n';
    all.push_back(*effect);
  }
  return Effects{all[0], all[1], all[2], all[3], all[4], all[5], all[6]};
}

Controls read_keyboard() {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  const auto held = [=](SDL_Scancode key, SDL_Scancode other) { return keys[key] != 0 || keys[other] != 0; };
  return {.turn = float(held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D)) - float(held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A)),
          .thrust = held(SDL_SCANCODE_UP, SDL_SCANCODE_W),
          .fire = held(SDL_SCANCODE_SPACE, SDL_SCANCODE_LCTRL),
          .nova = held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S)};
}

void draw(SDL_Renderer* sdl, mote::SdlRenderer& particles, Game& game) {
  SDL_SetRenderDrawColor(sdl, 6, 7, 18, 255);
  SDL_RenderClear(sdl);
  paint_stars(sdl, game.camera);
  const mote::DrawList list = game.world.draw_list(game.camera.visible());
  particles.draw(list.layers(kBehind, kBehind), game.camera);
  paint_ship_and_rocks(sdl, game);
  particles.draw(list.layers(kInFront, kInFront), game.camera);
  paint_score(sdl, game);
  SDL_RenderPresent(sdl);
}

int run(SDL_Renderer* sdl) {
  auto particles = mote::SdlRenderer::create(sdl);
  if (!particles) return fail(particles.error());
  const auto effects = load_effects();
  if (!effects) return fail(effects.error());

  Game game(*effects);
  for (Uint64 last_frame = SDL_GetTicks64();;) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
      if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return 0;
      if (event.type == SDL_RENDER_DEVICE_RESET) particles->forget_textures();
      if (key == SDLK_RETURN) game.start_round();
    }
    const Uint64 now = SDL_GetTicks64();
    const float dt = std::min(static_cast<float>(now - last_frame) / 1000, 0.05f);
    last_frame = now;
    game.update(game.in_round() ? read_keyboard() : game.autopilot(), dt);
    draw(sdl, *particles, game);
  }
}

}  // namespace
}  // namespace game

int main(int /*argc*/, char** /*argv*/) {
  SDL_Window* window = nullptr;
  SDL_Renderer* sdl = nullptr;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  const bool opened = SDL_CreateWindowAndRenderer(int(game::kScreen.x), int(game::kScreen.y), 0, &window, &sdl) == 0;
  SDL_SetWindowTitle(window, "Rock Rush");
  const int status = opened ? game::run(sdl) : game::fail({.message = SDL_GetError()});
  SDL_DestroyRenderer(sdl);
  SDL_Quit();
  return status;
}
