# libFuzzer targets. They need clang, and a build in which the libraries are instrumented too:
#
#   cmake -S . -B build/fuzz -DCMAKE_CXX_COMPILER=clang++-19 -DMOTE_BUILD_TESTS=OFF -DMOTE_BUILD_TOOLS=OFF \
#     -DMOTE_BUILD_FUZZERS=ON -DCMAKE_CXX_FLAGS="-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
#   cmake --build build/fuzz --target fuzz_effect fuzz_picture
#   build/fuzz/tests/fuzz/fuzz_effect -max_total_time=600 NEW_FOLDER FOLDER_OF_SAMPLES
foreach(name effect picture)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE mote::io)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  mote_configure_target(fuzz_${name})
endforeach()
