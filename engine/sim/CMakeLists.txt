# Highway compiles each of these once for every instruction set, by having the file include itself.
set(kernels kernels/birth.cpp kernels/census.cpp kernels/inspect.cpp kernels/motion.cpp kernels/quads.cpp
            kernels/trails.cpp)
list(TRANSFORM kernels PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set_source_files_properties(${kernels} TARGET_DIRECTORY mote_engine PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  # The kernels keep vectors in structs, which rules out the instruction sets of unknown width, and split lanes in two,
  # which rules out Highway's one-lane fallback. Its other fallback is safe in g++ 12.2 only without strict aliasing.
  COMPILE_DEFINITIONS "HWY_BROKEN_EMU128=0;HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-strict-aliasing>)

target_sources(mote_engine PRIVATE
  ${kernels}
  aligned.cpp
  emitter.cpp
  emitter_births.cpp
  emitter_life.cpp
  frame.cpp
  instance.cpp
  layout.cpp
  memory_cache.cpp
  mutual.cpp
  order.cpp
  patches.cpp
  pool.cpp
  program.cpp
  ramps.cpp
  scene.cpp
  schedule.cpp
  space.cpp
  surroundings.cpp
  tweaks.cpp
  workspace.cpp
  world.cpp
  world_effects.cpp
  world_physics.cpp)
