#include "sim/support/features.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

/// A few shells a second, each of which ends in 100 sparks.
Effect fireworks(int pool = 8) {
  EmitterDef shells = stream(3, 0.7f);
  shells.max_particles = pool;
  EmitterDef sparks = fountain();
  sparks.max_particles = 600;
  return compiled(linked(shells, {.trigger = Trigger::death, .count = 100}, sparks));
}

/// The mean counts of 20 fountains and 20 of another effect, and the most that there were in all.
struct Counts {
  Counts(const Effect& other, std::size_t budget) {
    World world({.particle_budget = budget});
    std::vector<EffectHandle> handles;
    handles.reserve(40);
    const Effect first = compiled(fountain());
    for (int index = 0; index < 40; ++index) handles.push_back(world.play(index % 2 == 0 ? first : other));
    for (int frame = 0; frame < 1200; ++frame) {
      world.update(kTick);
      most = std::max(most, world.particle_count());
      for (std::size_t index = 0; frame >= 600 && index < handles.size(); ++index) {
        means[index % 2] += static_cast<double>(world.particle_count(handles[index])) / 600;
      }
    }
  }

  std::array<double, 2> means{};
  std::size_t most = 0;
};

TEST(Budget, HoldsEvenlyOverSubEmittersAndPlainEffects) {
  const Effect cascade = compiled(linked(stream(100, 0.5f), {.trigger = Trigger::death, .count = 3}, stream(0, 0.8f)));
  for (const Effect& effect : {fireworks(), fireworks(100), cascade}) {
    const Counts free(effect, 0);
    for (const double budget : {3000.0, 800.0}) {
      const Counts held(effect, static_cast<std::size_t>(budget));
      const double share = budget / (free.means[0] + free.means[1]);
      EXPECT_LE(static_cast<double>(held.most), 1.1 * budget);
      EXPECT_NEAR(held.means[0] / free.means[0], share, 0.25 * share) << budget;
      EXPECT_NEAR(held.means[1] / free.means[1], share, 0.25 * share) << budget;
    }
  }
}

TEST(Budget, HoldsFromTheFirstFrameOverPrewarmedEffectsAndBursts) {
  EmitterDef prewarmed = fountain();
  prewarmed.emission.prewarm = 2;
  for (const EmitterDef& emitter : {prewarmed, puff(120)}) {
    World world({.particle_budget = 6000});
    const Effect effect = compiled(emitter);
    std::vector<EffectHandle> handles(300);
    for (EffectHandle& handle : handles) handle = world.play(effect);
    EXPECT_NEAR(static_cast<double>(world.particle_count()), 6000, 600);
    for (const EffectHandle handle : {handles.front(), handles.back()}) {
      EXPECT_NEAR(static_cast<double>(world.particle_count(handle)), 20, 6);
    }
  }
}

TEST(Budget, HasRoomAgainAsSoonAsEffectsAreKilled) {
  World world({.particle_budget = 500});
  std::vector<EffectHandle> handles(100);
  for (EffectHandle& handle : handles) handle = world.play(compiled(fountain()));
  world.update(0.25f);
  for (const EffectHandle handle : handles) world.kill(handle);
  EXPECT_EQ(world.particle_count(world.play(compiled(puff(300)))), 300U);
}

TEST(Budget, IsNotSpentOnEffectsThatSleep) {
  for (const bool area_first : {false, true}) {
    World world({.particle_budget = 1000});
    const auto look_at = [&](float x) { world.set_active_area({{x - 10, -10}, {x + 10, 10}}); };
    if (area_first) look_at(0);
    const Effect effect = compiled(fountain());
    std::vector<EffectHandle> handles(100);
    float x = -5000;
    for (EffectHandle& handle : handles) handle = world.play(effect, {.position = Vec2{x += 5000, 0}, .prewarm = 3});
    look_at(0);
    EXPECT_EQ(world.particle_count(handles.front()) > 100, area_first);
    world.update(kTick);
    look_at(x);
    EXPECT_GT(world.particle_count(handles.back()), 100U);
  }
}

TEST(Budget, ThatIsLoweredHoldsAtOnceAndOneThatIsLiftedLetsAllComeBack) {
  World world;
  for (int index = 0; index < 20; ++index) world.play(fireworks()), world.play(compiled(fountain()));
  const auto mean_of_next = [&](int frames) {
    Spread counts;
    for (int frame = 0; frame < frames; ++frame)
      world.update(kTick), counts.add(static_cast<double>(world.particle_count()));
    return counts.mean();
  };
  mean_of_next(200);
  const double free = mean_of_next(200);
  world.set_particle_budget(100);
  EXPECT_LE(world.particle_count(), 110U);
  EXPECT_NEAR(mean_of_next(400), 95, 15);
  world.set_particle_budget(0);
  mean_of_next(200);
  EXPECT_NEAR(mean_of_next(200), free, free / 10);
}

}  // namespace
}  // namespace mote::test
