find_package(TBB CONFIG REQUIRED)

mote_add_program_part(measure bench_command.cpp dump_command.cpp)
target_link_libraries(tools_measure PUBLIC tools_common PRIVATE TBB::tbb)
