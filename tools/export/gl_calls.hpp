/// The program's own use of OpenGL, which it does not link.
#pragma once

#define GL_GLEXT_PROTOTYPES  // For their types alone.
#include <SDL.h>
#include <SDL_opengl.h>

/// The OpenGL function of that name, in the current context.
#define MOTE_GL(name) reinterpret_cast<decltype(&(name))>(SDL_GL_GetProcAddress(#name))

namespace mote::tools {

/// Waits for the drawing that is queued, since Mesa's software driver can deadlock if it is torn down with any.
inline void delete_current_context() {
  MOTE_GL(glFinish)();
  SDL_GL_DeleteContext(SDL_GL_GetCurrentContext());
}

}  // namespace mote::tools
