#include <algorithm>
#include <cmath>
#include <random>

#include "sim/support/features.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

constexpr Rect kHere{{-300, -300}, {300, 300}};
constexpr Rect kFarAway{{1e6f, 0}, {1e6f + 600, 600}};

/// One effect that sleeps for some ticks after it has played for others, and its twin that never does.
struct Twins {
  Twins(const Effect& effect, int awake, int asleep, const PlayOptions& options = {})
      : sleeper(effect, options), twin(effect, options) {
    sleeper.step(awake).world.set_active_area(kFarAway);
    slept = sleeper.step(asleep).world.is_asleep(sleeper.effect);
    sleeper.world.set_active_area(kHere);
    twin.step(awake + asleep);
  }

  Playing sleeper, twin;
  bool slept = false;
};

EmitterDef geyser() {
  EmitterDef emitter = stream(200, 0.5f);
  emitter.emission = {.duration = 0.7f, .rate = 200, .loop = true, .loop_delay = 1.5f};
  return emitter;
}

TEST(Sleep, AFarEffectIsNeitherDrawnNorCountedButKeepsItsTime) {
  Playing playing(fountain());
  World& world = playing.step(30).world;
  world.set_active_area(kFarAway);
  playing.step(90);
  EXPECT_TRUE(world.is_asleep(playing.effect) && world.is_playing(playing.effect));
  EXPECT_TRUE(world.draw_list().runs.empty());
  EXPECT_EQ(world.particle_count(), 0U);
  EXPECT_NEAR(world.time(playing.effect), 2, 1e-6);
  world.set_active_areas({});
  EXPECT_GT(world.draw_list().quad_count(), 100U);
  EXPECT_NEAR(world.time(playing.effect), 2, 1e-6);
}

TEST(Sleep, EveryFeatureWakesLookingAsIfItHadNeverStopped) {
  for (const auto& [name, effect] : features()) {
    for (const auto& [awake, asleep] : {std::pair{0, 20}, {0, 700}, {400, 333}}) {
      SCOPED_TRACE(name + ", " + std::to_string(awake) + ", " + std::to_string(asleep));
      const Twins twins(effect, awake, asleep, {.keep = true});
      const auto count = static_cast<double>(twins.twin.count());
      EXPECT_NEAR(twins.sleeper.count(), count, 2 + 3 * std::sqrt(count));
      EXPECT_NEAR(twins.sleeper.world.time(twins.sleeper.effect), (awake + asleep) / 60.0, 1e-6);
    }
  }
}

TEST(Sleep, ALoopWakesAtItsPlaceInTheCycle) {
  for (int asleep = 1; asleep < 2000; asleep += 61) {
    const Twins twins(compiled(geyser()), 200, asleep);
    ASSERT_TRUE(twins.slept);
    EXPECT_NEAR(twins.sleeper.count(), twins.twin.count(), 2) << asleep;
  }
}

TEST(Sleep, NothingThatWouldShowInTheAreaIsAsleep) {
  std::mt19937 random(7);
  for (const auto& [name, effect] : features()) {
    for (const int surroundings : {0, 1, 2}) {
      const PlayOptions options{
          .rotation = static_cast<float>(random() % 360), .scale = {1.5f, 0.7f}, .seed = random()};
      Playing watched(effect, options), twin(effect, options);
      for (World* world : {&watched.world, &twin.world}) {
        if (surroundings == 1) world->add_force({ForceType::wind, {900, 0}});
        if (surroundings == 2) world->add_collider({.position = {-500, -200}, .end = {500, 150}, .bounce = 1});
      }
      Rect drawn{};
      for (int look = 0; look < 30; ++look)
        drawn = drawn.joined(twin.step(1, 10).world.bounds(twin.effect).value_or(drawn));
      for (const Rect area : {Rect{{drawn.max.x, -1e5f}, {1e5f, 1e5f}}, Rect{{-1e5f, drawn.max.y}, {1e5f, 1e5f}},
                              Rect{{-1e5f, -1e5f}, {drawn.min.x, 1e5f}}, Rect{{-1e5f, -1e5f}, {1e5f, drawn.min.y}}}) {
        watched.world.set_active_area(area);
        EXPECT_FALSE(watched.step().world.is_asleep(watched.effect)) << name << ", " << surroundings;
      }
    }
  }
}

TEST(Sleep, ATweakOrARareTriggerThatCarriesParticlesIntoTheAreaIsSeen) {
  const Rect left{{-900, -50}, {-400, 50}};
  EmitterDef jet = stream(60, 1);
  jet.flight.speed.mean = 600;
  jet.flight.speed_curve = {{0, 1}, {1, 0.9f}};
  Playing turned(jet, {.position = Vec2{}});
  turned.world.set_active_area(left);
  ASSERT_TRUE(turned.step(10).world.is_asleep(turned.effect));
  ASSERT_TRUE(turned.world.set(turned.effect, "angle", 180.0));
  EXPECT_GT(turned.step(200).world.draw_list(left).quad_count(), 10U);

  Playing rare(linked(stream(10, 0.5f), {.probability = 1e-6f}, shot({-600, 0}, 1)));
  rare.world.set_active_area(left);
  EXPECT_FALSE(rare.step().world.is_asleep(rare.effect));
}

TEST(Sleep, AWindThatRisesOrDropsShowsAsIfNothingSlept) {
  Playing playing(stream(60, 1));
  World& world = playing.step(100).world;
  world.set_active_area(kFarAway);
  const ForceHandle wind = playing.step(100).world.add_force({ForceType::wind, {1000, 0}});
  playing.step(600).world.set_active_area({{200, -50}, {600, 50}});
  EXPECT_GT(playing.first().position.x, 450);
  world.remove_force(wind);
  EXPECT_FALSE(playing.step(2).world.is_asleep(playing.effect));
}

TEST(Sleep, AKeptEffectThatIsRevivedFarAwayFinishesAgain) {
  Playing playing(puff(1, 0.1f), {.keep = true});
  World& world = playing.world;
  world.set_active_area(kFarAway);
  ASSERT_TRUE(playing.step(30).world.is_asleep(playing.effect));
  EmitterDef longer = stream(10, 0.1f);
  longer.emission.duration = 2;
  world.set_effect(playing.effect, compiled(longer));
  std::size_t finished = 0;
  for (int frame = 0; frame < 200; ++frame) finished += playing.step().world.finished().size();
  EXPECT_EQ(finished, 1U);
}

TEST(Sleep, OneShotsFinishOnTime) {
  for (const float duration : {0.2f, 40.0f}) {
    EmitterDef emitter = stream(30, 1);
    emitter.emission.duration = duration;
    std::array<int, 2> frames{};
    for (const std::size_t far : {0U, 1U}) {
      Playing playing(emitter);
      playing.world.set_active_area(far == 1 ? kFarAway : kHere);
      while (playing.step().world.finished().empty() && ++frames[far] < 5000) {
        if (frames[far] == 600) {
          EXPECT_EQ(playing.world.is_asleep(playing.effect), far == 1);
        }
      }
    }
    EXPECT_NEAR(frames[1], frames[0], duration < 1 ? 0 : 2);
  }
}

TEST(Sleep, NotForWhatReportsEventsOrFeelsAForceOfTheGames) {
  World world;
  const EffectHandle reporting = world.play(compiled(fountain()), {.mask = 1, .report_events = true});
  const EffectHandle pushed = world.play(compiled(fountain()), {.mask = 2});
  const EffectHandle plain = world.play(compiled(fountain()), {.mask = 1});
  world.set_active_area(kFarAway);
  world.update(kTick);
  world.add_force([](const ForceBlock&) {}, 2);
  world.update(kTick);
  EXPECT_FALSE(world.is_asleep(reporting) || world.is_asleep(pushed));
  EXPECT_TRUE(world.is_asleep(plain));
}

TEST(Sleep, NotWhileATrailThatAMoveLeftBehindLasts) {
  Playing playing(stream(60, 1), {.position = Vec2{}});
  World& world = playing.step(30).world;
  world.set_active_area(kHere);
  world.teleport(playing.effect, kFarAway.min);
  EXPECT_GT(playing.step(30).world.draw_list(kHere).quad_count(), 20U);
  for (int frame = 0; frame < 40; ++frame) playing.step().world.move_to(playing.effect, kFarAway.min);
  EXPECT_TRUE(world.is_asleep(playing.effect));
  world.teleport(playing.effect, {});
  EXPECT_GT(playing.step(5).world.draw_list(kHere).quad_count(), 3U);
}

TEST(Sleep, SplitScreensKeepBothViewsAwakeWhicheverWayYRuns) {
  for (const YAxis y_axis : {YAxis::up, YAxis::down}) {
    World world({.y_axis = y_axis});
    std::vector<EffectHandle> handles;
    for (const float y : {0.0f, 5000.0f, -5000.0f})
      handles.push_back(world.play(compiled(fountain()), {.position = Vec2{0, y}}));
    world.set_active_areas(std::array{kHere, Rect{{-10, 4900}, {10, 5100}}});
    world.update(kTick);
    EXPECT_FALSE(world.is_asleep(handles[0]) || world.is_asleep(handles[1]));
    EXPECT_TRUE(world.is_asleep(handles[2]));
  }
}

TEST(Sleep, ACameraThatRoamsAndJumpsFindsAllAwakeAndReplaysExactly) {
  World world;
  std::vector<EffectHandle> handles;
  handles.reserve(60);
  const std::array effects{compiled(fountain()), compiled(geyser())};
  for (std::size_t index = 0; index < 60; ++index) {
    handles.push_back(world.play(effects[index % 2], {.position = Vec2{static_cast<float>(index) * 500, 0}}));
  }
  const auto roam = [&](bool draws) {
    for (int frame = 0; frame < 300; ++frame) {
      const int x = frame * 20 + frame / 70 * 5000;
      const Vec2 center{static_cast<float>(x), 0};
      world.set_active_area({center + kHere.min, center + kHere.max});
      EXPECT_FALSE(world.is_asleep(handles[static_cast<std::size_t>(x + 250) / 500])) << frame;
      world.update(0.013f);
      if (draws) std::ignore = world.draw_list();
    }
    return world.state_hash();
  };
  roam(false);
  Snapshot snapshot;
  world.save(snapshot);
  const std::uint64_t first = roam(true);
  world.restore(snapshot);
  EXPECT_EQ(roam(false), first);
  EXPECT_GT(std::ranges::count_if(handles, [&](EffectHandle handle) { return world.is_asleep(handle); }), 50);
}

}  // namespace
}  // namespace mote::test
