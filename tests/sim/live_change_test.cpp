// Changing an effect while it plays.
#include <algorithm>

#include "sim/support/features.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

TEST(LiveChange, TouchesNeitherTheSharedEffectNorItsOtherPlays) {
  const Effect effect = compiled(fountain());
  Playing playing(effect);
  const EffectHandle changed = playing.world.play(effect);
  ASSERT_TRUE(playing.step(20).world.set(changed, "gravityy", 900.0));
  playing.world.set_rate(changed, 5);
  EXPECT_TRUE(effect.definition().emitters[0] == fountain());
  EXPECT_TRUE(are_same(playing.step(20).particles(), Playing(effect).step(40).particles()));
}

TEST(LiveChange, ParticlesKeepWhatTheyWereBornWith) {
  EmitterDef plain = stream(100, 2);
  plain.flight.speed.mean = 50;
  EmitterDef orbiting = fountain();
  orbiting.motion = Motion::radius;
  orbiting.orbit = {{90, 20}, {15, 10}, {130, 60}};

  for (const EmitterDef& emitter : {plain, fountain(), orbiting}) {
    Playing untouched(emitter);
    untouched.step(30).world.stop(untouched.effect);
    untouched.step(10);
    for (const char* key : {"particleLifespan",
                            "particleLifespanVariance",
                            "speed",
                            "angle",
                            "angleVariance",
                            "startParticleSize",
                            "finishParticleSize",
                            "finishParticleSizeVariance",
                            "rotationStart",
                            "rotationEnd",
                            "startColorRed",
                            "finishColorAlpha",
                            "finishColorVarianceBlue",
                            "radialAcceleration",
                            "tangentialAccelVariance",
                            "maxRadius",
                            "minRadius",
                            "rotatePerSecond",
                            "sourcePositionVariancex",
                            "velocityx",
                            "mass",
                            "hueVariance"}) {
      Playing changed(emitter);
      changed.step(30).world.stop(changed.effect);
      ASSERT_TRUE(changed.world.set(changed.effect, key, 0.6));
      EXPECT_TRUE(are_same(changed.step(10).particles(), untouched.particles(), 0.005f)) << key;
    }
  }
}

TEST(LiveChange, NewParticlesTakeTheNewValues) {
  Playing playing(stream());
  ASSERT_TRUE(playing.step(10).world.set(playing.effect, "startParticleSize", 500.0));
  playing.step(10);
  EXPECT_NEAR(playing.first().size, 10, 0.01);
  EXPECT_NEAR(playing.last().size, 500, 0.01);
  EXPECT_TRUE(is_near(corners(playing.run(), 0)[2], {5, 5}));
  EXPECT_TRUE(is_near(corners(playing.run(), 19)[2], {250, 250}, 0.1f));
}

TEST(LiveChange, LargeParticlesAreStillDrawnLargeWhenTheSizeShrinks) {
  Playing playing(stream());
  ASSERT_TRUE(playing.step(10).world.set(playing.effect, "startParticleSize", 0.1));
  EXPECT_TRUE(is_near(corners(playing.step().run(), 0)[2], {5, 5}));
}

TEST(LiveChange, GravityAndForcesChangeAtOnceAndWithoutAJump) {
  Playing playing(shot({60, 0}));
  ASSERT_TRUE(playing.step(30).world.set(playing.effect, "gravityy", -600.0));
  EXPECT_TRUE(is_near(playing.first().position, {30, 0}));
  EXPECT_TRUE(is_near(playing.step().first().velocity, {60, -10}));

  ASSERT_TRUE(playing.world.set(playing.effect, "forces[0].type", std::string("wind")));
  ASSERT_TRUE(playing.world.set(playing.effect, "forces[0].x", 1200.0));
  EXPECT_TRUE(is_near(playing.step().first().velocity, {80, -20}));
  EXPECT_TRUE(is_near(playing.first().position, {31 + 80 * kTick, -30 * kTick}));
}

TEST(LiveChange, SettingAValueThatChangesNothingChangesNothing) {
  for (const auto& [name, effect] : features()) {
    Playing playing(effect);
    ASSERT_TRUE(playing.step(101, 144).world.set(playing.effect, "emitterName", std::string("renamed")));
    Playing untouched(effect);
    EXPECT_TRUE(are_same(playing.particles(), untouched.step(101, 144).particles(), 0.005f)) << name;
    EXPECT_TRUE(are_same(playing.step(30).particles(), untouched.step(30).particles(), 0.02f)) << name;
  }
}

TEST(LiveChange, ARateTakesEffectInTheNextTick) {
  Playing playing(stream(60, 10));
  playing.step(10).world.set_rate(playing.effect, 610);
  EXPECT_EQ(playing.step().count(), 20);
  playing.world.set_rate(playing.effect, 0);
  EXPECT_EQ(playing.step(60).count(), 20);
  EXPECT_TRUE(playing.world.is_playing(playing.effect));
}

TEST(LiveChange, RaisingALowRateCausesNoBurst) {
  Playing playing(stream(1, 10));
  playing.step(55).world.set_rate(playing.effect, 600);
  EXPECT_NEAR(playing.step().count(), 10, 1);
}

TEST(LiveChange, ThePoolGrowsWithoutLosingParticles) {
  EmitterDef emitter = stream(600, 10);
  emitter.max_particles = 20;
  emitter.flight.speed = {100, 50};
  Playing playing(emitter);
  const std::vector<Particle> before = playing.step(30).particles();
  ASSERT_TRUE(playing.world.set(playing.effect, "maxParticles", 500.0));
  EXPECT_TRUE(are_same(playing.particles(), before, 0.001f));
  EXPECT_EQ(playing.step(120).count(), 500);
}

TEST(LiveChange, GrowingAPoolThatWasTooSmallCausesNoBurst) {
  EmitterDef emitter = stream(600, 0.05f);
  emitter.max_particles = 5;
  Playing playing(emitter);
  ASSERT_TRUE(playing.step(300).world.set(playing.effect, "maxParticles", 500.0));
  EXPECT_LE(playing.step().count(), 16);
}

TEST(LiveChange, ThePoolShrinksByLettingParticlesDie) {
  Playing playing(stream(300));
  const std::vector<Particle> before = playing.step(30).particles();
  ASSERT_TRUE(playing.world.set(playing.effect, "maxParticles", 20.0));
  EXPECT_TRUE(are_same(playing.particles(), before, 0.001f));
  EXPECT_NEAR(playing.step(80).count(), 15, 5);
}

TEST(LiveChange, ARefusedChangeSaysWhyAndChangesNothing) {
  Playing playing(fountain());
  World& world = playing.step(20).world;
  EXPECT_EQ(world.set(playing.effect, "sped", 1.0).error().problem, Problem::unknown_key);
  EXPECT_EQ(world.set(playing.effect, "speed", std::string("fast")).error().problem, Problem::bad_value);
  EXPECT_EQ(world.set(playing.effect, "maxParticles", 1e9).error().problem, Problem::over_limit);
  EXPECT_TRUE(are_same(playing.step(20).particles(), Playing(fountain()).step(40).particles()));
}

TEST(LiveChange, TheLimitsThatAnEffectWasMadeUnderStillHold) {
  Playing playing(*Effect::create({{fountain()}}, {.particles = 200}));
  EXPECT_FALSE(playing.world.set(playing.effect, "maxParticles", 201.0));
}

TEST(LiveChange, AnyFeatureCanCarryOnAsAnyOtherWithItsParticlesInPlace) {
  const std::vector<Feature> all = features();
  const auto flies = [](const Effect& effect) { return effect.definition().emitters[0].motion == Motion::gravity; };
  for (const auto& [old_name, old_effect] : all) {
    Playing playing(old_effect, {.position = Vec2{3, 2}, .rotation = 5});
    const std::vector<Particle> before = playing.step(20).particles_of(0);
    const Particle oldest = std::ranges::min(before, {}, &Particle::id);
    Snapshot snapshot;
    playing.world.save(snapshot);
    for (const auto& [new_name, new_effect] : all) {
      SCOPED_TRACE(testing::Message() << old_name << " to " << new_name);
      playing.world.restore(snapshot);
      playing.world.set_effect(playing.effect, new_effect);
      if (flies(old_effect) == flies(new_effect)) {
        const std::vector<Particle> after = playing.particles_of(0);
        ASSERT_EQ(after.size(), before.size());
        // A speed curve or smooth emission may move what is drawn by part of a tick.
        ASSERT_TRUE(is_near(std::ranges::min(after, {}, &Particle::id).position, oldest.position, 5));
      }
      playing.step(3, 25);
      ASSERT_EQ(static_cast<int>(playing.world.draw_list().quad_count()), playing.count());
    }
  }
}

TEST(LiveChange, ReplaceReachesEveryPlayOfAnEffectAndKeepsWhatWasSet) {
  const Effect old_effect = compiled(stream());
  EmitterDef edited = stream();
  edited.start_size.mean = 30;
  Playing playing(old_effect);
  World& world = playing.world;
  const EffectHandle tweaked = world.play(old_effect);
  const EffectHandle other = world.play(compiled(stream()));
  ASSERT_TRUE(world.set(tweaked, "speed", 100.0));

  const Effect second = compiled(edited);
  playing.step(10).world.replace(old_effect, second);
  EXPECT_EQ(playing.step(10).count(), 20);
  EXPECT_NEAR(playing.last().size, 30, 0.01);
  EXPECT_NEAR(world.particles(other).back().size, 10, 0.01);

  edited.start_size.mean = 50;
  world.replace(second, compiled(edited));
  playing.step();
  EXPECT_NEAR(world.particles(tweaked).back().size, 50, 0.01);
  EXPECT_TRUE(is_near(world.particles(tweaked).back().velocity, {100, 0}));
}

TEST(LiveChange, ReplaceDropsWhatWasSetInAnEntryThatHasGoneButKeepsOneThatSetAdded) {
  EmitterDef dragged = shot({60, 0});
  dragged.forces = {{.type = ForceType::drag}};
  const Effect old_effect = compiled(dragged);
  Playing playing(old_effect);
  ASSERT_TRUE(playing.world.set(playing.effect, "forces[0].strength", 1e4));
  ASSERT_TRUE(playing.world.set(playing.effect, "sizeCurve[0].value", 2.0));
  playing.world.replace(old_effect, compiled(shot({60, 0})));
  EXPECT_TRUE(is_near(playing.step(30).first().velocity, {60, 0}));
  EXPECT_NEAR(playing.first().size, 20, 0.01);
}

TEST(LiveChange, AFileNameIsRefusedSinceTheWorldReadsNoFiles) {
  Playing playing(stream());
  for (const char* key : {"textureFileName", "shapemaskfilename"}) {
    const Result<void> result = playing.world.set(playing.effect, key, std::string("star.png"));
    ASSERT_FALSE(result) << key;
    EXPECT_EQ(result.error().key, key);
  }
}

TEST(LiveChange, SourcePositionMovesOnlyAnEffectThatTheGameNeverPlaced) {
  Playing unplaced(stream(600));
  Playing placed(stream(600), {.position = Vec2{5, 5}});
  for (Playing* playing : {&unplaced, &placed}) {
    ASSERT_TRUE(playing->step().world.set(playing->effect, "sourcePositionx", 300.0));
  }
  for (const Particle& p : unplaced.step().particles()) EXPECT_TRUE(p.position.x == 0 || p.position.x == 300) << p.id;
  EXPECT_TRUE(is_near(unplaced.last().position, {300, 0}));
  EXPECT_TRUE(is_near(placed.step().last().position, {5, 5}));
}

TEST(LiveChange, TeleportingWhilePausedBetweenTicksTakesTheUnbornAlong) {
  Playing playing(stream(600), {.position = Vec2{}});
  const int shown = playing.step(3, 144).count();
  playing.world.set_paused(playing.effect, true);
  playing.world.teleport(playing.effect, {500, 0});
  playing.step(1, 144).world.set_paused(playing.effect, false);
  const std::vector<Particle> particles = playing.step(5, 144).particles();
  EXPECT_EQ(std::ranges::count(particles, Vec2{}, &Particle::position), shown);
}

TEST(LiveChange, AStoppedEffectStaysStopped) {
  Playing playing(stream());
  playing.step(10).world.stop(playing.effect);
  playing.world.set_effect(playing.effect, compiled(EffectDef{{stream(), stream()}}));
  EXPECT_EQ(playing.step(10).count(), 10);
}

TEST(Set, AgainInPlaceGivesWhatAFreshCompileDoes) {
  for (const Parameter& parameter : emitter_parameters()) {
    if (parameter.type == ParameterType::list || parameter.type == ParameterType::text) continue;
    const bool is_choice = parameter.type == ParameterType::choice;
    const std::array<double, 2> values{is_choice ? parameter.choices.front().number : parameter.typical.min,
                                       is_choice ? parameter.choices.back().number : parameter.typical.max};
    EffectDef definition = kitchen_sink();
    Playing in_place(definition, {.position = Vec2{}, .keep = true}),
        recompiled(definition, {.position = Vec2{}, .keep = true});
    for (const double value : {values[0], values[1], (values[0] + values[1]) / 2}) {
      if (!in_place.step(9, 50).world.set(in_place.effect, parameter.key, value)) break;
      ASSERT_TRUE(set_parameter(definition, parameter.key, value));
      recompiled.step(9, 50).world.set_effect(recompiled.effect, compiled(definition));
      EXPECT_EQ(in_place.step(9, 50).world.state_hash(), recompiled.step(9, 50).world.state_hash()) << parameter.key;
      EXPECT_TRUE(picture_of(in_place.world) == picture_of(recompiled.world)) << parameter.key;
    }
  }
}

TEST(Set, AgainLeavesSnapshotsAloneAndARefusalChangesNothing) {
  Playing playing(fountain());
  World& world = playing.world;
  ASSERT_TRUE(world.set(playing.effect, "maxParticles", 50.0));
  Snapshot snapshot;
  world.save(snapshot);
  const std::uint64_t saved = world.state_hash();
  ASSERT_TRUE(world.set(playing.effect, "maxParticles", 60.0));
  const std::uint64_t changed = world.state_hash();
  EXPECT_EQ(world.set(playing.effect, "maxParticles", 5e6).error().problem, Problem::over_limit);
  EXPECT_EQ(world.set(playing.effect, "maxParticles", -1.0).error().key, "maxParticles");
  EXPECT_EQ(world.state_hash(), changed);
  world.restore(snapshot);
  EXPECT_EQ(world.state_hash(), saved);
}

}  // namespace
}  // namespace mote::test
