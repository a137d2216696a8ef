# A project of its own: copy this folder to start a game.
cmake_minimum_required(VERSION 3.25)
project(minimal LANGUAGES CXX)

# Three ways to get mote. A real game keeps one.
if(MOTE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(mote GIT_REPOSITORY ${MOTE_GIT_URL} GIT_TAG ${MOTE_GIT_TAG})
  FetchContent_MakeAvailable(mote)
elseif(MOTE_FOLDER)
  add_subdirectory(${MOTE_FOLDER} mote)
elseif(NOT TARGET mote::gl)
  find_package(mote 0.1 REQUIRED COMPONENTS io gl)
endif()

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE mote::io mote::gl)

find_package(SDL2 CONFIG REQUIRED)
find_package(OpenGL REQUIRED)
target_link_libraries(minimal PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2 OpenGL::GL)
configure_file(fire.plist fire.plist COPYONLY)
