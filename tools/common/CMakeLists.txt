file(GLOB shipped CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/effects/*.plist ${PROJECT_SOURCE_DIR}/effects/*.png)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/shipped_files.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${shipped}" -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
  DEPENDS ${shipped} Embed.cmake
  COMMENT "Embedding effects/"
  VERBATIM)

mote_add_program_part(common
  arguments.cpp effect_source.cpp framing.cpp progress_bar.cpp report.cpp showcase.cpp silhouette.cpp timing.cpp
  ${embedded})
target_link_libraries(tools_common PUBLIC mote::io)
