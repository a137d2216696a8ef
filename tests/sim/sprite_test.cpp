// Flipbooks, aligned and stretched sprites, and their order.
#include <algorithm>

#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

std::vector<std::uint16_t> frames_of(Playing& playing) { return picture_of(playing.world).frames; }

TEST(Flipbook, PlaysOnceOverLife) {
  for (const auto& [frames, used] : {std::pair{0, 8}, std::pair{5, 5}, std::pair{99, 8}}) {
    EmitterDef emitter = puff(1, 1.005f);
    emitter.sprite.flipbook = {.columns = 4, .rows = 2, .frames = frames};
    Playing playing(emitter);
    for (int frame = 1; frame <= 100; ++frame) {
      ASSERT_EQ(frames_of(playing.step(1, 100)).at(0), static_cast<int>(frame * used / 100.5)) << frame;
    }
    EXPECT_EQ(playing.run().material->columns, 4);
  }
}

TEST(Flipbook, LoopsAtARate) {
  EmitterDef emitter = puff();
  emitter.sprite.flipbook = {.columns = 3, .mode = FlipbookMode::rate, .rate = 7};
  Playing playing(emitter);
  for (int frame = 1; frame < 101; ++frame)
    ASSERT_EQ(frames_of(playing.step(1, 101)).at(0), frame * 7 / 101 % 3) << frame;
}

TEST(Flipbook, ARandomFrameIsHeldAndARandomStartRunsOn) {
  for (const auto& [mode, advance] : {std::pair{FlipbookMode::random, 0}, std::pair{FlipbookMode::rate, 3}}) {
    EmitterDef emitter = puff(2000);
    emitter.sprite.flipbook = {.columns = 5, .mode = mode, .rate = 3, .random_start = true};
    Playing playing(emitter);
    const std::vector<std::uint16_t> first = frames_of(playing.step());
    const std::vector<std::uint16_t> later = frames_of(playing.step(60));
    for (int frame = 0; frame < 5; ++frame) EXPECT_NEAR(static_cast<double>(std::ranges::count(first, frame)), 400, 80);
    for (std::size_t index = 0; index < first.size(); ++index) ASSERT_EQ(later[index], (first[index] + advance) % 5);
  }
}

TEST(Sprites, TheAspectRatioWidensTheQuad) {
  EmitterDef emitter = puff();
  emitter.sprite.aspect = 3;
  EXPECT_TRUE(is_near(corners(Playing(emitter).step().run(), 0)[2], {15, 5}));
}

/// From the middle of the picture to the middle of its right side.
Vec2 nose_of(Playing& playing) {
  const std::array<Vec2, 4> quad = corners(playing.run(), 0);
  return (quad[1] - quad[0]) * 0.5f;
}

TEST(Sprites, AnAlignedOnePointsWhereItIsGoingAllAlong) {
  EmitterDef flying = shot({100, 200});
  flying.flight.gravity = {-150, -400};
  EmitterDef orbiting = puff();
  orbiting.motion = Motion::radius;
  orbiting.orbit = {{100, 0}, {0, 0}, {60, 0}};
  for (EmitterDef emitter : {flying, orbiting}) {
    emitter.sprite.align_to_velocity = true;
    Playing playing(emitter, {.rotation = 25});
    for (int tick = 0; tick < 90; ++tick) {
      const Vec2 from = playing.step().first().position;
      const Vec2 travel = playing.step().first().position - from;
      ASSERT_TRUE(is_near(nose_of(playing), travel * (5 / length(travel)), 0.1f)) << tick;
    }
  }
}

TEST(Sprites, AnAlignedOneAtRestKeepsItsSize) {
  EmitterDef emitter = puff();
  emitter.sprite = {.align_to_velocity = true, .stretch = 1};
  Playing playing(emitter);
  EXPECT_NEAR(length(nose_of(playing.step())), 5, 0.01);
}

TEST(Sprites, StretchAddsTheDistanceTravelledToTheLengthAlone) {
  EmitterDef emitter = shot({0, -300});
  emitter.sprite = {.aspect = 2, .align_to_velocity = true, .stretch = 0.1f};
  Playing playing(emitter);
  EXPECT_TRUE(is_near(nose_of(playing.step(30)), {0, -25}, 0.05f));
  const std::array<Vec2, 4> quad = corners(playing.run(), 0);
  EXPECT_TRUE(is_near(quad[2] - quad[1], {10, 0}));
}

TEST(Sprites, NewestBeneathReversesTheOrderAndNothingElse) {
  EmitterDef emitter = fountain();
  emitter.sprite.flipbook.columns = 8;
  Playing on_top(emitter);
  emitter.sprite.newest_on_top = false;
  Playing beneath(emitter);
  const std::vector<Particle> particles = on_top.step(200, 144).particles();
  EXPECT_TRUE(are_same(beneath.step(200, 144).particles(), {particles.rbegin(), particles.rend()}));
  const std::vector<std::uint16_t> frames = frames_of(on_top);
  EXPECT_EQ(frames_of(beneath), std::vector(frames.rbegin(), frames.rend()));
}

}  // namespace
}  // namespace mote::test
