/// What a code block in the docs may take for granted.
#pragma once

#include <SDL.h>

#include <iostream>
#include <mote/check.hpp>
#include <mote/document.hpp>
#include <mote/files.hpp>
#include <mote/gl_renderer.hpp>
#include <mote/reloader.hpp>
#include <mote/sdl_renderer.hpp>
#include <mote/vertices.hpp>
#include <mote/world.hpp>
#include <utility>

struct Context {
  mote::World world;
  mote::Effect effect;
  mote::EffectHandle handle;
  mote::GlRenderer renderer;
  mote::Camera camera;
  SDL_Renderer* sdl_renderer;
  float dt;
  mote::Vec2 position;
};
