#include <gtest/gtest.h>

#include "samples.hpp"

namespace mote::test {
namespace {

double bench_figure(const Outcome& outcome, const std::string& name) {
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  const std::size_t at = outcome.out.find('"' + name + "\": ");
  return at == std::string::npos ? -1 : std::stod(outcome.out.substr(at + name.size() + 4));
}

TEST(Bench, ReportsTheSteadyStateOfEveryCopy) {
  const ScratchFolder folder;
  const Outcome outcome =
      run_mote({"bench", write_dots(folder, {{"particleLifespan", 3}}), "--emitters", "10", "--json"});
  EXPECT_TRUE(outcome.out.starts_with("{\"") && outcome.out.ends_with("\"}\n")) << outcome.out;
  EXPECT_NEAR(bench_figure(outcome, "live_particles"), 10 * 180, 15);
  EXPECT_GT(bench_figure(outcome, "ns_per_particle"), 0);
  EXPECT_GT(bench_figure(outcome, "bytes_per_particle"), 16);
  EXPECT_EQ(bench_figure(outcome, "batches"), 1);
}

TEST(Bench, KeepsAOneShotGoing) {
  // 60 particles live for 1 s each, in every 2 s.
  const ScratchFolder folder;
  const Outcome outcome = run_mote({"bench", write_dots(folder, {{"duration", 1}}), "--emitters", "20", "--json"});
  EXPECT_NEAR(bench_figure(outcome, "live_particles"), 20 * 30, 25);
}

TEST(Bench, PlaysTheSameSceneOnSeveralCores) {
  const auto live = [](const char* threads) {
    return bench_figure(run_mote({"bench", "sun", "--emitters", "60", "--threads", threads, "--json"}),
                        "live_particles");
  };
  EXPECT_EQ(live("2"), live("1"));
}

TEST(Bench, RefusesAnEmptySceneAndAVastOne) {
  const ScratchFolder folder;
  for (const Outcome& outcome : {run_mote({"bench", write_dots(folder), "--set", "enabled=false"}),
                                 run_mote({"bench", "fireworks", "--emitters", "1000000"})}) {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_NE(outcome.err.find("particles"), std::string::npos);
  }
}

}  // namespace
}  // namespace mote::test
