#include "editor/model/playback.hpp"

#include <cmath>

#include "tools/editor/fixtures.hpp"

namespace mote::editor {
namespace {

std::vector<Particle> particles_of(Playback& playback) { return playback.world().particles(playback.handle()); }

void play_ticks(Playback& playback, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) playback.advance(1 / 60.f);
}

void expect_same_picture(Playback& a, Playback& b) {
  const std::vector<Particle> left = particles_of(a);
  const std::vector<Particle> right = particles_of(b);
  ASSERT_FALSE(left.empty());
  ASSERT_EQ(left.size(), right.size());
  for (std::size_t index = 0; index < left.size(); ++index) {
    EXPECT_NEAR(left[index].position.x, right[index].position.x, 0.01);
    EXPECT_NEAR(left[index].position.y, right[index].position.y, 0.01);
  }
}

TEST(Playback, AChangeWhilePausedShowsAsIfItHadAlwaysBeenSo) {
  for (const Playback::Path& path :
       {Playback::Path(), Playback::Path([](double time) { return Vec2{static_cast<float>(time * 90), 0}; })}) {
    EmitterDef faster = starter_emitter();
    faster.flight.speed.mean = 400;
    Playback changed(effect_of({starter_emitter()}));
    Playback always(effect_of({faster}));
    for (Playback* playback : {&changed, &always}) {
      playback->set_path(path);
      play_ticks(*playback, 45);
    }
    changed.paused = true;
    changed.set_effect(always.effect());
    expect_same_picture(changed, always);
  }
}

TEST(Playback, SteppingBackAndOnReturnsToTheSameTick) {
  Playback stepped(effect_of({starter_emitter()}));
  Playback played(stepped.effect());
  stepped.seek(0.5);
  stepped.step(-1);
  EXPECT_TRUE(stepped.paused);
  stepped.advance(0.1f);
  stepped.step(1);
  play_ticks(played, 30);
  expect_same_picture(stepped, played);
}

TEST(Playback, SlowMotionSlowsTheClock) {
  Playback playback(effect_of({starter_emitter()}));
  playback.speed = 0.25f;
  play_ticks(playback, 60);
  EXPECT_NEAR(playback.world().time(playback.handle()), 0.25, 1e-4);
}

TEST(Playback, OnlyAnUnlockedSeedChangesFromRunToRun) {
  Playback playback(effect_of({starter_emitter()}));
  const auto run = [&] {
    playback.restart();
    play_ticks(playback, 20);
    return particles_of(playback);
  };
  const std::vector<Particle> first = run();
  EXPECT_EQ(run(), first);
  playback.seed_locked = false;
  EXPECT_NE(run(), first);
}

TEST(Playback, AnEffectThatEndsPlaysAgainIfItLoops) {
  EmitterDef puff = starter_emitter();
  puff.emission.duration = 0.1f;
  puff.life = {0.5f, 0};
  for (const bool looping : {true, false}) {
    Playback playback(effect_of({puff}));
    playback.looping = looping;
    play_ticks(playback, 75);
    EXPECT_EQ(particles_of(playback).empty(), !looping);
  }
}

TEST(Playback, MovingTheEmitterOrItsParentTellsThePositionTypesApart) {
  const auto follows = [](PositionType type, Mover mover) {
    Playback playback(effect_of({starter_emitter()}));
    playback.set_position_type(type);
    playback.mover = mover;
    play_ticks(playback, 10);
    playback.shift({1000, 0});
    play_ticks(playback, 1);
    return particles_of(playback).front().position.x > 900;
  };
  EXPECT_FALSE(follows(PositionType::free, Mover::parent));
  EXPECT_TRUE(follows(PositionType::relative, Mover::parent));
  EXPECT_FALSE(follows(PositionType::relative, Mover::emitter));
  EXPECT_TRUE(follows(PositionType::grouped, Mover::emitter));
}

}  // namespace
}  // namespace mote::editor
