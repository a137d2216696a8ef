# Lets <name>_tests use support/program.hpp.
function(mote_tests_run_program name)
  target_compile_definitions(${name}_tests PRIVATE MOTE_PROGRAM="$<TARGET_FILE:mote>")
  add_dependencies(${name}_tests mote)
endfunction()

find_package(GIF REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(webpdemux REQUIRED IMPORTED_TARGET libwebpdemux)

mote_add_tests(tools tools_export GIF::GIF PkgConfig::webpdemux)
mote_tests_run_program(tools)

add_subdirectory(editor)

add_subdirectory(files)
