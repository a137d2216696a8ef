mote_add_program_part(files check.cpp edit.cpp)
target_link_libraries(tools_files PUBLIC tools_common mote::io)
mote_use(tools_files PRIVATE json)
