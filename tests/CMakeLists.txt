find_package(GTest REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

# Makes <name>_tests from the sources in the present folder.
function(mote_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE GTest::gmock_main rapidcheck ${ARGN})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Optimising the tests would take longer than it saves.
  target_compile_options(${name}_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  mote_configure_target(${name}_tests)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

add_subdirectory(effect)
add_subdirectory(sim)
add_subdirectory(reference)
add_subdirectory(render)
add_subdirectory(io)
if(MOTE_BUILD_TOOLS)
  add_subdirectory(tools)
endif()

find_package(Python3 3.9 REQUIRED)
if(MOTE_BUILD_TOOLS)
  add_subdirectory(docs)
endif()
if(MOTE_BUILD_EXAMPLES AND LINUX)
  add_subdirectory(examples)
endif()
