target_sources(mote_engine PRIVATE draw_list.cpp)
