// What shows between ticks, and before the first.
#include <set>

#include "sim/support/features.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

constexpr std::array kFastRates{75, 144, 240, 360};

/// How many quads each of a second's frames has, once the effect has played for a second.
Spread quads_in_frames(const EffectDef& definition, int fps) {
  Playing playing(definition);
  playing.step(fps, fps);
  Spread quads;
  for (int frame = 0; frame < fps; ++frame) {
    quads.add(static_cast<double>(playing.step(1, fps).world.draw_list().quad_count()));
  }
  return quads;
}

EmitterDef ring() {
  EmitterDef emitter = stream(0, 0.1f);
  emitter.max_particles = 200;
  emitter.emission.duration = 0.01f;
  emitter.angle.variance = 180;
  emitter.flight.speed.mean = 900;
  return emitter;
}

TEST(BetweenTicks, AShortLivedStreamIsEquallyBrightInEveryFrame) {
  for (const auto& [rate, life] : {std::pair{60.0f, 0.02f}, {600.0f, 0.02f}, {600.0f, 0.04f}, {1200.0f, 0.11f}}) {
    const Spread on_ticks = quads_in_frames({{stream(rate, life)}}, 60);
    ASSERT_GE(on_ticks.min, 1);
    for (const int fps : kFastRates) {
      const Spread quads = quads_in_frames({{stream(rate, life)}}, fps);
      EXPECT_NEAR(quads.min, on_ticks.mean(), rate == 60 ? 0 : 1.5) << rate << " at " << fps;
      EXPECT_NEAR(quads.max, on_ticks.mean(), rate == 60 ? 0 : 1.5) << rate << " at " << fps;
    }
  }
}

TEST(BetweenTicks, SoIsOneThatAColliderCutsShort) {
  EmitterDef emitter = stream(600, 5);
  emitter.flight.velocity.mean = {0, -600};
  emitter.colliders = {{.position = {-50, -25}, .end = {50, -25}, .response = Response::kill}};
  const double on_ticks = quads_in_frames({{emitter}}, 60).mean();
  for (const int fps : kFastRates) {
    const Spread quads = quads_in_frames({{emitter}}, fps);
    EXPECT_NEAR(quads.min, on_ticks, 1.5) << fps;
    EXPECT_NEAR(quads.max, on_ticks, 1.5) << fps;
  }
}

TEST(BetweenTicks, SoIsOneThatHandsOverToASubEmitter) {
  const EffectDef relay = linked(stream(600, 0.04f), {.trigger = Trigger::death}, stream(0, 0.04f));
  const double on_ticks = quads_in_frames(relay, 60).mean();
  for (const int fps : kFastRates) {
    const Spread quads = quads_in_frames(relay, fps);
    EXPECT_NEAR(quads.min, on_ticks, 2.5) << fps;
    EXPECT_NEAR(quads.max, on_ticks, 2.5) << fps;
  }
}

TEST(BetweenTicks, AnEffectDoesNotFinishWhileItsLastParticleShows) {
  EmitterDef emitter = stream(100, 0.1f);
  emitter.emission.duration = 0.1f;
  Playing removed(emitter);
  Playing kept(emitter, {.keep = true});
  for (int frame = 0; frame < 120; ++frame) EXPECT_EQ(removed.step(1, 360).count(), kept.step(1, 360).count()) << frame;
  EXPECT_EQ(removed.world.effect_count(), 0U);
}

TEST(OneTick, OfEmissionIsABurstAndMakesAThinRing) {
  EmitterDef filled_at_once = ring();
  filled_at_once.emission = {.duration = 0.05f, .rate = 1e6f};
  for (const EmitterDef& emitter : {ring(), filled_at_once}) {
    Spread radii;
    for (const Particle& particle : Playing(emitter).step(3).particles()) radii.add(length(particle.position));
    ASSERT_GT(radii.count, 30);
    EXPECT_NEAR(radii.min, 45, 0.01);
    EXPECT_NEAR(radii.max, 45, 0.01);
  }
}

TEST(OneTick, ThatRepeatsWithoutAGapIsAFlowAndIsSpread) {
  EmitterDef emitter = ring();
  emitter.emission.loop = true;
  std::set<float> lives;
  for (const Particle& particle : Playing(emitter).step().particles()) lives.insert(particle.life);
  EXPECT_GT(lives.size(), 20U);
}

TEST(Opening, ABurstAtTimeZeroShowsBeforeAnyTimePasses) {
  for (const EmitterDef& emitter : {puff(33), ring()}) {
    Playing playing(emitter, {.position = Vec2{5, 6}});
    EXPECT_EQ(playing.world.draw_list().quad_count(), 33U);
    playing.world.update(0);
    EXPECT_TRUE(is_near(playing.last().position, {5, 6}));
    EXPECT_EQ(playing.step().count(), 33);
    playing.world.restart(playing.effect);
    EXPECT_EQ(playing.count(), 33);
  }
}

TEST(Opening, FollowsAllThatIsSetBeforeTheFirstUpdate) {
  Playing playing(puff(5));
  playing.world.move_to(playing.effect, {70, 0});
  ASSERT_TRUE(playing.world.set(playing.effect, "startParticleSize", 40.0));
  EmitterDef larger = puff(5);
  larger.start_size.mean = 40;
  Playing expected(larger, {.position = Vec2{70, 0}});
  EXPECT_TRUE(are_same(playing.particles(), expected.particles()));
  EXPECT_TRUE(are_same(playing.step(3).particles(), expected.step(3).particles()));

  Playing stopped(puff(5));
  stopped.world.stop(stopped.effect);
  EXPECT_EQ(stopped.count(), 0);
}

TEST(Opening, IsAsIfTheFirstTickHadEmittedItWhateverComesBefore) {
  EmitterDef emitter = puff(5);
  emitter.max_particles = 8;
  emitter.flight.inherit_velocity = 1;
  Playing playing(emitter, {.position = Vec2{}});
  World& world = playing.world;
  world.update(0);
  world.burst(playing.effect, 1);
  world.teleport(playing.effect, {70, 0});
  world.apply_impulse({{60, 0}, 500, 20});
  EXPECT_TRUE(is_near(playing.first().position, {}));
  EXPECT_TRUE(is_near(playing.last().position, {70, 0}));
  world.move_to(playing.effect, {71, 0});
  ASSERT_EQ(playing.step().count(), 6);
  EXPECT_TRUE(is_near(playing.last().velocity, {60, 0}));

  Playing swapped(fountain());
  swapped.world.update(0);
  swapped.world.set_effect(swapped.effect, compiled(puff(5)));
  EXPECT_EQ(swapped.step().count(), 5);
}

/// Launch speeds along x while the game moves the emitter at 300 px/s, `moves` times a second, and updates `fps` times.
Spread inherited_speeds(int moves, int fps) {
  EmitterDef emitter = stream(300, 1);
  emitter.flight.inherit_velocity = 1;
  Playing playing(emitter, {.position = Vec2{}});
  for (int frame = 1; frame <= 2 * fps; ++frame) {
    const int moves_made = frame * moves / fps;
    playing.world.move_to(playing.effect, {static_cast<float>(moves_made) * 300 / static_cast<float>(moves), 0});
    playing.step(1, fps);
  }
  Spread speeds;
  for (const Particle& particle : playing.particles()) speeds.add(particle.velocity.x);
  return speeds;
}

TEST(InheritedVelocity, IsTheSameHoweverOftenTheGameMovesAndUpdates) {
  for (const auto& [moves, fps] : {std::pair{60, 60}, {60, 75}, {60, 144}, {60, 360}, {30, 60}, {20, 144}, {50, 60}}) {
    const Spread speeds = inherited_speeds(moves, fps);
    EXPECT_NEAR(speeds.mean(), 300, 10) << moves << " at " << fps;
    EXPECT_GT(speeds.min, 250) << moves << " at " << fps;
    EXPECT_LT(speeds.max, 350) << moves << " at " << fps;
  }
}

TEST(InheritedVelocity, CountsAllTheTimeOfAHitchAndEndsWithTheMotion) {
  EmitterDef emitter = stream(300, 1);
  emitter.flight.inherit_velocity = 1;
  Playing playing(emitter, {.position = Vec2{}});
  playing.world.move_to(playing.effect, {600, 0});
  playing.world.update(2);
  EXPECT_TRUE(is_near(playing.last().velocity, {300, 0}, 0.1f));
  EXPECT_TRUE(is_near(playing.step(3, 144).last().velocity, {}));
}

TEST(Emission, SwitchedWithinTicksGivesItsShareOfTheParticles) {
  for (const int fps : {120, 144, 240}) {
    for (const int first : {0, 1}) {
      Playing paused(stream(600, 5));
      Playing throttled(stream(600, 5));
      for (int frame = first; frame < fps + first; ++frame) {
        paused.world.set_emission_paused(paused.effect, frame % 2 == 0);
        throttled.world.set_rate(throttled.effect, frame % 2 == 0 ? 0 : 600);
        paused.step(1, fps);
        throttled.step(1, fps);
      }
      EXPECT_NEAR(paused.count(), 300, 20) << fps;
      EXPECT_NEAR(throttled.count(), 300, 20) << fps;
    }
  }
}

}  // namespace
}  // namespace mote::test
