#include "common/framing.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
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

/// A heap of still particles 200 pixels wide, whose picture is white where `inside` says, from -100 to 100 with y up.
EffectDef pictured(const std::function<bool(Vec2)>& inside, double alpha) {
  std::vector<std::uint8_t> rgba;
  for (int y = 99; y > -100; y -= 2) {
    for (int x = -99; x < 100; x += 2) {
      const std::uint8_t opacity = inside({static_cast<float>(x), static_cast<float>(y)}) ? 255 : 0;
      rgba.insert(rgba.end(), {255, 255, 255, opacity});
    }
  }
  EffectDef effect =
      dots_effect({{"startParticleSize", 200}, {"startColorAlpha", alpha}, {"finishColorAlpha", alpha}}).definition();
  effect.emitters[0].sprite.texture = Texture::from_pixels(100, 100, rgba, Alpha::straight).value();
  return effect;
}

/// The view must hold the box, with a margin of no more than a tenth.
void expect_view_around(const EffectDef& effect, const Rect& box) {
  const Rect view = frame_effect(Effect::create(effect).value()).view;
  const Vec2 slack = box.size() * 0.05f;
  EXPECT_NEAR(view.min.x, box.min.x - slack.x, slack.x);
  EXPECT_NEAR(view.min.y, box.min.y - slack.y, slack.y);
  EXPECT_NEAR(view.max.x, box.max.x + slack.x, slack.x);
  EXPECT_NEAR(view.max.y, box.max.y + slack.y, slack.y);
}

TEST(Framing, FitsAPictureOfAnyShapeHoweverFaint) {
  for (const double alpha : {0.01, 0.15, 1.0}) {
    SCOPED_TRACE(alpha);
    const auto ring = [](Vec2 at) { return std::abs(std::hypot(at.x, at.y) - 96) < 4; };
    expect_view_around(pictured(ring, alpha), {{-100, -100}, {100, 100}});
    const auto bar = [](Vec2 at) { return std::abs(at.y) < 20; };
    expect_view_around(pictured(bar, alpha), {{-100, -20}, {100, 20}});
    const auto corner = [](Vec2 at) { return at.x > 60 && at.y > 40; };
    expect_view_around(pictured(corner, alpha), {{60, 40}, {100, 100}});
  }
}

TEST(Framing, FollowsAPicturesTurnAspectAndRegion) {
  const auto turned = [](EffectDef effect, float degrees) {
    effect.emitters[0].start_rotation = effect.emitters[0].finish_rotation = {degrees, 0};
    return effect;
  };
  expect_view_around(turned(pictured([](Vec2) { return true; }, 1), 45), {{-141, -141}, {141, 141}});
  EffectDef corner = pictured([](Vec2 at) { return at.x > 60 && at.y > 40; }, 1);
  expect_view_around(turned(corner, 90), {{40, -100}, {100, -60}});

  Sprite& sprite = corner.emitters[0].sprite;
  sprite.aspect = 2;
  sprite.region_origin = {50, 0};
  expect_view_around(corner, {{40, 40}, {200, 100}});
  sprite.region_origin = {};
  sprite.flipbook = {.columns = 2};  // Its first frame is blank.
  expect_view_around(corner, {{40, 40}, {200, 100}});
  sprite.flipbook.frames = 1;
  EXPECT_FALSE(frame_effect(Effect::create(corner).value()).visible);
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
