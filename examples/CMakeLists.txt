find_package(SDL2 CONFIG REQUIRED)

add_subdirectory(minimal)
add_executable(sdl_renderer sdl_renderer/main.cpp)
add_executable(game game/game.cpp game/main.cpp game/painter.cpp)

foreach(example sdl_renderer game)
  target_link_libraries(${example} PRIVATE mote::io mote::sdl $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
endforeach()
target_compile_definitions(sdl_renderer PRIVATE EFFECTS_FOLDER="${PROJECT_SOURCE_DIR}/effects")
target_compile_definitions(game PRIVATE EFFECTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/game/effects")

foreach(example minimal sdl_renderer game)
  mote_configure_target(${example})
  # Many games are built this way.
  target_compile_options(${example} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-exceptions -fno-rtti>)
endforeach()
