mote_add_library(io
  check/check.cpp
  check/cocos.cpp
  check/idle.cpp
  conversion.cpp
  document.cpp
  files.cpp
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
  pictures/stb.cpp
  pictures/tiff.cpp
  reading.cpp
  reloader.cpp
  tree/node.cpp
  tree/text.cpp)
target_link_libraries(mote_io PUBLIC mote::engine)
mote_use(mote_io PRIVATE b64 deflate fmt jpeg stb tiff tinyxml2)
set_source_files_properties(pictures/jpeg.cpp pictures/stb.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

mote_find(json found)
option(MOTE_WITH_JSON "Read and write JSON effects, with nlohmann-json" ${found})
if(MOTE_WITH_JSON)
  target_sources(mote_io PRIVATE formats/felgo.cpp formats/json.cpp)
  target_compile_definitions(mote_io PRIVATE MOTE_WITH_JSON)
  mote_use(mote_io PRIVATE json)
endif()

mote_find(plist found)
option(MOTE_WITH_BINARY_PLIST "Read and write binary plists, with libplist (LGPL)" ${found})
if(MOTE_WITH_BINARY_PLIST)
  target_sources(mote_io PRIVATE formats/binary_plist.cpp formats/binary_plist_limits.cpp)
  target_compile_definitions(mote_io PRIVATE MOTE_WITH_BINARY_PLIST)
  mote_use(mote_io PRIVATE plist)
endif()

option(MOTE_BUILD_FUZZERS "Build the libFuzzer targets of tests/fuzz, with clang" OFF)
if(MOTE_BUILD_FUZZERS)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/fuzz ${PROJECT_BINARY_DIR}/tests/fuzz)
endif()
