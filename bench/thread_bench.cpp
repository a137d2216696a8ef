// The same scenes alone and on two of TBB's threads, by the wall clock.
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "scene.hpp"

namespace mote::bench {
namespace {

ParallelFor on_threads(int threads) {
  if (threads == 1) return {};
  return [arena = std::make_shared<tbb::task_arena>(threads)](std::size_t count, const auto& job) {
    arena->execute([&] { tbb::parallel_for(std::size_t{0}, count, job, tbb::static_partitioner()); });
  };
}

}  // namespace

void add_thread_benchmarks(Suite& suite) {
  for (const Size size : {Size{10, 100}, kOneLarge, {1, 100'000}, kManySmall, {1, 1'000'000}}) {
    for (const int threads : {1, 2}) {
      const auto make = [=] {
        Scene scene({.parallel_for = on_threads(threads)});
        scene.play(std::array{effect_of(classic(Flying::accel), size.particles)}, size.effects);
        return scene;
      };
      suite.add("threads/" + std::to_string(threads) + "/" + size.name(), make)->UseRealTime();
    }
  }
}

}  // namespace mote::bench
