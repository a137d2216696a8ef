find_package(benchmark CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

include(../tests/support/gl.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mote_bench ${sources})
target_link_libraries(mote_bench PRIVATE mote::io mote::sdl test_gl benchmark::benchmark TBB::tbb)
mote_use(mote_bench PRIVATE sdl2)
target_compile_definitions(mote_bench PRIVATE
  MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  MOTE_BINARY_DIR="${CMAKE_CURRENT_BINARY_DIR}"
  MOTE_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
mote_configure_target(mote_bench)
