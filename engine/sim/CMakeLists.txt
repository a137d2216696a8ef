target_sources(mote_engine PRIVATE program.cpp)
