mote_add_library(engine
  effect/diagnostic.cpp
  effect/emitter_table.cpp
  effect/field.cpp
  effect/material.cpp
  effect/names.cpp
  effect/path.cpp
  effect/texture.cpp
  effect/validate.cpp)
mote_use(mote_engine PUBLIC expected)
mote_use(mote_engine PRIVATE hwy)

# A fused multiply-add rounds differently, and not every processor has one. Particles must not depend on that.
target_compile_options(mote_engine PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off -fno-math-errno -fno-trapping-math>)

# Without this, g++ inlines no ordinary function into position-independent code.
target_compile_options(mote_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

# Highway compiles each of these files once for every instruction set, by having the file include itself.
function(mote_add_kernels)
  target_sources(mote_engine PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY mote_engine PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    # The kernels keep vectors in structs, which rules out the instruction sets of unknown width, and split lanes in two,
    # which rules out Highway's one-lane fallback. Its other fallback is safe in g++ 12.2 only without strict aliasing.
    COMPILE_DEFINITIONS "HWY_BROKEN_EMU128=0;HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-strict-aliasing>)
endfunction()

add_subdirectory(simd)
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
