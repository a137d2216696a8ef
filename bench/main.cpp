#include "scene.hpp"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("instruction_set", std::string(mote::instruction_set()));
  benchmark::AddCustomContext("compiler", MOTE_COMPILER);

  mote::bench::Suite suite;
  add_portable_benchmarks(suite);
  add_thread_benchmarks(suite);
  add_render_benchmarks(suite);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
