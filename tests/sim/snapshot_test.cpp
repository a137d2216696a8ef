#include "sim/support/features.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

TEST(Snapshot, EveryFeatureReplaysExactlyAfterARestore) {
  Snapshot snapshot;
  for (const auto& [name, effect] : features()) {
    Playing playing(effect);
    playing.step(101, 144).world.move_to(playing.effect, {40, 10});
    playing.world.save(snapshot);
    const Picture at_save = picture_of(playing.world);
    const std::vector<Particle> later = playing.step(50, 144).particles();
    const Picture later_picture = picture_of(playing.world);

    for (int replay = 0; replay < 2; ++replay) {
      playing.world.restore(snapshot);
      EXPECT_TRUE(picture_of(playing.world) == at_save) << name;
      EXPECT_TRUE(are_same(playing.step(50, 144).particles(), later)) << name;
      EXPECT_TRUE(picture_of(playing.world) == later_picture) << name;
    }
  }
}

TEST(Snapshot, HandlesMeanWhatTheyDidAtTheSave) {
  Playing playing(fountain());
  World& world = playing.step(20).world;
  Snapshot snapshot;
  world.save(snapshot);
  world.kill(playing.effect);
  const EffectHandle later = world.play(compiled(puff()));

  world.restore(snapshot);
  EXPECT_FALSE(world.contains(later));
  EXPECT_TRUE(are_same(playing.particles(), Playing(fountain()).step(20).particles()));
}

TEST(Snapshot, ARollbackGivesLaterPlaysTheSameHandlesAndSeeds) {
  World world = busy_world({.particle_budget = 2000});
  Snapshot snapshot;
  world.save(snapshot);
  const auto carry_on = [&] {
    const EffectHandle handle = world.play(compiled(fountain()));
    world.update(0.25f);
    return std::pair{handle, world.state_hash()};
  };
  const auto first_time = carry_on();
  world.restore(snapshot);
  EXPECT_EQ(carry_on(), first_time);
}

TEST(Snapshot, HoldsForcesCollidersAndLiveChanges) {
  Playing playing(fountain());
  World& world = playing.world;
  const ForceHandle wind = world.add_force({ForceType::wind, {300, 0}});
  const ColliderHandle floor = world.add_collider({.position = {-500, -10}, .end = {500, -10}});
  ASSERT_TRUE(world.set(playing.effect, "speed", 20.0));
  Snapshot snapshot;
  world.save(snapshot);
  const std::vector<Particle> expected = playing.step(60).particles();

  world.remove_force(wind);
  world.remove_collider(floor);
  world.add_force({ForceType::drag, {}, 5});
  ASSERT_TRUE(world.set(playing.effect, "speed", 900.0));
  world.restore(snapshot);
  EXPECT_TRUE(are_same(playing.step(60).particles(), expected));
}

TEST(Snapshot, OutlivesItsWorldAndRestoresIntoAnother) {
  Snapshot snapshot;
  busy_world().save(snapshot);
  World restored;
  restored.restore(snapshot);
  World original = busy_world();
  restored.update(0.1f);
  original.update(0.1f);
  EXPECT_EQ(restored.state_hash(), original.state_hash());
  EXPECT_TRUE(picture_of(restored) == picture_of(original));
}

TEST(Snapshot, OneThatWasNeverSavedToEmptiesTheWorldAndKeepsItsOptions) {
  Playing playing(fountain(), {}, {.y_axis = YAxis::down});
  playing.step(20).world.restore(Snapshot{});
  EXPECT_EQ(playing.world.effect_count(), 0U);
  EXPECT_EQ(playing.world.draw_list().y_axis, YAxis::down);
}

TEST(Snapshot, HoldsEventsRaisedBetweenUpdates) {
  for (const bool rolls_back : {false, true}) {
    EmitterDef emitter = shot({0, -3000});
    emitter.max_particles = 100;
    emitter.emission.bursts.clear();
    Playing playing(emitter, {.keep = true, .report_events = true});
    World& world = playing.world;
    world.add_collider({.position = {-500, -1}, .end = {500, -1}, .response = Response::kill});
    playing.step(1, 144).world.burst(playing.effect, 100);
    Snapshot snapshot;
    world.save(snapshot);
    if (rolls_back) playing.step().world.restore(snapshot);
    EXPECT_EQ(playing.step(1, 144).world.collisions().size(), 100U);
    EXPECT_EQ(world.deaths().size(), 100U);
  }
}

TEST(Snapshot, ARestoreAcrossAReplacementDoesNotCutAnEffectOffFromLaterOnes) {
  const std::array versions{compiled(stream(10)), compiled(stream(20)), compiled(stream(30)), compiled(stream(40))};
  Playing playing(versions[0]);
  World& world = playing.world;
  Snapshot snapshot;
  world.save(snapshot);
  world.replace(versions[0], versions[1]);
  world.replace(versions[1], versions[2]);
  world.restore(snapshot);
  EXPECT_NEAR(playing.step(120).count(), 10, 1);
  const EffectHandle old_on_purpose = world.play(versions[0]);
  world.replace(versions[2], versions[3]);
  EXPECT_NEAR(playing.step(120).count(), 40, 1);
  EXPECT_NEAR(static_cast<double>(world.particle_count(old_on_purpose)), 10, 1);
}

TEST(Clear, RemovesAllAndLeavesEveryOldHandleStale) {
  for (const bool by_empty_snapshot : {false, true}) {
    Playing playing(fountain());
    World& world = playing.step(20).world;
    const ForceHandle wind = world.add_force({ForceType::wind, {300, 0}});
    world.add_collider({.type = ColliderType::circle, .response = Response::kill});
    by_empty_snapshot ? world.restore({}) : world.clear();
    EXPECT_EQ(world.effect_count(), 0U);

    const EffectHandle next = world.play(compiled(puff()));
    world.add_force({ForceType::wind, {0, 60}});
    world.kill(playing.effect);
    world.remove_force(wind);
    world.update(kTick);
    EXPECT_TRUE(is_near(world.particles(next).at(0).velocity, {0, 1}));
  }
}

}  // namespace
}  // namespace mote::test
