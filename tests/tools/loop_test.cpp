#include "export/loop.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/effect_source.hpp"
#include "common/framing.hpp"
#include "common/showcase.hpp"
#include "common/timing.hpp"

namespace mote::tools {
namespace {

/// White dots that fly right at 100 pixels a second, so that x tells their age.
EmitterDef jet(Emission emission, Varied<float> life = {2, 0}, int pool = 1000) {
  EmitterDef emitter;
  emitter.max_particles = pool;
  emitter.life = life;
  emitter.flight.speed = {100, 0};
  emitter.start_size = emitter.finish_size = {10, 0};
  emitter.start_color.mean = emitter.finish_color.mean = {1, 1, 1, 1};
  emitter.emission = std::move(emission);
  return emitter;
}

Effect effect_of(std::vector<EmitterDef> emitters) { return Effect::create({std::move(emitters)}).value(); }

Loop loop_of(const Effect& effect, double length, int frames) {
  return Loop::create(effect, {.start = frame_effect(effect).start, .length = length, .frames = frames}).value();
}

std::vector<Quad> quads_of(const DrawList& list) {
  std::vector<Quad> quads;
  for (const mote::Run& run : list.runs) quads.insert(quads.end(), run.quads.begin(), run.quads.end());
  return quads;
}

/// Plays two rounds, and expects the same particles in both, none of them faded.
void expect_repeats(Loop loop, int frames) {
  std::vector<std::vector<Quad>> seen;
  for (int index = 0; index < 2 * frames; ++index) {
    const DrawList list = loop.frame(index);
    for (const mote::Run& run : list.runs) ASSERT_EQ(run.tint, Color{});
    seen.push_back(quads_of(list));
    if (index < frames) continue;
    const std::vector<Quad>& before = seen[static_cast<std::size_t>(index - frames)];
    ASSERT_EQ(seen.back().size(), before.size()) << "frame " << index;
    for (std::size_t i = 0; i < before.size(); ++i) {
      const Vec2 off = seen.back()[i].center - before[i].center;
      ASSERT_LT(std::hypot(off.x, off.y), 0.05f) << "frame " << index;
      ASSERT_NEAR(seen.back()[i].color.a, before[i].color.a, 1);
    }
  }
  EXPECT_FALSE(std::ranges::all_of(seen, &std::vector<Quad>::empty));
}

TEST(Loop, EveryEndlessShippedEffectRepeats) {
  int endless = 0;
  for (const EffectSource& source : shipped_effects()) {
    const Effect effect = open_effect(source, {}).value();
    if (!timing_of(effect.definition()).endless) continue;
    SCOPED_TRACE(source.name());
    ++endless;
    expect_repeats(Loop::create(effect, {.start = 5, .length = 1.48, .frames = 7}).value(), 7);
  }
  EXPECT_GT(endless, 30);
}

TEST(Loop, HoldsAsManyParticlesAsTheEffectWhateverItsLength) {
  std::map<std::string, std::vector<EmitterDef>> kinds{
      {"flow", {jet({.duration = kForever, .rate = 50})}},
      {"delayed and prewarmed", {jet({.duration = kForever, .rate = 50, .delay = 7, .prewarm = 2})}},
      {"slow", {jet({.duration = kForever, .rate = 0.4f}, {5, 0})}},
      {"one at a time", {jet({.duration = kForever}, {2, 0}, 1)}},
      {"held back by its pool", {jet({.duration = kForever, .rate = 900}, {2, 1}, 100)}},
      {"pulsing", {jet({.duration = kForever, .rate = 900}, {2, 0}, 100)}},
      {"refilled each tick", {jet({.duration = kForever}, {0, 0.5f}, 300)}},
      {"looping", {jet({.duration = 0.3f, .rate = 100, .loop = true, .loop_delay = 0.5f})}},
      {"bursting",
       {jet({.continuous = false, .bursts = {{.time = 1, .count = 20, .repeats = 9999, .interval = 0.7f}}})}},
      {"killed early", {jet({.duration = kForever, .rate = 50}, {9999, 0}, 80)}},
      {"with a full sub-emitter", {jet({.duration = kForever, .rate = 20}), jet({}, {2, 1}, 200)}}};
  kinds["killed early"][0].colliders = {{.position = {100, -50}, .end = {100, 50}, .response = Response::kill}};
  kinds["with a full sub-emitter"][0].sub_emitters = {{.trigger = Trigger::birth, .emitter = "child", .count = 10}};
  kinds["with a full sub-emitter"][1].name = "child";

  for (const auto& [name, emitters] : kinds) {
    const Effect effect = effect_of(emitters);
    Showcase real(effect, 0);
    double usual = 0;
    for (int step = 0; step < 400; ++step) usual += static_cast<double>(real.at(20 + 0.07 * step).quad_count()) / 400;
    for (const double length : {0.52, 3.0}) {
      SCOPED_TRACE(name + ", " + std::to_string(length));
      Loop loop = loop_of(effect, length, 40);
      double mean = 0;
      for (int index = 0; index < 40; ++index) mean += static_cast<double>(loop.frame(index).quad_count()) / 40;
      EXPECT_NEAR(mean, usual, 0.12 * usual);
      expect_repeats(loop_of(effect, length, 9), 9);
    }
  }
}

TEST(Loop, AStreamHasNoGapOrClumpWhereItJoinsAndIsDrawnInOrder) {
  for (const bool newest_on_top : {true, false}) {
    EmitterDef emitter = jet({.duration = kForever, .rate = 23});
    emitter.sprite.newest_on_top = newest_on_top;
    Loop loop = loop_of(effect_of({emitter}), 0.52, 13);
    for (int index = 0; index < 13; ++index) {
      const std::vector<Quad> quads = quads_of(loop.frame(index));
      ASSERT_NEAR(static_cast<double>(quads.size()), 46, 1.5);
      for (std::size_t i = 1; i < quads.size(); ++i) {
        ASSERT_NEAR(quads[i].center.x - quads[i - 1].center.x, (newest_on_top ? -100 : 100) / 23.0, 0.2);
      }
    }
  }
}

TEST(Loop, EmittersKeepTheirLayersAndWhatHappensOnceIsNotRepeated) {
  std::vector emitters{jet({}), jet({.duration = kForever, .rate = 20}), jet({.duration = 0.5f, .rate = 50}),
                       jet({.continuous = false, .bursts = {{.count = 1}}}, {9999, 0}),
                       jet({.duration = kForever, .rate = 20})};
  emitters[0].name = "beneath";
  emitters[4].sub_emitters = {{.emitter = "beneath"}};
  for (float shade = 0; EmitterDef & emitter : emitters) {
    emitter.start_color.mean.r = emitter.finish_color.mean.r = shade++ / 5;
  }
  std::vector<int> layers;
  Loop loop = loop_of(effect_of(emitters), 0.5, 5);
  for (const Quad& quad : quads_of(loop.frame(2))) layers.push_back((quad.color.r + 25) / 51);
  EXPECT_TRUE(std::ranges::is_sorted(layers));
  EXPECT_EQ(std::ranges::count(layers, 2), 0);
  EXPECT_EQ(std::ranges::count(layers, 3), 1);
  for (const int layer : {0, 1, 4}) EXPECT_NEAR(static_cast<double>(std::ranges::count(layers, layer)), 40, 1) << layer;
}

TEST(Loop, CyclesKeepTheirDelays) {
  const Emission pulse{.duration = 0.2f, .rate = 50, .loop = true, .loop_delay = 0.8f};
  Emission later = pulse;
  later.delay = 0.5f;
  const Effect effect = effect_of({jet(pulse, {0.2f, 0}), jet(later, {0.1f, 0})});
  Showcase real(effect, 0);
  Loop loop = Loop::create(effect, {.start = 2.25, .length = 2, .frames = 20}).value();
  for (int index = 0; index < 20; ++index) {
    EXPECT_NEAR(static_cast<double>(loop.frame(index).quad_count()),
                static_cast<double>(real.at(2.25 + 0.1 * index).quad_count()), 1);
  }
}

TEST(Loop, RefusesParticlesThatOutliveAnyLoop) {
  const auto refusal = [](float life, double length) {
    const Effect effect = effect_of({jet({.duration = kForever, .rate = 60}, {life, 0}, 100'000)});
    return Loop::create(effect, {.length = length}).error().message;
  };
  EXPECT_NE(refusal(1000, 60).find("ten minutes"), std::string::npos);
  EXPECT_NE(refusal(30, 1 / 60.0).find("longer"), std::string::npos);
}

}  // namespace
}  // namespace mote::tools
