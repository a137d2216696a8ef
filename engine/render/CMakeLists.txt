target_sources(mote_engine PRIVATE
  batching.cpp
  blending.cpp
  camera.cpp
  corners.cpp
  draw_list.cpp
  frames.cpp
  outline.cpp
  overdraw.cpp
  runs.cpp
  triangles.cpp
  vertices.cpp)

# It is written on the vector types of the simulation's kernels, and so is compiled as they are.
foreach(property IN ITEMS SKIP_UNITY_BUILD_INCLUSION COMPILE_DEFINITIONS COMPILE_OPTIONS)
  get_source_file_property(value ${PROJECT_SOURCE_DIR}/engine/sim/kernels/quads.cpp TARGET_DIRECTORY mote_engine ${property})
  set_property(SOURCE corners.cpp TARGET_DIRECTORY mote_engine PROPERTY ${property} "${value}")
endforeach()
