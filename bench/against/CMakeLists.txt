# Builds today's scenes against the libraries of another commit, for ../against.py.
# OTHER_SOURCE holds that commit's files. PRESENT_BUILD is the build whose compiler and flags this one copies.
cmake_minimum_required(VERSION 3.25)

set(settings CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS CMAKE_BUILD_TYPE CMAKE_UNITY_BUILD CMAKE_UNITY_BUILD_BATCH_SIZE)
load_cache(${PRESENT_BUILD} READ_WITH_PREFIX present_ ${settings})
foreach(setting IN LISTS settings)
  set(${setting} "${present_${setting}}" CACHE STRING "As in the present build" FORCE)
endforeach()
project(mote_against LANGUAGES CXX)

add_subdirectory(${OTHER_SOURCE} mote EXCLUDE_FROM_ALL)
include(../scenes.cmake)
