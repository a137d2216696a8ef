// Where particles lie in memory must never show.
#include <algorithm>

#include "sim/support/features.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

constexpr int kRoomy = 20'000;  ///< More than are ever born here, so that no particle is moved.

/// About `living` short-lived particles at a time, in pools of `capacity`.
EffectDef churning(EffectDef definition, int living, int capacity) {
  for (EmitterDef& emitter : definition.emitters) {
    emitter.max_particles = capacity;
    emitter.life = {0.1f, 0.06f};
    emitter.emission = {.duration = kForever, .rate = static_cast<float>(living) * 10};
    emitter.sub_emitters.clear();
  }
  return definition;
}

void expect_same_sight(Playing& actual, Playing& expected) {
  EXPECT_TRUE(are_same(actual.particles(), expected.particles()));
  EXPECT_TRUE(picture_of(actual.world) == picture_of(expected.world));
}

TEST(Pool, EveryFeaturePlaysInATightOneAsInARoomyOne) {
  for (const auto& [name, effect] : features()) {
    for (const auto& [living, capacity] : {std::pair{9, 16}, {70, 100}, {800, 1100}}) {
      SCOPED_TRACE(name + ", " + std::to_string(capacity));
      Playing tight(churning(effect.definition(), living, capacity));
      Playing roomy(churning(effect.definition(), living, kRoomy));
      expect_same_sight(tight.step(37, 50), roomy.step(37, 50));
    }
  }
}

TEST(Pool, GainsStreamsAndRoomWhereverItsParticlesHaveCrept) {
  EmitterDef plain = stream();
  plain.flight.speed = {100, 50};
  for (int frames = 8; frames < 24; ++frames) {
    SCOPED_TRACE(frames);
    Playing tight(churning({{plain}}, 800, 1100));
    Playing roomy(churning({{plain}}, 800, kRoomy));
    for (Playing* playing : {&tight, &roomy}) {
      playing->step(frames).world.set_transform(playing->effect, {{30, 40}, 25});
      ASSERT_TRUE(playing->step().world.set(playing->effect, "startParticleSizeVariance", 4.0));
      playing->step(2);
    }
    expect_same_sight(tight, roomy);
    ASSERT_TRUE(tight.world.set(tight.effect, "maxParticles", 1500.0));
    expect_same_sight(tight.step(2), roomy.step(2));
  }
}

TEST(Pool, GainsAndLosesTrailsWhereverItsParticlesHaveCrept) {
  for (int frames = 8; frames < 24; ++frames) {
    Playing tight(churning({{fountain()}}, 800, 1100));
    Playing roomy(churning({{fountain()}}, 800, kRoomy));
    for (const double length : {0.05, 0.2, 0.0}) {
      SCOPED_TRACE(testing::Message() << frames << ", " << length);
      for (Playing* playing : {&tight, &roomy}) {
        ASSERT_TRUE(playing->step(frames).world.set(playing->effect, "trailLength", length));
      }
      expect_same_sight(tight.step(2), roomy.step(2));
    }
  }
}

TEST(Pool, ShrunkBelowItsLivingItKeepsThemAll) {
  for (const double capacity : {1.0, 1023.0, 1024.0}) {
    SCOPED_TRACE(capacity);
    Playing shrunk(churning({{fountain()}}, 1800, 2000));
    Playing stopped(churning({{fountain()}}, 1800, 2000));
    for (Playing* playing : {&shrunk, &stopped}) playing->step(17).world.stop(playing->effect);
    ASSERT_GT(shrunk.count(), 1024);
    ASSERT_TRUE(shrunk.world.set(shrunk.effect, "maxParticles", capacity));
    expect_same_sight(shrunk, stopped);
    expect_same_sight(shrunk.step(3), stopped.step(3));
  }
}

TEST(Pool, AFrameTooLargeForTheCacheIsDrawnLikeAnyOther) {
  EmitterDef emitter = fountain();
  emitter.flight.radial_acceleration = {-90, 30};
  const EffectDef definition = churning({{emitter}}, 1500, 2000);
  Playing alone(definition, {.seed = 1});
  Playing crowded(definition, {.seed = 1});
  crowded.world.play(compiled(puff(450'000)));
  const mote::Run expected = alone.step(11, 50).run();
  const mote::Run actual = crowded.step(11, 50).run();
  ASSERT_GT(crowded.world.particle_count(), 450'000U);
  EXPECT_TRUE(std::ranges::equal(std::as_bytes(actual.quads), std::as_bytes(expected.quads)));
}

}  // namespace
}  // namespace mote::test
