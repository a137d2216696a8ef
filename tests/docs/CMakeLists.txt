find_package(TBB CONFIG REQUIRED)
set(docs Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/docs.py)

# The test compiles the blocks, and gathers them afresh each time: an edit to any source can spoil an excerpt.
add_custom_command(OUTPUT blocks.cpp always COMMAND ${docs} --extract blocks.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/always PROPERTIES SYMBOLIC ON)
add_library(docs_blocks OBJECT EXCLUDE_FROM_ALL blocks.cpp)
set_target_properties(docs_blocks PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF OPTIMIZE_DEPENDENCIES ON)
target_include_directories(docs_blocks PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(docs_blocks PRIVATE mote::io mote::gl mote::sdl TBB::tbb)
mote_use(docs_blocks PRIVATE sdl2)

add_test(NAME Docs.CodeCompiles
  COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --config $<CONFIG> --target docs_blocks)
add_test(NAME Docs.LinksLead COMMAND ${docs} --links)
add_test(NAME Docs.CommandsAndKeysWork COMMAND ${docs} --run $<TARGET_FILE:mote>)
