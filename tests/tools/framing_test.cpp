#include "common/framing.hpp"

#include <gtest/gtest.h>

#include <mote/load.hpp>

#include "common/showcase.hpp"
#include "samples.hpp"

namespace mote::tools {
namespace {

Effect dots_effect(const test::NumericKeys& changes) {
  const test::ScratchFolder folder;
  return load(test::write_dots(folder, changes)).value();
}

TEST(Framing, FitsAJetWhereverItsFileStandsIt) {
  const Framing framing = frame_effect(dots_effect({{"speed", 300}, {"sourcePositionx", 5000}}));
  EXPECT_TRUE(framing.endless);
  EXPECT_GE(framing.start, 1);
  EXPECT_GE(framing.best_time, framing.start);
  EXPECT_NEAR(framing.view.min.x, -25, 20);
  EXPECT_NEAR(framing.view.max.x, 325, 20);
  EXPECT_NEAR(framing.view.center().y, 0, 1);
}

TEST(Framing, AClipOfAOneShotEndsWithIt) {
  const Framing framing = frame_effect(dots_effect({{"duration", 0.5}, {"speed", 100}}));
  EXPECT_FALSE(framing.endless);
  EXPECT_EQ(framing.start, 0);
  EXPECT_NEAR(framing.length, 1.5, 0.06);
}

TEST(Framing, AClipOfALoopIsWholeCycles) {
  const Framing framing = frame_effect(dots_effect({{"duration", 0.5}, {"loop", 1}, {"loopDelay", 3.5}}));
  EXPECT_FLOAT_EQ(framing.start, 4);
  EXPECT_FLOAT_EQ(framing.length, 4);
}

TEST(Framing, TheBestTimeShowsFlashesAndSlowStarters) {
  for (const test::NumericKeys& changes : std::vector<test::NumericKeys>{
           {{"duration", 0}, {"particleLifespan", 0}, {"particleLifespanVariance", 0.1}, {"emissionRate", 0}},
           {{"maxParticles", 1}, {"particleLifespan", 30}, {"emissionRate", 0}},
           {{"delay", 40}, {"duration", 0.1}, {"particleLifespan", 0.1}},
           {{"emissionRate", 0.1}, {"particleLifespan", 0.2}},
           {{"continuousEmission", 0}, {"emissionPerDistance", 0.1}}}) {
    const Effect effect = dots_effect(changes);
    const Framing framing = frame_effect(effect);
    EXPECT_TRUE(framing.visible) << testing::PrintToString(changes);
    EXPECT_GT(Showcase(effect, 0).at(framing.best_time).quad_count(), 0U) << testing::PrintToString(changes);
  }
}

TEST(Framing, KeepsToWhereRunawayParticlesCanBeSeen) {
  // They end 50,000 pixels below.
  const Framing framing =
      frame_effect(dots_effect({{"particleLifespan", 10}, {"gravityy", -1000}, {"maxParticles", 600}}));
  EXPECT_LT(framing.view.size().y, 1500);
  EXPECT_GT(framing.view.max.y, -100);
}

TEST(Framing, AbsurdNumbersStillGiveAView) {
  for (const char* key : {"speed", "gravityy", "radialAcceleration", "startParticleSize", "sourcePositionVariancex"}) {
    const Vec2 size = frame_effect(dots_effect({{key, 3e38}})).view.size();
    EXPECT_TRUE(size.x > 0 && size.y > 0 && size.x + size.y < 1e9) << key;
  }
}

TEST(Framing, SaysWhenNothingShows) {
  EXPECT_FALSE(frame_effect(dots_effect({{"startColorAlpha", 0}, {"finishColorAlpha", 0}})).visible);
}

}  // namespace
}  // namespace mote::tools
