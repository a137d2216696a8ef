include(../support/gl.cmake)
find_package(hwy CONFIG REQUIRED)
mote_add_tests(render test_gl mote::io mote::sdl hwy::hwy)
