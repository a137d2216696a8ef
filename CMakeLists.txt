cmake_minimum_required(VERSION 3.25)
project(mote VERSION 0.1.0 DESCRIPTION "A 2D particle engine that plays cocos2d effect files" LANGUAGES CXX)

option(MOTE_BUILD_TOOLS "Build the mote program" ${PROJECT_IS_TOP_LEVEL})
option(MOTE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(MOTE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/Targets.cmake)

add_subdirectory(engine)
add_subdirectory(editor_io)

if(MOTE_BUILD_TOOLS)
  add_subdirectory(tools)
endif()

if(MOTE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
