find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
  # Debian's has no CMake package, and keeps the headers of its back ends in a folder of their own.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(ImGui REQUIRED IMPORTED_TARGET imgui)
  target_include_directories(PkgConfig::ImGui INTERFACE ${ImGui_INCLUDEDIR}/backends)
  add_library(imgui::imgui ALIAS PkgConfig::ImGui)
endif()

add_executable(mote main.cpp $<$<BOOL:${WIN32}>:utf8.manifest>)
set_target_properties(mote PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(mote PRIVATE CLI11::CLI11)
target_compile_definitions(mote PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
# All that main.cpp does is read the command line, and CLI11 is slow to optimise.
target_compile_options(mote PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
mote_configure_target(mote)

# Makes tools_<name>, a part of the program that tests can link too. Its headers are named from this folder.
function(mote_add_program_part name)
  add_library(tools_${name} STATIC ${ARGN})
  target_include_directories(tools_${name} PUBLIC ${PROJECT_SOURCE_DIR}/tools)
  target_link_libraries(tools_${name} PUBLIC mote::engine PRIVATE fmt::fmt)
  mote_configure_target(tools_${name})
  target_link_libraries(mote PRIVATE tools_${name})
endfunction()

add_subdirectory(common)
add_subdirectory(export)
add_subdirectory(measure)
add_subdirectory(textures)
add_subdirectory(editor)
add_subdirectory(files)
