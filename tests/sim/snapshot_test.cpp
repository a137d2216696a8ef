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

}  // namespace
}  // namespace mote::test
