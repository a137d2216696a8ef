// Ticks, clocks and frame rates.
#include <algorithm>
#include <random>

#include "sim/support/features.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

TEST(FrameRate, EveryFeatureGivesTheSameParticlesAtAnyRate) {
  for (const auto& [name, effect] : features()) {
    Playing expected(effect);
    expected.step(120);
    for (const int fps : kFrameRates) {
      Playing playing(effect);
      playing.step(2 * fps, fps);
      EXPECT_TRUE(are_same(playing.particles(), expected.particles())) << name << " at " << fps;
      EXPECT_TRUE(picture_of(playing.world) == picture_of(expected.world)) << name << " at " << fps;
    }
  }
}

TEST(FrameRate, EveryFeatureGivesTheSameParticlesUnderJitteredSteps) {
  std::mt19937 random(1);
  for (const auto& [name, effect] : features()) {
    Playing playing(effect);
    for (int left = 2048; left > 0;) {
      const int step = std::min(left, static_cast<int>(random() % 70));
      playing.world.update(static_cast<float>(step) / 1024);
      left -= step;
    }
    EXPECT_TRUE(are_same(playing.particles(), Playing(effect).step(120).particles())) << name;
  }
}

TEST(FrameRate, RatesAgreeBetweenTicksToo) {
  for (const auto& [name, effect] : features()) {
    // Both end at 91.25 ticks.
    EXPECT_TRUE(are_same(Playing(effect).step(219, 144).particles(), Playing(effect).step(365, 240).particles(), 0.05f))
        << name;
  }
}

TEST(FrameRate, NoFrameRepeatsTheLastAt144) {
  for (const auto& [name, effect] : features()) {
    Playing playing(effect);
    Picture last = picture_of(playing.step(72, 144).world);
    for (int frame = 0; frame < 12; ++frame) {
      Picture next = picture_of(playing.step(1, 144).world);
      EXPECT_FALSE(next == last) << name;
      last = std::move(next);
    }
  }
}

TEST(FrameRate, BetweenTicksEverythingIsDrawnAtTheClockWithoutLag) {
  EmitterDef emitter = shot({120, -60}, 1);
  emitter.finish_size.mean = 110;
  emitter.finish_rotation.mean = 90;
  emitter.finish_color.mean = {0, 1, 1, 0};
  Playing playing(emitter);
  for (int frame = 1; frame < 140; ++frame) {
    const float t = static_cast<float>(frame) / 144;
    const Particle particle = playing.step(1, 144).first();
    ASSERT_TRUE(is_near(particle.position, Vec2{120, -60} * t)) << frame;
    ASSERT_NEAR(particle.life, 1 - t, 1e-4);
    ASSERT_NEAR(particle.size, 10 + 100 * t, 0.01);
    ASSERT_NEAR(particle.rotation, 90 * t, 0.02);
    ASSERT_TRUE(is_near(particle.color, {1 - t, 1, 1, 1 - t}));
    ASSERT_TRUE(is_near(playing.run().quads[0].center, particle.position));
  }
}

TEST(FrameRate, BetweenTicksAFallingParticleIsBetweenItsPlacesAtBoth) {
  EmitterDef emitter = shot({100, 200});
  emitter.flight.gravity = {0, -3000};
  const Vec2 before = Playing(emitter).step(10).first().position;
  const Vec2 after = Playing(emitter).step(11).first().position;
  EXPECT_TRUE(is_near(Playing(emitter).step(41, 240).first().position, before * 0.75f + after * 0.25f, 0.1f));
}

TEST(FrameRate, AnOrbitStaysRoundBetweenTicks) {
  EmitterDef emitter = puff();
  emitter.motion = Motion::radius;
  emitter.orbit = {{100, 0}, {kSameAsStart, 0}, {1440, 0}};
  Playing playing(emitter);
  for (int frame = 1; frame < 40; ++frame) {
    ASSERT_TRUE(is_near(playing.step(1, 144).first().position, turned_clockwise({-100, 0}, -10 * frame), 0.05f));
  }
}

TEST(FrameRate, NothingIsDrawnBeforeItsBirthOrAfterItsDeath) {
  EmitterDef emitter = stream(500, 0.1f);
  emitter.flight.speed.mean = 100;
  Playing playing(emitter);
  for (int frame = 0; frame < 100; ++frame) {
    const std::vector<Particle> particles = playing.step(1, 144).particles();
    ASSERT_FALSE(particles.empty());
    ASSERT_EQ(playing.world.draw_list().quad_count(), particles.size());
    for (const Particle& particle : particles) {
      ASSERT_GT(particle.life, 0);
      ASSERT_GE(particle.position.x, -0.01f);
      ASSERT_LE(particle.position.x, 10.01f);
    }
  }
}

TEST(Clock, ASixtiethOfASecondIsOneTickForEver) {
  Playing playing(stream(60, 0.04f));
  playing.step(100'000);
  EXPECT_EQ(playing.last().id, 99'999U);
  EXPECT_NEAR(playing.world.time(playing.effect), 100'000 / 60.0, 1e-9);
}

TEST(Clock, WithinAThousandthOfATickCountsAsOnIt) {
  for (const float ticks : {0.9995f, 1.0005f}) {
    Playing playing(fountain());
    playing.step(29).world.update(ticks * kTick);
    EXPECT_TRUE(are_same(playing.particles(), Playing(fountain()).step(30).particles())) << ticks;
  }
}

TEST(Clock, StepsSmallerThanThatStillAddUp) {
  Playing playing(shot({60, 0}), {.time_scale = 0.0005f});
  EXPECT_TRUE(is_near(playing.step(5000).first().position, {2.5f, 0}));
}

TEST(Clock, EachEffectHasItsOwnFromWhenItIsPlayed) {
  Playing playing(fountain());
  playing.world.update(0.0071f);
  const EffectHandle late = playing.world.play(compiled(fountain()), {.seed = 4});
  EXPECT_TRUE(are_same(playing.step(40).world.particles(late), Playing(fountain(), {.seed = 4}).step(40).particles()));
}

TEST(Clock, AnUpdateCatchesUpAQuarterOfASecondAndDropsTheRest) {
  Playing playing(fountain());
  playing.world.update(3600);
  EXPECT_TRUE(are_same(playing.step().particles(), Playing(fountain()).step(16).particles()));
}

TEST(Clock, TheCatchUpIsASetting) {
  Playing playing(fountain(), {}, {.max_catch_up = 1});
  playing.world.update(3600);
  EXPECT_TRUE(are_same(playing.particles(), Playing(fountain()).step(60).particles()));
}

TEST(Clock, AStepThatIsZeroNegativeOrNotFiniteDoesNothing) {
  Playing playing(fountain());
  const std::vector<Particle> before = playing.step(50, 144).particles();
  for (const float step : {0.0f, -1.0f, kNan, kInfinity, -kInfinity}) {
    playing.world.update(step);
    EXPECT_TRUE(are_same(playing.particles(), before)) << step;
  }
}

TEST(Clock, TimeScaleIsAnotherFrameRate) {
  const std::vector<Particle> expected = Playing(fountain()).step(60).particles();
  EXPECT_TRUE(are_same(Playing(fountain(), {.time_scale = 0.25f}).step(240).particles(), expected));

  Playing playing(fountain());
  playing.step(20).world.set_time_scale(playing.effect, 0);
  playing.step(20).world.set_time_scale(playing.effect, 4);
  EXPECT_TRUE(are_same(playing.step(10).particles(), expected));
  EXPECT_DOUBLE_EQ(playing.world.time(playing.effect), 1);
}

TEST(Clock, PrewarmEqualsHavingPlayed) {
  for (const auto& [name, effect] : features()) {
    Playing warm(effect, {.prewarm = 1.5f});
    Playing played(effect);
    EXPECT_TRUE(are_same(warm.particles(), played.step(90).particles())) << name;
    EXPECT_TRUE(are_same(warm.step(10).particles(), played.step(10).particles())) << name;
  }
}

TEST(Clock, SeekingEitherWayEqualsHavingPlayed) {
  for (const auto& [name, effect] : features()) {
    if (effect.definition().emitters[0].emission.prewarm > 0) continue;
    const PlayOptions options{.position = Vec2{30, 40}, .rotation = 20};
    Playing playing(effect, options);
    playing.step(7, 144);
    for (const int ticks : {300, 45, 90}) {
      playing.world.seek(playing.effect, static_cast<float>(ticks) / 60);
      EXPECT_TRUE(are_same(playing.particles(), Playing(effect, options).step(ticks).particles())) << name;
      EXPECT_NEAR(playing.world.time(playing.effect), ticks / 60.0, 1e-6);
    }
  }
}

TEST(Clock, SeekingReachesAnHourAtMost) {
  Playing playing(stream(1, 2.5f));
  playing.world.seek(playing.effect, 1e30f);
  EXPECT_DOUBLE_EQ(playing.world.time(playing.effect), 3600);
}

}  // namespace
}  // namespace mote::test
