mote_add_library(engine
  effect/diagnostic.cpp
  effect/emitter_table.cpp
  effect/field.cpp
  effect/material.cpp
  effect/path.cpp
  effect/texture.cpp
  effect/validate.cpp)
mote_use(mote_engine PUBLIC expected)
mote_use(mote_engine PRIVATE hwy)

# A fused multiply-add rounds differently, and not every processor has one. Particles must not depend on that.
target_compile_options(mote_engine PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off -fno-math-errno>)

# Without this, g++ inlines no ordinary function into position-independent code.
target_compile_options(mote_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

# It would also pack neighbouring scalars into vectors, whose loads then wait for the separate stores before them.
target_compile_options(mote_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

add_subdirectory(sim)
add_subdirectory(render)

mote_add_library(gl
  render/gl/api.cpp
  render/gl/atlas.cpp
  render/gl/device.cpp
  render/gl/gl_renderer.cpp
  render/gl/shaders.cpp
  render/gl/state.cpp
  render/gl/stream.cpp
  render/gl/table.cpp)
target_link_libraries(mote_gl PUBLIC mote::engine)

if(MOTE_BUILD_SDL)
  mote_add_library(sdl render/sdl/blend_modes.cpp render/sdl/sdl_renderer.cpp render/sdl/sheet.cpp)
  target_link_libraries(mote_sdl PUBLIC mote::engine)
  mote_use(mote_sdl PUBLIC sdl2)
endif()
