// When particles are born, and how many.
#include <algorithm>
#include <cmath>
#include <random>

#include "sim/support/features.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

/// cocos2d-x's count of particles, in its own 32-bit arithmetic, for a life without variance.
struct CocosCounter {
  int update() {
    if (active) {
      const float interval = 1 / (static_cast<float>(pool) / life);
      const auto room = static_cast<float>(pool - std::ssize(lives));
      if (room > 0) counter += kTick;
      const float births = std::trunc(std::min(room, counter / interval));
      lives.insert(lives.end(), static_cast<std::size_t>(births), life);
      const volatile float spent = births * interval;  // Rounded by itself, never fused with the subtraction.
      counter -= spent;
      elapsed += kTick;
      active = duration == kForever || elapsed <= duration;
    }
    for (float& left : lives) left -= kTick;
    std::erase_if(lives, [](float left) { return left <= 0; });
    return static_cast<int>(lives.size());
  }

  int pool;
  float life;
  float duration;
  bool active = true;
  float counter = 0;
  float elapsed = 0;
  std::vector<float> lives{};
};

/// The tick, from 1, in which each particle first shows.
std::vector<int> birth_ticks(const EmitterDef& emitter, int ticks) {
  Playing playing(emitter);
  std::vector<int> born;
  for (int tick = 1; tick <= ticks; ++tick) {
    if (playing.step().count() > 0) born.resize(playing.last().id + 1, tick);
  }
  return born;
}

TEST(Emission, CountsFollowCocosRoundingForRoundNumbers) {
  std::mt19937 random(2);
  const auto pick = [&](std::initializer_list<float> values) { return values.begin()[random() % values.size()]; };
  for (int trial = 0; trial < 120; ++trial) {
    CocosCounter cocos{.pool = static_cast<int>(pick({1, 7, 30, 60, 100, 150})),
                       .life = pick({0.01f, 0.05f, 0.1f, 0.2f, 0.25f, 0.5f, 0.75f, 1, 1.5f, 2}),
                       .duration = pick({kForever, kForever, -2, 0, 0.05f, 0.1f, 0.5f, 1})};
    EmitterDef emitter = stream(0, cocos.life);
    emitter.max_particles = cocos.pool;
    emitter.emission.duration = cocos.duration;
    emitter.emission.smooth = trial % 2 == 0;
    Playing playing(emitter);
    for (int tick = 1; tick <= 150; ++tick) {
      ASSERT_EQ(playing.step().count(), cocos.update())
          << "pool " << cocos.pool << ", life " << cocos.life << ", duration " << cocos.duration << ", tick " << tick;
    }
  }
}

TEST(Emission, NothingIsBornAtTimeZero) { EXPECT_EQ(Playing(fountain()).count(), 0); }

TEST(Emission, ARateReplacesPoolOverLife) { EXPECT_NEAR(Playing(stream(45, 5)).step(120).count(), 90, 1); }

TEST(Emission, LifespanZeroRefillsThePoolEachTick) {
  EmitterDef emitter = stream(0, 0);
  emitter.life.variance = 10;
  Playing playing(emitter);
  EXPECT_NEAR(playing.step().count(), 1000, 100);
  EXPECT_NEAR(playing.step().count(), 1500, 100);
  EXPECT_NEAR(playing.step(10).count(), 2000, 20);
}

TEST(Emission, AnEffectThatCannotEmitStillEnds) {
  for (const auto& [pool, life] : {std::pair{0, 1.0f}, std::pair{0, 0.0f}, std::pair{50, -1.0f}, std::pair{50, 0.0f}}) {
    EmitterDef emitter = stream(0, life);
    emitter.max_particles = pool;
    emitter.emission.duration = 0.5f;
    Playing playing(emitter);
    EXPECT_EQ(playing.step(20).world.particle_count(), 0U);
    EXPECT_FALSE(playing.step(20).world.contains(playing.effect)) << pool << " for " << life;
  }
}

TEST(Emission, ASparseEndlessEffectOutlivesItsEmptyPool) {
  Playing playing(stream(1, 0.1f));
  EXPECT_EQ(playing.step(90).count(), 0);
  EXPECT_TRUE(playing.world.is_playing(playing.effect));
  EXPECT_EQ(playing.step(33).count(), 1);
}

TEST(Emission, EveryFeatureDrawsOldestFirstAndLosesNoLiveParticle) {
  for (const auto& [name, effect] : features()) {
    const EmitterDef& emitter = effect.definition().emitters[0];
    const bool kills = !emitter.colliders.empty() && emitter.colliders[0].response == Response::kill;
    Playing playing(effect);
    std::vector<Particle> before;
    for (int tick = 0; tick < 70; ++tick) {
      std::vector<Particle> now = playing.step().particles_of(0);
      if (!emitter.sprite.newest_on_top) std::ranges::reverse(now);
      ASSERT_LE(std::ssize(now), emitter.max_particles) << name;
      ASSERT_TRUE(std::ranges::is_sorted(now, {}, &Particle::id)) << name;
      // Smooth emission shows a particle up to a tick younger than it is.
      std::erase_if(before, [&](const Particle& p) { return p.life < 2.01f * kTick || kills; });
      ASSERT_TRUE(std::ranges::includes(now, before, {}, &Particle::id, &Particle::id)) << name;
      before = std::move(now);
    }
  }
}

TEST(Emission, AMillionParticlesInOneEmitterAreAllDrawn) {
  EXPECT_EQ(Playing(puff(1'000'000)).step().world.draw_list().quad_count(), 1'000'000U);
}

TEST(Emission, ADelayShiftsTheWholeEffect) {
  EmitterDef emitter = fountain();
  emitter.emission.duration = 0.5f;
  const std::vector<Particle> expected = Playing(emitter).step(40).particles();
  emitter.emission.delay = 1;
  Playing playing(emitter);
  EXPECT_EQ(playing.step(60).count(), 0);
  EXPECT_TRUE(playing.world.is_playing(playing.effect));
  EXPECT_TRUE(are_same(playing.step(40).particles(), expected));
}

TEST(Emission, TimedBurstsComeInTheTickThatCoversThem) {
  EmitterDef emitter = stream();
  emitter.emission.continuous = false;
  emitter.emission.bursts = {{.time = 0.51f, .count = 1, .repeats = 2, .interval = 0.1f}, {.time = 0, .count = 2}};
  EXPECT_EQ(birth_ticks(emitter, 200), (std::vector{1, 1, 31, 37, 43}));
}

TEST(Emission, ABurstAfterTheDurationStillComes) {
  EmitterDef emitter = puff(1, 0.1f);
  emitter.emission.bursts[0].time = 0.51f;
  EXPECT_EQ(birth_ticks(emitter, 60), std::vector{31});
}

TEST(Emission, RepeatsFasterThanTheTickAreAllEmitted) {
  EmitterDef emitter = stream(60, 10);
  emitter.emission.continuous = false;
  emitter.emission.bursts = {{.count = 3, .repeats = 99, .interval = 0.002f}};
  EXPECT_EQ(Playing(emitter).step(30).count(), 300);
}

TEST(Emission, ABurstIsCutToThePool) {
  EmitterDef emitter = puff(50);
  emitter.max_particles = 20;
  EXPECT_EQ(Playing(emitter).step().count(), 20);
}

TEST(Emission, ALoopRepeatsEachDurationAndItsDelay) {
  EmitterDef emitter = puff(1, 0.1f);
  emitter.emission.duration = 0.5f;
  emitter.emission.loop = true;
  emitter.emission.loop_delay = 0.25f;
  EXPECT_EQ(birth_ticks(emitter, 200), (std::vector{1, 46, 91, 136, 181}));
}

TEST(Emission, ALoopIsSilentBetweenCycles) {
  EmitterDef emitter = stream(60, 10);
  emitter.emission = {.duration = 0.5f, .rate = 60, .loop = true, .loop_delay = 0.5f};
  Playing playing(emitter);
  const int first_cycle = playing.step(33).count();
  EXPECT_NEAR(first_cycle, 30, 1);
  EXPECT_EQ(playing.step(25).count(), first_cycle);
  EXPECT_EQ(playing.step(60).count(), 2 * first_cycle);
}

TEST(Emission, ARateCurveScalesTheRateOverTheDuration) {
  EmitterDef emitter = stream(400, 10);
  emitter.emission.duration = 2;
  emitter.emission.rate_curve = {{0, 0}, {0.25f, 0}, {0.75f, 2}};
  Playing playing(emitter);
  EXPECT_EQ(playing.step(29).count(), 0);
  EXPECT_NEAR(playing.step(31).count(), 100, 5);
  EXPECT_NEAR(playing.step(30).count(), 400, 10);
  EXPECT_NEAR(playing.step(60).count(), 800, 20);
}

TEST(Emission, AFilesPrewarmEqualsHavingPlayed) {
  EmitterDef emitter = fountain();
  emitter.emission.prewarm = 2;
  EXPECT_TRUE(are_same(Playing(emitter).particles(), Playing(fountain()).step(120).particles()));
}

TEST(Emission, ADisabledEmitterEmitsNothing) {
  EmitterDef emitter = fountain();
  emitter.enabled = false;
  EXPECT_EQ(Playing(emitter).step(30).count(), 0);
}

TEST(SmoothEmission, NeverChangesACount) {
  for (const auto& [name, effect] : features()) {
    EffectDef other = effect.definition();
    for (EmitterDef& emitter : other.emitters) emitter.emission.smooth = !emitter.emission.smooth;
    Playing as_defined(effect);
    Playing toggled(other);
    for (int tick = 0; tick < 90; ++tick) {
      ASSERT_EQ(toggled.step().world.particle_count(), as_defined.step().world.particle_count()) << name;
      ASSERT_EQ(toggled.world.draw_list().quad_count(), as_defined.world.draw_list().quad_count()) << name;
    }
  }
}

TEST(SmoothEmission, AParticleIsAsOldAsTheTimeSinceTheCounterCrossedItsInterval) {
  for (const float rate : {7.0f, 47.0f, 433.0f}) {
    EmitterDef emitter = stream(rate, 2);
    emitter.flight.speed.mean = 600;
    const std::vector<Particle> particles = Playing(emitter).step(71, 144).particles();
    ASSERT_EQ(std::ssize(particles), static_cast<int>(rate * 71 / 144));
    for (const Particle& particle : particles) {
      const float age = 71 / 144.0f - static_cast<float>(particle.id + 1) / rate;
      ASSERT_NEAR(particle.life, 2 - age, 2e-4) << rate;
      ASSERT_NEAR(particle.position.x, 600 * age, 0.1) << rate;
    }
  }
}

TEST(SmoothEmission, BirthsThatThePoolLimitsAreEvenOverTheTick) {
  EmitterDef emitter = stream(1e6f);
  emitter.max_particles = 10;
  emitter.flight.speed.mean = 600;
  const std::vector<Particle> particles = Playing(emitter).step(2).particles();
  ASSERT_EQ(particles.size(), 10U);
  for (std::size_t i = 1; i < 10; ++i) EXPECT_NEAR(particles[i - 1].position.x - particles[i].position.x, 1, 0.05);
}

TEST(SmoothEmission, TurnedOffATicksBirthsAreOneClump) {
  EmitterDef emitter = stream(620);
  emitter.flight.speed.mean = 600;
  emitter.emission.smooth = false;
  Playing playing(emitter);
  ASSERT_EQ(playing.step().count(), 10);
  for (const Particle& particle : playing.particles()) EXPECT_TRUE(is_near(particle.position, {10, 0}));
}

TEST(SmoothEmission, BurstsAreNotSpread) {
  EmitterDef emitter = puff(10);
  emitter.flight.speed.mean = 600;
  Playing playing(emitter);
  ASSERT_EQ(playing.step().count(), 10);
  for (const Particle& particle : playing.particles()) EXPECT_TRUE(is_near(particle.position, {10, 0}));
}

}  // namespace
}  // namespace mote::test
