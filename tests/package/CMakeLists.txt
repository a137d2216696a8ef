# A game with its own files and its own renderer. ./run builds it against an installed mote.
cmake_minimum_required(VERSION 3.25)
project(engine_only LANGUAGES CXX)

find_package(mote REQUIRED COMPONENTS ${COMPONENTS})
add_executable(engine_only engine_only.cpp)
target_link_libraries(engine_only PRIVATE mote::engine)
