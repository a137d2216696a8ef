add_library(sim_test_support STATIC support/features.cpp support/playing.cpp)
target_link_libraries(sim_test_support PUBLIC mote::engine GTest::gtest)
target_include_directories(sim_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(sim_test_support PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
mote_configure_target(sim_test_support)

find_package(hwy CONFIG REQUIRED)
find_package(Threads REQUIRED)
mote_add_tests(sim sim_test_support hwy::hwy Threads::Threads)

add_test(NAME Sim.FoldersIncludeEachOtherOneWay
  COMMAND ${CMAKE_COMMAND} -DSIM=${PROJECT_SOURCE_DIR}/engine/sim -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

add_subdirectory(allocation)
