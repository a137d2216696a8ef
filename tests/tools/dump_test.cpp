#include <gtest/gtest.h>

#include <mote/load.hpp>
#include <mote/world.hpp>

#include "samples.hpp"

namespace mote::test {
namespace {

using CsvRow = std::vector<float>;

std::vector<CsvRow> dumped_rows(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "dump");
  const Outcome outcome = run_mote(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  std::istringstream lines(outcome.out);
  std::string line;
  std::getline(lines, line);
  EXPECT_EQ(line, "seed,frame,id,life,x,y,size,rotation,r,g,b,a");
  std::vector<CsvRow> rows;
  while (std::getline(lines, line)) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(std::stof(cell));
  }
  return rows;
}

TEST(Dump, ShowsParticlesFromTheSourcePositionWithYUp) {
  const ScratchFolder folder;
  const std::string file = write_dots(
      folder,
      {{"sourcePositionx", 100}, {"sourcePositiony", 50}, {"angle", 90}, {"rotationStart", 30}, {"rotationEnd", 30}});
  const auto rows = dumped_rows({file, "--frames", "3", "--set", "speed=120", "--set", "smoothEmission=false"});
  ASSERT_EQ(rows.size(), 3U);
  for (std::size_t id = 0; id < 3; ++id) {
    const auto ticks = static_cast<float>(3 - id);
    const CsvRow expected{0, 3, static_cast<float>(id), 1 - ticks / 60, 100, 50 + 2 * ticks, 20, 30, 1, 1, 1, 1};
    ASSERT_EQ(rows[id].size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(rows[id][i], expected[i], 0.01) << id << ", " << i;
  }
}

TEST(Dump, ReadsBackAsExactlyWhatAFreshWorldPlays) {
  const auto effect = load(MOTE_SOURCE_DIR "/effects/flower.plist");
  ASSERT_TRUE(effect);
  std::vector<CsvRow> expected;
  for (const std::uint32_t seed : {7U, 8U, 9U}) {
    World world;
    const EffectHandle handle = world.play(*effect, {.seed = seed});
    for (int frame = 1; frame <= 50; ++frame) {
      world.update(1 / 144.0f);
      if (frame != 20 && frame != 50) continue;
      for (const Particle& p : world.particles(handle)) {
        expected.push_back({static_cast<float>(seed), static_cast<float>(frame), static_cast<float>(p.id), p.life,
                            p.position.x, p.position.y, p.size, p.rotation, p.color.r, p.color.g, p.color.b,
                            p.color.a});
      }
    }
  }
  ASSERT_GT(expected.size(), 50U);
  EXPECT_EQ(dumped_rows({"flower", "--frames", "50,20", "--fps", "144", "--seeds", "7-9"}), expected);
}

TEST(Dump, FramesBeforeTheFirstBirthOrLongAfterTheEndAreEmpty) {
  EXPECT_TRUE(dumped_rows({"explosion", "--frames", "0,1000-4000000000"}).empty());
}

}  // namespace
}  // namespace mote::test
