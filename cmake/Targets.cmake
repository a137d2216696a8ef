# What all of mote's own targets have in common.

include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)

function(mote_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${MOTE_WARNINGS_AS_ERRORS})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /permissive- /utf-8)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # Misfires on `"text" + std::string`.
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage) # Takes each source of a unity unit for a header.
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations) # Fires within libstdc++ 12's stable_sort.
  endif()
endfunction()

# Makes mote::<name>. Its public headers are in ./include, and its private ones are named from the present folder.
function(mote_add_library name)
  add_library(mote_${name} STATIC ${ARGN})
  add_library(mote::${name} ALIAS mote_${name})
  set_target_properties(mote_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(mote_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  mote_configure_target(mote_${name})
  if(MOTE_INSTALL)
    set_property(GLOBAL APPEND PROPERTY MOTE_COMPONENTS ${name})
  else()
    set_target_properties(mote_${name} PROPERTIES EXCLUDE_FROM_ALL ON) # Built only if something links it.
  endif()
endfunction()

# Links a target to dependencies from Dependencies.cmake, and notes those that its users will need as well.
function(mote_use target visibility)
  foreach(name IN LISTS ARGN)
    mote_find(${name} found)
    if(NOT found)
      message(FATAL_ERROR "${target} needs ${name}, which was not found. docs/building.md lists the packages.")
    endif()
    mote_describe_dependency(${name})
    if(visibility STREQUAL "PRIVATE" AND NOT dependency_PKG_CONFIG)
      target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${dependency_TARGET}>)
    else()
      target_link_libraries(${target} ${visibility} ${dependency_TARGET})
      set_property(TARGET ${target} APPEND PROPERTY MOTE_DEPENDENCIES ${name})
    endif()
  endforeach()
endfunction()
