// Handles, and starting, stopping and pausing effects.
#include <algorithm>

#include "sim/support/features.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

TEST(Handles, AFinishedEffectRemovesItselfAndIsReportedOnce) {
  Playing playing(puff(5, 0.49f));
  EXPECT_TRUE(playing.step(29).world.finished().empty());
  EXPECT_TRUE(playing.world.is_playing(playing.effect));

  ASSERT_EQ(playing.step().world.finished().size(), 1U);
  EXPECT_EQ(playing.world.finished()[0], playing.effect);
  EXPECT_FALSE(playing.world.contains(playing.effect));
  EXPECT_EQ(playing.world.effect_count(), 0U);
  EXPECT_TRUE(playing.step().world.finished().empty());
}

TEST(Handles, AKeptEffectStaysWhenFinishedAndCanBurstAgain) {
  Playing playing(puff(5, 0.1f), {.keep = true});
  const auto finishes_in_a_second = [&] {
    std::size_t finishes = 0;
    for (int tick = 0; tick < 60; ++tick) finishes += playing.step().world.finished().size();
    return finishes;
  };
  EXPECT_EQ(finishes_in_a_second(), 1U);
  EXPECT_TRUE(playing.world.contains(playing.effect));
  EXPECT_FALSE(playing.world.is_playing(playing.effect));

  playing.world.burst(playing.effect, 3);
  EXPECT_EQ(playing.count(), 3);
  EXPECT_TRUE(playing.world.is_playing(playing.effect));
  EXPECT_EQ(finishes_in_a_second(), 1U);
}

TEST(Handles, AStaleHandleNeverTouchesTheEffectThatTookItsPlace) {
  Playing playing(puff());
  World& world = playing.world;
  const EffectHandle killed = playing.effect;
  world.kill(killed);
  playing.effect = world.play(compiled(fountain()), {.seed = 1});
  playing.step(20);

  for (const EffectHandle stale : {killed, EffectHandle{}, EffectHandle{1'000'000, 1}}) {
    world.move_to(stale, {9, 9});
    world.teleport(stale, {9, 9});
    world.set_transform(stale, {.rotation = 9});
    world.set_parent(stale, Transform{.rotation = 9});
    world.set_paused(stale, true);
    world.set_emission_paused(stale, true);
    world.set_time_scale(stale, 9);
    world.set_rate(stale, 9);
    world.set_effect(stale, compiled(puff()));
    world.burst(stale, 9);
    world.seek(stale, 9);
    world.restart(stale);
    world.stop(stale);
    world.kill(stale);
    EXPECT_EQ(world.set(stale, "speed", 9.0).error().problem, Problem::stale_handle);
    EXPECT_FALSE(world.contains(stale) || world.is_playing(stale) || world.bounds(stale));
    EXPECT_TRUE(world.particles(stale).empty());
    EXPECT_EQ(world.particle_count(stale), 0U);
  }
  EXPECT_TRUE(are_same(playing.step(20).particles(), Playing(fountain(), {.seed = 1}).step(40).particles()));
}

TEST(Handles, ARecycledEffectRemembersNothingOfTheLast) {
  World world;
  for (const auto& [name, effect] : features()) {
    const EffectHandle last = world.play(effect, {.tint = {1, 0, 0, 1}, .time_scale = 2});
    world.set_rate(last, 500);
    world.set_transform(last, {{50, 60}, 70, {2, 3}});
    world.update(0.23f);
    world.set_emission_paused(last, true);
    world.set_paused(last, true);
    world.kill(last);

    const EffectHandle next = world.play(effect, {.seed = 3});
    for (int frame = 0; frame < 4; ++frame) world.update(0.25f);
    Playing fresh(effect, {.seed = 3});
    EXPECT_TRUE(are_same(world.particles(next), fresh.step(60).particles())) << name;
    EXPECT_TRUE(picture_of(world) == picture_of(fresh.world)) << name;
    world.kill(next);
  }
}

TEST(Handles, AWorldKeepsItsEffectsWhenItIsMoved) {
  Playing playing(fountain());
  World moved = std::move(playing.step(20).world);
  moved.update(kTick);
  EXPECT_TRUE(are_same(moved.particles(playing.effect), Playing(fountain()).step(21).particles()));
}

TEST(Control, StopLetsEveryFeaturePlayOutAndFinish) {
  for (const auto& [name, effect] : features()) {
    Playing playing(effect);
    const std::vector<Particle> before = playing.step(60).particles();
    playing.world.stop(playing.effect);
    EXPECT_TRUE(are_same(playing.particles(), before)) << name;
    EXPECT_FALSE(playing.step(120).world.contains(playing.effect)) << name;
  }
}

TEST(Control, AStopBetweenTicksLetsThatTickFinish) {
  Playing playing(stream(2000));
  playing.step(5, 144).world.stop(playing.effect);
  EXPECT_EQ(playing.step(10, 144).count(), Playing(stream(2000)).step(3).count());
}

TEST(Control, KillRemovesEverythingAtOnce) {
  Playing playing(kitchen_sink());
  playing.step(60).world.kill(playing.effect);
  EXPECT_FALSE(playing.world.contains(playing.effect));
  EXPECT_EQ(playing.world.particle_count(), 0U);
  EXPECT_TRUE(playing.world.draw_list().runs.empty());
}

TEST(Control, PauseFreezesThePictureAndLosesNoTime) {
  Playing playing(fountain());
  const Picture before = picture_of(playing.step(50, 144).world);
  playing.world.set_paused(playing.effect, true);
  EXPECT_TRUE(picture_of(playing.step(30).world) == before);
  playing.world.set_paused(playing.effect, false);
  EXPECT_TRUE(are_same(playing.step(94, 144).particles(), Playing(fountain()).step(60).particles()));
}

TEST(Control, PausedEmissionSkipsBirthsAndResumesWithoutABurst) {
  EmitterDef emitter = stream(60, 10);
  emitter.flight.speed.mean = 60;
  Playing playing(emitter);
  const float before = playing.step(10).first().position.x;
  playing.world.set_emission_paused(playing.effect, true);
  EXPECT_EQ(playing.step(30).count(), 10);
  EXPECT_NEAR(playing.first().position.x, before + 30, 0.01);
  playing.world.set_emission_paused(playing.effect, false);
  EXPECT_EQ(playing.step(5).count(), 15);
}

TEST(Control, RestartEmptiesEveryFeatureAtOnceAndPlaysItAgain) {
  for (const auto& [name, effect] : features()) {
    Playing playing(effect);
    playing.step(100, 144).world.stop(playing.effect);
    playing.world.restart(playing.effect);
    EXPECT_EQ(playing.count(), Playing(effect).count()) << name;
    EXPECT_TRUE(are_same(playing.step(70).particles(), Playing(effect).step(70).particles())) << name;
  }
}

TEST(Control, ABurstShowsInTheSameFrameWhereTheEmitterIs) {
  for (const int frames : {0, 1, 7, 12}) {
    EmitterDef emitter = stream();
    emitter.emission.continuous = false;
    emitter.flight.speed.mean = 144;
    Playing playing(emitter);
    playing.step(frames, 144).world.move_to(playing.effect, {50, 70});
    playing.world.burst(playing.effect, 8);
    ASSERT_EQ(playing.world.draw_list().quad_count(), 8U) << frames;
    EXPECT_TRUE(is_near(playing.last().position, {50, 70})) << frames;
    EXPECT_NEAR(playing.last().life, 1, 1e-3) << frames;
    EXPECT_TRUE(is_near(playing.step(10, 144).last().position, {60, 70})) << frames;
  }
}

TEST(Control, ABurstBetweenTicksShowsAmongBirthsStillToCome) {
  Playing playing(stream(2000));
  const int before = playing.step(5, 144).count();
  playing.world.burst(playing.effect, 8);
  EXPECT_EQ(playing.count(), before + 8);
  EXPECT_EQ(std::ssize(playing.run().quads), before + 8);
}

TEST(Control, BurstsOverlapAsFarAsThePoolHasRoom) {
  EmitterDef emitter = puff(10);
  emitter.max_particles = 25;
  Playing playing(emitter);
  playing.step(5).world.burst(playing.effect, 10);
  EXPECT_EQ(playing.count(), 20);
  playing.world.burst(playing.effect, -5);
  playing.world.burst(playing.effect, 5, 1);
  EXPECT_EQ(playing.count(), 20);
  playing.world.burst(playing.effect, std::numeric_limits<int>::max());
  EXPECT_EQ(playing.count(), 25);
}

TEST(Control, CallsWithANumberThatIsNotFiniteDoNothing) {
  for (const float bad : {kNan, kInfinity, -kInfinity}) {
    Playing playing(fountain());
    World& world = playing.step(20).world;
    const EffectHandle effect = playing.effect;
    world.move_to(effect, {bad, 0});
    world.teleport(effect, {0, bad});
    world.set_transform(effect, {.rotation = bad});
    world.set_parent(effect, Transform{.scale = {1, bad}});
    world.set_parent(effect, Affine{.origin = {bad, 0}});
    world.seek(effect, bad);
    world.set_time_scale(effect, bad);
    world.set_rate(effect, bad);
    world.set_tint(effect, {1, bad, 1, 1});
    world.set_opacity(effect, bad);
    world.apply_impulse({.strength = bad});
    world.add_force({.strength = bad});
    world.add_collider({.position = {bad, 0}});
    EXPECT_FALSE(world.set(effect, "speed", double{bad}));
    EXPECT_FALSE(world.contains(world.play(compiled(puff()), {.position = Vec2{bad, 0}})));
    EXPECT_TRUE(are_same(playing.step(20).particles(), Playing(fountain()).step(40).particles())) << bad;
    EXPECT_EQ(playing.run().tint, Color{});
  }
}

/// Ten effects that would hold 600 particles each, and ten that would hold 120, after settling under a budget.
std::vector<EffectHandle> crowd_in(World& world) {
  std::vector<EffectHandle> handles(20);
  for (std::size_t index = 0; index < 20; ++index)
    handles[index] = world.play(compiled(stream(index < 10 ? 600 : 120)));
  for (int tick = 0; tick < 600; ++tick) world.update(kTick);
  return handles;
}

TEST(Budget, ThinsEveryEffectAlikeAndHoldsSteady) {
  World world({.particle_budget = 1800});
  const std::vector<EffectHandle> handles = crowd_in(world);
  Spread total;
  for (int tick = 0; tick < 120; ++tick) {
    world.update(kTick);
    total.add(static_cast<double>(world.particle_count()));
  }
  EXPECT_GT(total.min, 1500);
  EXPECT_LT(total.max, 2000);
  for (std::size_t index = 0; index < handles.size(); ++index) {
    const double share = static_cast<double>(world.particle_count(handles[index])) / (index < 10 ? 600 : 120);
    EXPECT_NEAR(share, 0.25, 0.05) << index;
  }
}

TEST(Budget, HoldsForEffectsThatRefillTheirPoolEachTick) {
  EmitterDef emitter = stream(0, 0);
  emitter.life.variance = 1;
  EXPECT_NEAR(Playing(emitter, {}, {.particle_budget = 500}).step(600).count(), 500, 125);
}

TEST(Budget, HoldsWhenManyBurstsArePlayedAtOnce) {
  World world({.particle_budget = 1000});
  for (int index = 0; index < 50; ++index) world.play(compiled(puff(400)));
  world.update(0.1f);
  EXPECT_NEAR(static_cast<double>(world.particle_count()), 1000, 250);
}

TEST(Budget, HoldsUnderASteadyRainOfBursts) {
  World world({.particle_budget = 1000});
  const Effect effect = compiled(puff(100, 1));
  Spread total;
  for (int tick = 0; tick < 400; ++tick) {
    world.play(effect);
    world.update(kTick);
    if (tick > 200) total.add(static_cast<double>(world.particle_count()));
  }
  EXPECT_GT(total.min, 750);
  EXPECT_LT(total.max, 1250);
}

TEST(Budget, HoldsUnderTheGamesOwnBursts) {
  EmitterDef emitter = stream();
  emitter.max_particles = 10'000;
  emitter.emission.continuous = false;
  Playing playing(emitter, {}, {.particle_budget = 1000});
  Spread total;
  for (int tick = 0; tick < 400; ++tick) {
    playing.world.burst(playing.effect, 100);
    playing.step();
    if (tick > 200) total.add(static_cast<double>(playing.world.particle_count()));
  }
  EXPECT_GT(total.min, 750);
  EXPECT_LT(total.max, 1250);
}

TEST(Budget, NeverDoesAwayWithAnEffectOfOneParticle) {
  Playing crowded(stream(2000), {}, {.particle_budget = 1000});
  EmitterDef flash = stream(10);
  flash.emission.duration = 0.1f;
  const EffectHandle handle = crowded.step(60).world.play(compiled(flash));
  EXPECT_EQ(crowded.step(10).world.particle_count(handle), 1U);
}

TEST(Budget, ABurstThatIsLongOverTakesNoneOfIt) {
  EmitterDef flaring = stream(100);
  flaring.emission.bursts = {{.count = 1900}};
  EXPECT_NEAR(Playing(flaring, {}, {.particle_budget = 500}).step(600).count(), 100, 2);
}

TEST(Budget, LiftingItRestoresEmission) {
  World world({.particle_budget = 1800});
  crowd_in(world);
  world.set_particle_budget(0);
  for (int tick = 0; tick < 120; ++tick) world.update(kTick);
  EXPECT_NEAR(static_cast<double>(world.particle_count()), 7200, 150);
}

TEST(Budget, ChangesNothingWhileThereIsRoom) {
  EXPECT_TRUE(are_same(Playing(fountain(), {}, {.particle_budget = 1000}).step(120).particles(),
                       Playing(fountain()).step(120).particles()));
}

}  // namespace
}  // namespace mote::test
