// Seeds, instruction sets and threads.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <set>
#include <thread>

#include "sim/support/features.hpp"
#include "sim/support/instruction_sets.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

/// All that a game can see of a World.
struct Outcome {
  explicit Outcome(World world) : hash(world.state_hash()), picture(picture_of(world)) {
    for (const auto events : {world.deaths(), world.collisions()}) {
      for (const ParticleEvent& event : events) event_places.push_back(event.position);
    }
  }

  std::uint64_t hash;
  Picture picture;
  std::vector<Vec2> event_places;
};

void expect_same(const Outcome& actual, const Outcome& expected) {
  EXPECT_EQ(actual.hash, expected.hash);
  EXPECT_TRUE(actual.picture == expected.picture);
  EXPECT_TRUE(actual.event_places == expected.event_places);
}

/// One emitter with enough particles to be split between threads and, with a mutual force, to need the tree.
World crowded_world(EffectDef definition, int particles, WorldOptions options = {}) {
  for (EmitterDef& emitter : definition.emitters) {
    emitter.max_particles = particles;
    emitter.life = {0.15f, 0.1f};
  }
  Playing playing(definition, {.report_events = true}, std::move(options));
  return std::move(playing.step(13, 50).world);
}

EffectDef swarm() {
  EmitterDef emitter = fountain();
  emitter.forces = {{.type = ForceType::mutual, .strength = 50, .max_distance = 1000}};
  return {{emitter}};
}

WorldOptions on_threads(std::size_t thread_count) {
  return {.parallel_for = [=](std::size_t count, const std::function<void(std::size_t)>& job) {
    std::atomic<std::size_t> taken = 0;
    std::vector<std::thread> threads(thread_count);
    for (std::thread& thread : threads) {
      thread = std::thread([&] {
        for (std::size_t next = taken++; next < count; next = taken++) job(count - 1 - next);
      });
    }
    for (std::thread& thread : threads) thread.join();
  }};
}

TEST(Seeds, ANamedSeedGivesTheSameParticlesInAnyWorld) {
  World world({.seed = 99});
  world.play(compiled(fountain()));
  const EffectHandle named = world.play(compiled(fountain()), {.seed = 7});
  world.update(0.25f);
  EXPECT_TRUE(are_same(world.particles(named), Playing(fountain(), {.seed = 7}).step(15).particles()));
}

TEST(Seeds, OtherwiseNoTwoEmittersShareAnyParticle) {
  std::set<std::pair<float, float>> places;
  std::size_t particles = 0;
  for (const std::uint32_t seed : {0U, 1U, 2U}) {
    World world({.seed = seed});
    const Effect twins = compiled(EffectDef{{fountain(), fountain()}});
    const std::array handles{world.play(twins), world.play(twins), world.play(twins, {.seed = 1000 + seed})};
    world.update(0.25f);
    for (const EffectHandle handle : handles) {
      for (const Particle& particle : world.particles(handle)) places.emplace(particle.velocity.x, particle.size);
      particles += world.particle_count(handle);
    }
  }
  EXPECT_GT(particles, 500U);
  EXPECT_EQ(places.size(), particles);
}

TEST(Seeds, EmittersKeepTheirParticlesInAnyOrder) {
  EffectDef named = linked(fountain(), {.trigger = Trigger::death, .probability = 0.5f}, fountain());
  named.emitters.push_back(named.emitters[0]);
  named.emitters.back().name = "second parent";
  EffectDef unnamed{{fountain(), fountain(), fountain()}};
  unnamed.emitters[1].angle.mean = 10;
  unnamed.emitters[2].max_particles = 50;
  for (const EffectDef& definition : {named, unnamed}) {
    const Playing expected = std::move(Playing(definition).step(80));
    std::array<std::uint32_t, 3> order{0, 1, 2};
    while (std::ranges::next_permutation(order).found) {
      const EffectDef reordered{
          {definition.emitters[order[0]], definition.emitters[order[1]], definition.emitters[order[2]]}};
      Playing from_the_start(reordered), swapped_midway(definition);
      swapped_midway.step(40).world.set_effect(swapped_midway.effect, compiled(reordered));
      for (const Playing* playing : {&from_the_start.step(80), &swapped_midway.step(40)}) {
        for (std::uint32_t index = 0; index < order.size(); ++index) {
          std::vector<Particle> particles = playing->particles_of(index);
          for (Particle& particle : particles) particle.emitter = order[index];
          EXPECT_TRUE(are_same(particles, expected.particles_of(order[index])));
        }
      }
    }
  }
}

TEST(Seeds, NorDoTheyChangeWhenUnnamedEmittersAreGivenTheNamesThatTheyGoBy) {
  EffectDef definition{{fountain(), fountain(), fountain()}};
  definition.emitters[0].max_particles = 200;
  definition.emitters[1].name = "Emitter 1";
  const std::vector<Particle> expected = Playing(definition).step(20).particles();
  const std::vector<std::string> names = distinct_names(definition);
  EXPECT_EQ(names, (std::vector<std::string>{"Emitter 3", "Emitter 1", "Emitter 2"}));
  for (std::size_t index = 0; index < names.size(); ++index) definition.emitters[index].name = names[index];
  EXPECT_TRUE(are_same(Playing(definition).step(20).particles(), expected));
}

TEST(Seeds, AttributesAreUniformAndIndependentOfEachOtherAndOfTheLastParticle) {
  constexpr int kCount = 8000;
  EmitterDef emitter = puff(kCount);
  emitter.life = {1000, 100};
  emitter.source_position.variance = {100, 100};
  emitter.flight.velocity.variance = {1, 1};
  emitter.start_size = {200, 100};
  emitter.start_rotation = {0, 100};
  emitter.start_color = {{0.5f, 0.5f, 0.5f, 0.5f}, {0.5f, 0.5f, 0.5f, 0.5f}};

  constexpr std::size_t kDraws = 12;
  std::vector<std::array<float, kDraws>> draws;
  float last = 0;
  for (const Particle& p : Playing(emitter).step().particles()) {
    draws.push_back({p.life / 100 - 10, p.position.x / 100, p.position.y / 100, p.velocity.x, p.velocity.y,
                     p.size / 100 - 2, p.rotation / 100, 2 * p.color.r - 1, 2 * p.color.g - 1, 2 * p.color.b - 1,
                     2 * p.color.a - 1, std::exchange(last, p.velocity.x)});
  }
  for (std::size_t a = 0; a < kDraws; ++a) {
    for (std::size_t b = a; b < kDraws; ++b) {
      Spread product;
      for (const auto& draw : draws) product.add(draw[a] * draw[b]);
      EXPECT_NEAR(product.mean(), a == b ? 1 / 3.0 : 0, 4.5 / 3 / std::sqrt(kCount)) << a << " with " << b;
    }
  }
}

TEST(StateHash, TellsDifferentStatesApart) {
  EmitterDef redder = fountain();
  redder.start_color.mean.r += 0.1f;
  const std::set hashes{Playing(fountain()).step(30).world.state_hash(),
                        Playing(fountain()).step(31).world.state_hash(),
                        Playing(fountain(), {.seed = 5}).step(30).world.state_hash(),
                        Playing(fountain(), {.position = Vec2{0.01f, 0}}).step(30).world.state_hash(),
                        Playing(redder).step(30).world.state_hash()};
  EXPECT_EQ(hashes.size(), 5U);
}

TEST(StateHash, TellsApartWorldsThatLookAlikeButWillDiverge) {
  const std::vector<std::function<void(World&, EffectHandle)>> changes{
      [](World&, EffectHandle) {},
      [](World& world, EffectHandle) { world.update(kTick); },
      [](World& world, EffectHandle) { world.update(kTick / 2); },
      [](World& world, EffectHandle effect) { world.stop(effect); },
      [](World& world, EffectHandle effect) { world.set_paused(effect, true); },
      [](World& world, EffectHandle effect) { world.set_emission_paused(effect, true); },
      [](World& world, EffectHandle effect) { world.set_time_scale(effect, 2); },
      [](World& world, EffectHandle effect) { world.set_rate(effect, 2); },
      [](World& world, EffectHandle effect) { world.move_to(effect, {1, 0}); },
      [](World& world, EffectHandle effect) { world.teleport(effect, {1, 0}); },
      [](World& world, EffectHandle effect) { std::ignore = world.set(effect, "speed", 1.0); },
      [](World& world, EffectHandle) { world.kill(world.play(compiled(stream()))); },
      [](World& world, EffectHandle) { world.add_force({ForceType::wind, {1, 0}}); },
      [](World& world, EffectHandle) { world.add_collider({}); },
      [](World& world, EffectHandle) { world.set_particle_budget(5); },
      [](World& world, EffectHandle) { world.set_active_area({}); }};
  std::set<std::uint64_t> hashes{Playing(stream(1), {}, {.seed = 1}).step().world.state_hash()};
  for (const auto& change : changes) {
    Playing playing(stream(1));
    change(playing.step().world, playing.effect);
    ASSERT_EQ(playing.count(), 0);
    hashes.insert(playing.world.state_hash());
  }
  EXPECT_EQ(hashes.size(), changes.size() + 1);
}

// Every compiler and processor must reach this number. It changes only when the simulation's results are meant to.
TEST(StateHash, OfOneSeededSceneIsTheSameEverywhere) {
  for (const bool reports : {false, true})
    EXPECT_EQ(busy_world({}, 1, reports).state_hash(), 16119515132263889018U) << reports;
}

TEST(InstructionSets, AllGiveTheSameResults) {
  const Outcome busy(busy_world());
  const Outcome quiet(busy_world({}, 1, false));
  const Outcome crowded(crowded_world(swarm(), 5000));
  std::set<std::string_view> used;
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  for (const std::int64_t target : targets) {
    SCOPED_TRACE(hwy::TargetName(target));
    const OnInstructionSet chosen(target);
    used.insert(instruction_set());
    expect_same(Outcome(busy_world()), busy);
    expect_same(Outcome(busy_world({}, 1, false)), quiet);
    expect_same(Outcome(crowded_world(swarm(), 5000)), crowded);
  }
  EXPECT_GE(used.size(), std::min<std::size_t>(2, targets.size())) << "the choice of target had no effect";
}

TEST(Threads, ManyEmittersGiveTheSameResultsOnAnyNumber) {
  for (const bool reports : {false, true}) {
    const Outcome expected(busy_world({}, 6, reports));
    for (const std::size_t threads : {1U, 3U})
      expect_same(Outcome(busy_world(on_threads(threads), 6, reports)), expected);
  }
}

TEST(Threads, OneLargeEmitterGivesTheSameResultsOnAnyNumber) {
  EmitterDef bouncing = fountain();
  bouncing.colliders = {{.type = ColliderType::circle, .radius = 25, .hollow = true}};
  const EffectDef splashing = linked(bouncing, {.trigger = Trigger::collision}, fountain());
  for (const auto& [definition, particles] :
       {std::pair{EffectDef{{fountain()}}, 70'000}, std::pair{splashing, 40'000}, std::pair{swarm(), 5000}}) {
    const Outcome expected(crowded_world(definition, particles));
    for (const std::size_t threads : {1U, 3U})
      expect_same(Outcome(crowded_world(definition, particles, on_threads(threads))), expected);
  }
}

TEST(Threads, EachPartOfASplitEmitterIsDrawnInItsPlace) {
  EmitterDef swirling = fountain();
  swirling.max_particles = 20'000;
  swirling.life = {0.05f, 0.02f};
  swirling.flight.radial_acceleration = {-90, 30};
  EmitterDef reversed = swirling;
  reversed.sprite.newest_on_top = false;
  EmitterDef dressed = swirling;
  dressed.sprite.align_to_velocity = true;
  dressed.sprite.flipbook = {.columns = 3};
  dressed.trail = {.length = 0.05f, .segments = 1};

  const EffectDef definition{{swirling, dressed, reversed}};
  Playing alone(definition);
  Playing shared(definition, {}, on_threads(3));
  for (int frame = 0; frame < 6; ++frame) {
    ASSERT_TRUE(picture_of(shared.step(1, 50).world) == picture_of(alone.step(1, 50).world)) << frame;
  }
  EXPECT_GE(shared.world.draw_list().runs.size(), alone.world.draw_list().runs.size() + 2);
}

TEST(Threads, AVeryLargePoolClosesItsGapsAlikeOnAnyNumber) {
  EmitterDef emitter = fountain();
  emitter.max_particles = 120'000;
  emitter.life = {0, 0.1f};  // Each tick refills the pool, and any particle may be dead.
  EXPECT_EQ(Playing(emitter, {}, on_threads(3)).step(3).world.state_hash(),
            Playing(emitter).step(3).world.state_hash());
}

TEST(Threads, WorkIsSplitWithinALargeEmitterButNotInASmallScene) {
  const auto most_jobs = [](int particles) {
    std::size_t most = 0;
    const ParallelFor counting = [&](std::size_t count, const std::function<void(std::size_t)>& job) {
      most = std::max(most, count);
      for (std::size_t index = 0; index < count; ++index) job(index);
    };
    std::ignore = crowded_world({{fountain()}}, particles, {.parallel_for = counting}).draw_list();
    return most;
  };
  EXPECT_GE(most_jobs(100'000), 2U);
  EXPECT_EQ(most_jobs(100), 0U);
}

TEST(Threads, WorldsOnDifferentThreadsMayShareAnEffect) {
  const Effect effect = compiled(kitchen_sink());
  std::array<std::uint64_t, 3> hashes{};
  on_threads(3).parallel_for(3, [&](std::size_t job) { hashes[job] = Playing(effect).step(90).world.state_hash(); });
  for (const std::uint64_t hash : hashes) EXPECT_EQ(hash, Playing(effect).step(90).world.state_hash());
}

}  // namespace
}  // namespace mote::test
