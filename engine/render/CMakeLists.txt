mote_add_kernels(corners.cpp)

target_sources(mote_engine PRIVATE
  batching.cpp
  blending.cpp
  camera.cpp
  draw_list.cpp
  frames.cpp
  outline.cpp
  overdraw.cpp
  runs.cpp
  triangles.cpp
  vertices.cpp)
