# What mote's libraries depend on, and how to find it. The installed package uses this file too.

# Describes a dependency:
#   TARGET      what to link. If the game has already made this target, nothing is looked for.
#   PACKAGE     arguments for find_package; without them, HEADER (in FOLDER, maybe) and LIBRARY are looked for.
#   PKG_CONFIG  the module or the linker flag for mote's own .pc files. Absent for what is only headers.
macro(mote_dependency name)
  set_property(GLOBAL PROPERTY MOTE_DEPENDENCY_${name} ${ARGN})
endmacro()

mote_dependency(b64      TARGET mote_found::b64 HEADER b64/cdecode.h LIBRARY b64 PKG_CONFIG -lb64)
mote_dependency(deflate  TARGET mote_found::deflate HEADER libdeflate.h LIBRARY deflate deflatestatic PKG_CONFIG libdeflate)
mote_dependency(expected TARGET tl::expected PACKAGE tl-expected CONFIG)
mote_dependency(fmt      TARGET fmt::fmt PACKAGE fmt CONFIG PKG_CONFIG fmt)
mote_dependency(hwy      TARGET hwy::hwy PACKAGE hwy CONFIG PKG_CONFIG libhwy)
mote_dependency(jpeg     TARGET JPEG::JPEG PACKAGE JPEG PKG_CONFIG libjpeg)
mote_dependency(json     TARGET nlohmann_json::nlohmann_json PACKAGE nlohmann_json CONFIG)
mote_dependency(plist    TARGET mote_found::plist HEADER plist/plist.h LIBRARY plist-2.0 PKG_CONFIG libplist-2.0)
mote_dependency(sdl2     TARGET SDL2::SDL2 PACKAGE SDL2 CONFIG PKG_CONFIG sdl2)
mote_dependency(stb      TARGET mote_found::stb HEADER stb_image.h FOLDER stb)
mote_dependency(tiff     TARGET TIFF::TIFF PACKAGE TIFF PKG_CONFIG libtiff-4)
mote_dependency(tinyxml2 TARGET tinyxml2::tinyxml2 PACKAGE tinyxml2 CONFIG PKG_CONFIG tinyxml2)

# Sets dependency_TARGET, dependency_PACKAGE and so on.
macro(mote_describe_dependency name)
  get_property(description GLOBAL PROPERTY MOTE_DEPENDENCY_${name})
  cmake_parse_arguments(dependency "" "TARGET;HEADER;FOLDER;PKG_CONFIG" "PACKAGE;LIBRARY" ${description})
endmacro()

function(mote_import_files name target header folder)
  find_path(MOTE_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${folder})
  set(library "")
  if(ARGN)
    find_library(MOTE_${name}_LIBRARY NAMES ${ARGN})
    set(library ${MOTE_${name}_LIBRARY})
  endif()
  mark_as_advanced(MOTE_${name}_INCLUDE_DIR MOTE_${name}_LIBRARY)
  if(MOTE_${name}_INCLUDE_DIR AND (library OR NOT ARGN))
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${MOTE_${name}_INCLUDE_DIR})
    target_link_libraries(${target} INTERFACE ${library})
  endif()
endfunction()

# Looks for a dependency, and sets the variable `found` to whether it is there.
function(mote_find name found)
  mote_describe_dependency(${name})
  if(NOT TARGET ${dependency_TARGET})
    if(dependency_PACKAGE)
      find_package(${dependency_PACKAGE} QUIET)
    else()
      mote_import_files(${name} ${dependency_TARGET} ${dependency_HEADER} "${dependency_FOLDER}" ${dependency_LIBRARY})
    endif()
  endif()
  if(TARGET ${dependency_TARGET})
    set(${found} ON PARENT_SCOPE)
  else()
    set(${found} OFF PARENT_SCOPE)
  endif()
endfunction()
