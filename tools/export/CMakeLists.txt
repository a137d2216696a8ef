find_package(GIF REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp libwebpmux)

mote_add_program_part(export
  canvas.cpp export.cpp gif.cpp image.cpp label.cpp loop.cpp render_command.cpp rhythm.cpp shoot.cpp webp.cpp)
target_link_libraries(tools_export PUBLIC tools_common PRIVATE mote::gl GIF::GIF PkgConfig::webp imgui::imgui)
mote_use(tools_export PRIVATE sdl2)
set_source_files_properties(canvas.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
