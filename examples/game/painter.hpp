/// All that the game draws for itself, with SDL_Renderer.
#pragma once

#include <SDL.h>

#include "game.hpp"

namespace game {

void paint_stars(SDL_Renderer* sdl, const mote::Camera& camera);
void paint_ship_and_rocks(SDL_Renderer* sdl, const Game& game);
void paint_score(SDL_Renderer* sdl, const Game& game);

}  // namespace game
