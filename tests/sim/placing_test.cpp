// Moving emitters, their parents, and what particles in flight follow.
#include <map>

#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

constexpr PlayOptions kAtOrigin{.position = Vec2{}};

/// Moves the effect right at 3,000 px/s for a third of a second.
void dash(Playing& playing, int fps, bool by_parent = false) {
  playing.world.teleport(playing.effect, {});
  playing.world.set_parent(playing.effect, Transform{});
  for (int frame = 1; frame <= fps / 3; ++frame) {
    const Vec2 place{3000 * static_cast<float>(frame) / static_cast<float>(fps), 0};
    if (by_parent) {
      playing.world.set_parent(playing.effect, Transform{.position = place});
    } else {
      playing.world.move_to(playing.effect, place);
    }
    playing.step(1, fps);
  }
}

/// Particles lie `gap` apart along the x axis, the first of them `gap` from the origin.
testing::AssertionResult lie_evenly(const std::vector<Particle>& particles, float gap) {
  for (const Particle& particle : particles) {
    auto placed = is_near(particle.position, {gap * static_cast<float>(particle.id + 1), 0}, 0.25f);
    if (!placed) return placed << " for particle " << particle.id;
  }
  return testing::AssertionSuccess();
}

TEST(Moving, AFastEmitterLeavesAnEvenTrailAtEveryFrameRate) {
  for (const int fps : kFrameRates) {
    for (const float rate : {40.0f, 310.0f}) {
      for (const bool by_parent : {false, true}) {
        Playing playing(stream(rate));
        dash(playing, fps, by_parent);
        EXPECT_EQ(playing.count(), static_cast<int>(rate / 3));
        EXPECT_TRUE(lie_evenly(playing.particles(), 3000 / rate)) << rate << " a second at " << fps;
      }
    }
  }
}

TEST(Moving, TheTrailIsEvenUnderJitteredStepsAndInSlowMotion) {
  for (const float scale : {1.0f, 0.3f}) {
    Playing playing(stream(310), {.position = Vec2{}, .time_scale = scale});
    float time = 0;
    for (const float step : {0.003f, 0.05f, 0.011f, 0.001f, 0.017f, 0.2f, 0.007f, 0.007f, 0.04f}) {
      time += step;
      playing.world.move_to(playing.effect, {3000 * time, 0});
      playing.world.update(step);
    }
    EXPECT_EQ(playing.count(), static_cast<int>(310 * time * scale));
    EXPECT_TRUE(lie_evenly(playing.particles(), 3000 / (310 * scale))) << scale;
  }
}

TEST(Moving, ARelativeTrailIsEvenToo) {
  for (const int fps : kFrameRates) {
    Playing playing(stream(310), {.position_type = PositionType::relative});
    dash(playing, fps);
    EXPECT_EQ(playing.count(), 103);
    EXPECT_TRUE(lie_evenly(playing.particles(), 3000 / 310.0f)) << fps;
  }
}

TEST(Moving, ABirthTakesItsOriginFromTheUpdateThatReachesIt) {
  Playing playing(stream(620));  // Five births in each half of the first tick.
  playing.step(1, 120).world.move_to(playing.effect, {0, 100});
  const std::vector<Particle> particles = playing.step(1, 120).particles();
  ASSERT_EQ(particles.size(), 10U);
  EXPECT_TRUE(is_near(particles[4].position, {0, 0}));
  EXPECT_TRUE(is_near(particles[7].position, {0, 100 * (8 * 120 / 620.0f - 1)}, 0.5f));
}

TEST(Moving, TeleportingLeavesNoTrail) {
  for (const int fps : kFrameRates) {
    EmitterDef emitter = stream(600);
    emitter.emission.per_distance = 1;
    emitter.flight.inherit_velocity = 1;
    Playing playing(emitter);
    const auto before = static_cast<std::uint32_t>(playing.step(7, fps).count());
    playing.world.teleport(playing.effect, {500, 0});
    for (const Particle& particle : playing.step(5, fps).particles()) {
      ASSERT_TRUE(is_near(particle.position, {particle.id < before ? 0.0f : 500.0f, 0})) << fps;
    }
    EXPECT_NEAR(playing.count(), 600.0 * 12 / fps, 1);
  }
}

TEST(Moving, APlaceFirstGivenAfterPlayIsJumpedTo) {
  Playing playing(stream(600));
  playing.world.move_to(playing.effect, {500, 0});
  playing.world.set_parent(playing.effect, Transform{.position = {0, 300}});
  EXPECT_TRUE(is_near(playing.step().first().position, {500, 300}));
}

TEST(Moving, NeverDragsAFreeParticleAlong) {
  EmitterDef emitter = stream(0, 0);  // Half of all births are dead, and often one particle alone is alive.
  emitter.max_particles = 2;
  emitter.life.variance = 1;
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    Playing playing(emitter, {.seed = seed});
    std::map<std::uint32_t, Vec2> places;
    for (int frame = 0; frame < 40; ++frame) {
      if (frame > 6) playing.world.move_to(playing.effect, {10 * static_cast<float>(frame), 0});
      for (const Particle& particle : playing.step(1, 144).particles()) {
        ASSERT_TRUE(is_near(particle.position, places.emplace(particle.id, particle.position).first->second)) << seed;
      }
    }
  }
}

TEST(Moving, MovingWhilePausedLeavesNoTrailOnResuming) {
  Playing playing(stream(600), kAtOrigin);
  playing.world.set_paused(playing.effect, true);
  playing.world.move_to(playing.effect, {500, 0});
  playing.step().world.set_paused(playing.effect, false);
  EXPECT_TRUE(is_near(playing.step().first().position, {500, 0}));
}

TEST(Moving, EmissionByDistanceIsEvenAtEveryFrameRate) {
  for (const int fps : kFrameRates) {
    EmitterDef emitter = stream();
    emitter.emission.continuous = false;
    emitter.emission.per_distance = 1 / 7.0f;
    Playing playing(emitter);
    EXPECT_EQ(playing.step(10, fps).count(), 0);
    dash(playing, fps);
    EXPECT_EQ(playing.count(), 142) << fps;
    EXPECT_TRUE(lie_evenly(playing.particles(), 7)) << fps;
  }
}

TEST(Moving, ParticlesInheritAShareOfTheEmittersVelocity) {
  for (const int fps : kFrameRates) {
    EmitterDef emitter = stream(100);
    emitter.flight.inherit_velocity = 0.25f;
    Playing playing(emitter, {.rotation = 70, .scale = {2, 2}});
    dash(playing, fps);
    ASSERT_GT(playing.count(), 30);
    for (const Particle& particle : playing.particles()) ASSERT_TRUE(is_near(particle.velocity, {750, 0}, 1)) << fps;
  }
}

TEST(Moving, ABurstFromTheGameInheritsItToo) {
  EmitterDef emitter = stream();
  emitter.emission.continuous = false;
  emitter.flight.inherit_velocity = 0.25f;
  Playing playing(emitter);
  dash(playing, 60);
  playing.world.burst(playing.effect, 1);
  EXPECT_TRUE(is_near(playing.first().velocity, {750, 0}, 1));
}

TEST(Placing, TheFilesSourcePositionServesUntilTheGameGivesOne) {
  EmitterDef emitter = puff();
  emitter.source_position.mean = {160, 240};
  EXPECT_TRUE(is_near(Playing(emitter).step().first().position, {160, 240}));
  EXPECT_TRUE(is_near(Playing(emitter, {.position = Vec2{3, 4}}).step().first().position, {3, 4}));
}

TEST(Placing, ScaleComesBeforeRotationAndTheParentLast) {
  for (const PositionType type : {PositionType::free, PositionType::relative, PositionType::grouped}) {
    Playing playing(shot({60, 30}), {.position = Vec2{10, 0},
                                     .rotation = 90,
                                     .scale = {2, 1},
                                     .parent = {{1000, 500}, 180, {1, 3}},
                                     .position_type = type});
    // (60, 30) is scaled to (120, 30), turned to (30, -120), moved to (40, -120), then (40, -360) and (-40, 360).
    EXPECT_TRUE(is_near(playing.step(60).first().position, {960, 860}));
    EXPECT_TRUE(is_near(playing.first().velocity, {-30, 360}));
    EXPECT_FLOAT_EQ(playing.first().size, 10);
    EXPECT_TRUE(is_near(corners(playing.run(), 0)[2], {955, 890}));
  }
}

TEST(Placing, AParentMayBeAMatrixWithShear) {
  Playing playing(shot({0, 60}), {.position_type = PositionType::grouped});
  playing.world.set_parent(playing.effect, Affine{{{1, 0}, {0.5f, 1}}, {100, 0}});
  EXPECT_TRUE(is_near(playing.step(60).first().position, {130, 60}));
}

/// A particle that was at (60, 0), just after the emitter moved up and turned, and the parent moved and doubled.
std::array<Vec2, 2> centre_and_corner_after_a_swing(PositionType type) {
  Playing playing(shot({60, 0}), {.position_type = type});
  playing.step(59).world.set_transform(playing.effect, {.position = {0, 7}, .rotation = 90});
  playing.world.set_parent(playing.effect, Transform{.position = {1000, 0}, .scale = {2, 2}});
  const Vec2 centre = playing.step().first().position;
  return {centre, corners(playing.run(), 0)[2] - centre};
}

TEST(PositionTypes, FreeParticlesStayAsTheyWereBorn) {
  const auto [centre, corner] = centre_and_corner_after_a_swing(PositionType::free);
  EXPECT_TRUE(is_near(centre, {60, 0}));
  EXPECT_TRUE(is_near(corner, {5, 5}));
}

TEST(PositionTypes, RelativeParticlesFollowTheParentAlone) {
  const auto [centre, corner] = centre_and_corner_after_a_swing(PositionType::relative);
  EXPECT_TRUE(is_near(centre, {1120, 0}));
  EXPECT_TRUE(is_near(corner, {10, 10}));
}

TEST(PositionTypes, GroupedParticlesFollowEverything) {
  const auto [centre, corner] = centre_and_corner_after_a_swing(PositionType::grouped);
  EXPECT_TRUE(is_near(centre, {1000, -106}));
  EXPECT_TRUE(is_near(corner, {10, -10}));
}

TEST(PositionTypes, MovingTheEmitterDoesNotMoveTheCentreOfRadialAcceleration) {
  EmitterDef emitter = shot({60, 20});
  emitter.flight.radial_acceleration.mean = -90;
  emitter.flight.tangential_acceleration.mean = 40;
  Playing moved(emitter);
  moved.step(5).world.move_to(moved.effect, {300, -200});
  EXPECT_TRUE(are_same(moved.step(55).particles(), Playing(emitter).step(60).particles(), 0.01f));
}

TEST(PositionTypes, ASweepingEmitterSpraysAnEvenFan) {
  EmitterDef emitter = stream(620);
  emitter.flight.speed.mean = 100;
  Playing playing(emitter, kAtOrigin);
  playing.world.set_transform(playing.effect, {.rotation = 10});
  const std::vector<Particle> particles = playing.step().particles();
  ASSERT_EQ(particles.size(), 10U);
  for (const Particle& particle : particles) {
    EXPECT_TRUE(is_near(particle.velocity, turned_clockwise({100, 0}, 10 * (particle.id + 1) * 60 / 620.0), 1));
  }
}

}  // namespace
}  // namespace mote::test
