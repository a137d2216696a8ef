# The editing model knows nothing of windows.
file(GLOB model_sources CONFIGURE_DEPENDS model/*.cpp)
mote_add_program_part(editor_model ${model_sources})
target_link_libraries(tools_editor_model PUBLIC tools_common mote::io)

find_package(Fontconfig REQUIRED)

file(GLOB window_sources CONFIGURE_DEPENDS *.cpp panels/*.cpp stage/*.cpp ui/*.cpp)
mote_add_program_part(editor ${window_sources})
target_link_libraries(tools_editor PRIVATE tools_editor_model tools_export mote::gl imgui::imgui Fontconfig::Fontconfig)
mote_use(tools_editor PRIVATE sdl2)

# A frame's time is in the engine and the driver, so optimising these any harder would only slow the build.
foreach(part tools_editor_model tools_editor)
  target_compile_options(${part} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
endforeach()
