mote_add_kernels(target.cpp)

target_sources(mote_engine PRIVATE aligned.cpp)
