mote_add_library(io
  check/check.cpp
  check/cocos.cpp
  check/cocos_count.cpp
  check/idle.cpp
  check/pools.cpp
  check/squares.cpp
  conversion.cpp
  disk/files.cpp
  disk/locking.cpp
  disk/system.cpp
  document.cpp
  formats/format.cpp
  formats/pex.cpp
  formats/plist.cpp
  formats/rewrite.cpp
  formats/xml.cpp
  keys/dialect.cpp
  keys/item_rotation.cpp
  keys/names.cpp
  keys/paths.cpp
  keys/read.cpp
  keys/store.cpp
  pictures/finder.cpp
  pictures/image.cpp
  pictures/jpeg.cpp
  pictures/loader.cpp
  pictures/packing.cpp
  pictures/placer.cpp
  pictures/png.cpp
  pictures/shadowing.cpp
  pictures/stb.cpp
  pictures/tiff.cpp
  reading.cpp
  reloader.cpp
  tree/node.cpp
  tree/numbers.cpp
  tree/text.cpp)
target_link_libraries(mote_io PUBLIC mote::engine)
mote_use(mote_io PRIVATE b64 deflate fmt jpeg stb tiff tinyxml2)
set_source_files_properties(disk/system.cpp pictures/jpeg.cpp pictures/stb.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A format whose option is on by default if its dependency is found.
function(mote_optional_format switch dependency description)
  mote_find(${dependency} found)
  option(${switch} "Read and write ${description}" ${found})
  if(${switch})
    target_sources(mote_io PRIVATE ${ARGN})
    target_compile_definitions(mote_io PRIVATE ${switch})
    mote_use(mote_io PRIVATE ${dependency})
  endif()
endfunction()

mote_optional_format(MOTE_WITH_JSON json "JSON effects, with nlohmann-json" formats/felgo.cpp formats/json.cpp)
mote_optional_format(MOTE_WITH_BINARY_PLIST plist "binary plists, with libplist (LGPL)"
  formats/binary_plist.cpp formats/binary_plist_limits.cpp)

option(MOTE_BUILD_FUZZERS "Build the libFuzzer targets of tests/fuzz, with clang" OFF)
if(MOTE_BUILD_FUZZERS)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/fuzz ${PROJECT_BINARY_DIR}/tests/fuzz)
endif()
