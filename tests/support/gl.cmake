# The library test_gl: an offscreen OpenGL context, for the tests and the benchmarks.
include_guard(GLOBAL)

add_library(test_gl STATIC ${CMAKE_CURRENT_LIST_DIR}/gl_context.cpp)
target_include_directories(test_gl PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(test_gl PUBLIC GL_GLEXT_PROTOTYPES SDL_MAIN_HANDLED)
target_link_libraries(test_gl PUBLIC mote::gl)
mote_use(test_gl PUBLIC sdl2)
mote_configure_target(test_gl)
