find_package(TBB CONFIG REQUIRED)

include(../tests/support/gl.cmake)
include(scenes.cmake)

add_executable(mote_bench main.cpp render_bench.cpp thread_bench.cpp)
target_link_libraries(mote_bench PRIVATE mote_scenes mote::sdl test_gl TBB::tbb)
mote_use(mote_bench PRIVATE sdl2)
target_compile_definitions(mote_bench PRIVATE MOTE_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
mote_configure_target(mote_bench)
