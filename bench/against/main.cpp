// One side of a comparison, driven by ../against.py. Each line of input is a filter, and is answered with the JSON
// of one run of the benchmarks that match it. The last scene stays warm while the other side has its turn.
// With --files, it lists the effect files that this side can load.
#include <iostream>

#include "../scene.hpp"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc == 2 && std::string_view(argv[1]) == "--files") {
    for (const auto& file : mote::bench::effect_files()) std::cout << file.string() << '\n';
    return 0;
  }
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;

  mote::bench::Suite suite;
  add_portable_benchmarks(suite);
  for (std::string filter; std::getline(std::cin, filter);) {
    benchmark::JSONReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter, filter);
    std::cout.flush();
  }
  benchmark::Shutdown();
}
