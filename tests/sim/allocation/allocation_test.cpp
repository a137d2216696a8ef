#include "sim/allocation/counting_new.hpp"
#include "sim/support/features.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

/// How many allocations `work` makes.
template <class Work>
std::size_t allocations_in(Work work) {
  const std::size_t before = allocation_count();
  work();
  return allocation_count() - before;
}

void draw_frames(World& world, int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    world.update(frame % 3 == 0 ? 0.03f : 0.007f);
    std::ignore = world.draw_list();
  }
}

TEST(Allocation, IsSeenByTheseTests) {
  const Effect effect = compiled(puff(100'000));
  World world;
  EXPECT_GT(allocations_in([&] { world.play(effect), world.update(kTick); }), 0U);
  EXPECT_GT(world.memory_bytes(), 100'000U);
}

TEST(Allocation, NoFeatureMakesAnyInASteadyFrame) {
  for (const auto& [name, effect] : features()) {
    Playing playing(effect);
    draw_frames(playing.world, 300);
    EXPECT_EQ(allocations_in([&] { draw_frames(playing.world, 1000); }), 0U) << name;
  }
}

TEST(Allocation, NorWhenWorkIsSharedOut) {
  EmitterDef emitter = fountain();
  emitter.max_particles = 30'000;
  const ParallelFor in_turn = [](std::size_t count, const std::function<void(std::size_t)>& job) {
    for (std::size_t index = 0; index < count; ++index) job(index);
  };
  Playing playing(emitter, {}, {.parallel_for = in_turn});
  const Effect small = compiled(fountain());
  for (int count = 0; count < 200; ++count) playing.world.play(small);
  draw_frames(playing.world, 120);
  EXPECT_EQ(allocations_in([&] { draw_frames(playing.world, 200); }), 0U);
}

TEST(Allocation, NorWhileTheGameSteersItEveryFrame) {
  for (const auto& [name, effect] : features()) {
    Playing playing(effect);
    World& world = playing.world;
    const ForceHandle force = world.add_force(Force{});
    const ColliderHandle collider = world.add_collider({});
    world.add_force([](const ForceBlock& block) { block.force_x[0] = 1; });
    const auto steer = [&] {
      for (int frame = 0; frame < 400; ++frame) {
        const auto f = static_cast<float>(frame % 50);
        world.set_transform(playing.effect, {{f, 0}, f});
        world.set_rate(playing.effect, 100 + f);
        world.set_opacity(playing.effect, 1 - f / 100);
        world.set_layer(playing.effect, frame % 3);
        world.set_force(force, {ForceType::attractor, {f, 50}, 1e4f});
        world.set_collider(collider, {.position = {-100, -f}});
        world.apply_impulse({{f, f}, 1});
        world.burst(playing.effect, 1);
        world.update(0.011f);
        std::ignore = world.bounds(playing.effect);
        std::ignore = world.draw_list(Rect{{-500, -500}, {500, 500}});
      }
    };
    steer();
    EXPECT_EQ(allocations_in(steer), 0U) << name;
  }
}

TEST(Allocation, PlayingAndFinishingMakesNoneOnceWarm) {
  EffectDef rocket = kitchen_sink();
  rocket.emitters[0].emission.loop = false;
  const std::array effects{compiled(puff(10, 0.2f)), compiled(puff(300, 0.5f)), compiled(rocket)};
  World world;
  const auto volley = [&] {
    for (std::uint32_t shot = 0; shot < 200; ++shot) {
      world.play(effects[shot % effects.size()], {.seed = shot});
      draw_frames(world, 3);
    }
    draw_frames(world, 200);
  };
  volley();
  volley();
  EXPECT_EQ(allocations_in(volley), 0U);
  EXPECT_EQ(world.effect_count(), 0U);
}

TEST(Allocation, RestartingAndSeekingMakeNone) {
  Playing playing(kitchen_sink());
  playing.step(200);
  EXPECT_EQ(allocations_in([&] { playing.world.restart(playing.effect), playing.world.seek(playing.effect, 1); }), 0U);
}

TEST(Allocation, ARollbackEveryFrameMakesNoneOnceWarm) {
  World world = busy_world();
  Snapshot snapshot;
  const auto roll_back = [&] {
    world.save(snapshot);
    draw_frames(world, 3);
    world.restore(snapshot);
  };
  roll_back();
  roll_back();
  EXPECT_EQ(allocations_in(roll_back), 0U);
}

TEST(Memory, AClassicEffectNeedsHalfOfWhatCocosDoes) {
  const auto bytes_for = [](int emitters, int particles) {
    EmitterDef emitter = fountain();
    emitter.max_particles = particles;
    emitter.flight.radial_acceleration = emitter.flight.tangential_acceleration = {50, 20};
    const Effect effect = compiled(emitter);
    World world;
    for (int index = 0; index < emitters; ++index) world.play(effect);
    draw_frames(world, 120);
    return world.memory_bytes();
  };
  EXPECT_LE(bytes_for(1, 10'000), 106U * 10'000 + 1024);
  EXPECT_LE(bytes_for(520, 10), 520U * (106 * 10 + 1024));
  EXPECT_LE(bytes_for(500, 100), 500U * (106 * 100 + 1024));
}

TEST(Allocation, SettingAParameterAgainMakesNone) {
  Playing playing(kitchen_sink());
  const auto steer = [&] {
    for (int frame = 0; frame < 200; ++frame) {
      EXPECT_TRUE(playing.world.set(playing.effect, "speed", 50.0 + frame % 7));
      playing.step();
    }
  };
  steer();
  EXPECT_EQ(allocations_in(steer), 0U);
}

TEST(Memory, SubEmittersThatAreAskedForFarMoreThanTheyHoldNeedNoMore) {
  EffectDef storm = linked(puff(50'000), {.trigger = Trigger::birth, .count = 1000}, puff(10));
  storm.emitters[0].sub_emitters.resize(16, storm.emitters[0].sub_emitters[0]);
  Playing playing(storm);
  EXPECT_EQ(playing.step(2).world.particle_count(), 50'010U);
  EXPECT_LT(playing.world.memory_bytes(), 50'000U * 50);
}

TEST(Memory, ForDrawingFollowsWhatIsDrawnAndAllComesBack) {
  EmitterDef emitter = fountain();
  emitter.trail.length = 0.5f;
  const Effect effect = compiled(emitter);
  World world;
  for (int index = 0; index < 300; ++index) world.play(effect, {.position = Vec2{static_cast<float>(index) * 5000, 0}});
  for (int frame = 0; frame < 4; ++frame) world.update(0.25f);
  const std::size_t before = world.memory_bytes();
  ASSERT_GT(world.draw_list(Rect{{-500, -500}, {500, 500}}).quad_count(), 50U);
  EXPECT_LT(world.memory_bytes() - before, 250'000U);

  std::ignore = world.draw_list();
  ASSERT_GT(world.memory_bytes() - before, 10'000'000U);
  world.clear();
  for (int frame = 0; frame < 4 * 100; ++frame) world.update(0.25f);
  EXPECT_LT(world.memory_bytes(), 20'000U);
}

}  // namespace
}  // namespace mote::test
