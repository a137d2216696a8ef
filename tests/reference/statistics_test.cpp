// Effects with variance, against the means and deviations of many runs of cocos2d-x.
#include <cmath>
#include <cstdlib>

#include "reference/recordings.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

/// Each quantity's spread over all particles of all runs; for `count`, over the runs.
using Spreads = std::map<std::string, Spread>;

Spreads spreads_of(const std::vector<Playing>& runs) {
  Spread count, life, x, y, size, rotation, r, g, b, a;
  for (const Playing& run : runs) {
    const std::vector<Particle> particles = run.particles();
    count.add(static_cast<double>(particles.size()));
    for (const Particle& p : particles) {
      life.add(p.life);
      x.add(p.position.x);
      y.add(p.position.y);
      size.add(p.size);
      rotation.add(p.rotation);
      r.add(p.color.r);
      g.add(p.color.g);
      b.add(p.color.b);
      a.add(p.color.a);
    }
  }
  return {{"count", count},       {"life", life}, {"x", x}, {"y", y}, {"size", size},
          {"rotation", rotation}, {"r", r},       {"g", g}, {"b", b}, {"a", a}};
}

/// Plays the effect `run_count` times, and compares with rows that come from `recorded_runs` runs, by rising frame.
void expect_statistics(const Effect& effect, const std::vector<Row>& rows, std::uint32_t run_count,
                       double recorded_runs) {
  std::vector<Playing> runs;
  runs.reserve(run_count);
  for (std::uint32_t seed = 0; seed < run_count; ++seed) runs.emplace_back(effect, PlayOptions{.seed = seed});
  int frame = 0;
  Spreads spreads;
  for (const Row& row : rows) {
    if (const int due = static_cast<int>(row["frame"]); due != frame) {
      for (Playing& run : runs) run.step(due - frame);
      frame = due;
      spreads = spreads_of(runs);
    }
    SCOPED_TRACE(row.text("quantity") + " in frame " + row.text("frame"));
    const Spread& ours = spreads.at(row.text("quantity"));
    if (ours.count < 30) continue;  // Too few to judge; the row for `count` says whether that is right.
    // Four standard errors of the difference, and the rounding of a float.
    const double slack = 0.001 + 1e-5 * std::abs(row["mean"]);
    EXPECT_NEAR(ours.mean(), row["mean"], 4 * row["se"] * std::sqrt(1 + recorded_runs / run_count) + slack);
    if (ours.count >= 1000) {
      EXPECT_NEAR(ours.deviation(), row["sd"], 0.08 * row["sd"] + slack);
    }
  }
}

TEST(Statistics, MatchCocos) {
  for (const Row& row : read_csv(recorded("cases.csv"))) {
    if (row.text("kind") != "stats") continue;
    SCOPED_TRACE(row.text("name"));
    expect_statistics(load_clumped(recorded("effects/" + row.text("effect") + ".plist")),
                      read_csv(recorded("nodrop/" + row.text("name") + ".csv")), 500, 2000);
  }
}

TEST(Statistics, MatchCocosForRealFiles) {
  const char* folder = std::getenv("MOTE_CORPUS");
  if (folder == nullptr) GTEST_SKIP() << "MOTE_CORPUS names no folder of real files";
  const std::filesystem::path corpus = folder;
  std::map<std::string, std::vector<Row>> files;
  for (const Row& row : read_csv(corpus / "../reference/corpus_stats.csv")) files[row.text("file")].push_back(row);
  for (const auto& [file, rows] : files) {
    SCOPED_TRACE(file);
    expect_statistics(load_clumped(corpus / file), rows, 60, 300);
  }
}

}  // namespace
}  // namespace mote::test
