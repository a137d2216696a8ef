mote_add_program_part(common report.cpp)
