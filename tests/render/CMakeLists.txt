include(../support/gl.cmake)
mote_add_tests(render test_gl mote::io mote::sdl)
