#include "scene.hpp"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("instruction_set", std::string(mote::instruction_set()));
  benchmark::AddCustomContext("compiler", MOTE_COMPILER);

  mote::bench::Suite suite;
  add_classic_benchmarks(suite);
  add_feature_benchmarks(suite);
  add_control_benchmarks(suite);
  add_thread_benchmarks(suite);
  add_render_benchmarks(suite);
  mote::bench::add_load_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
