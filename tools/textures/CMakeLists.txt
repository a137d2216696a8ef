# Run `make_textures effects` to paint the shipped textures again.
add_executable(make_textures lights.cpp main.cpp shapes.cpp vapours.cpp)
target_link_libraries(make_textures PRIVATE mote::engine)
mote_use(make_textures PRIVATE stb)
mote_configure_target(make_textures)
