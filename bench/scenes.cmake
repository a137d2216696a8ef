# The scenes that need no renderer and no threads, and the program that times them in rounds.
# against/CMakeLists.txt builds these with other commits' libraries too, so they use the public API alone.
find_package(benchmark CONFIG REQUIRED)

get_filename_component(repository ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
set(scenes classic_bench.cpp control_bench.cpp feature_bench.cpp game_bench.cpp level_bench.cpp load_bench.cpp scene.cpp)
list(TRANSFORM scenes PREPEND ${CMAKE_CURRENT_LIST_DIR}/)

add_library(mote_scenes OBJECT ${scenes})
target_link_libraries(mote_scenes PUBLIC mote::io benchmark::benchmark)
target_compile_definitions(mote_scenes PRIVATE
  MOTE_SOURCE_DIR="${repository}"
  MOTE_BINARY_DIR="${CMAKE_CURRENT_BINARY_DIR}")
mote_configure_target(mote_scenes)

add_executable(mote_rounds ${CMAKE_CURRENT_LIST_DIR}/against/main.cpp)
target_link_libraries(mote_rounds PRIVATE mote_scenes)
mote_configure_target(mote_rounds)
