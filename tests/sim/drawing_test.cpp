// The DrawList: its quads, order, tints, bounds and culling.
#include <algorithm>
#include <cmath>

#include "sim/support/features.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

Rect box_around(const std::vector<Vec2>& points) {
  Rect box{points.at(0), points.at(0)};
  for (const Vec2 point : points) box = box.joined({point, point});
  return box;
}

/// The x of each run's first quad.
std::vector<float> run_places(const DrawList& list) {
  std::vector<float> places;
  for (const Run& run : list.runs) places.push_back(run.quads[0].center.x);
  return places;
}

TEST(Drawing, EveryFeatureDrawsTheParticlesThatItReports) {
  for (const auto& [name, effect] : features()) {
    SCOPED_TRACE(name);
    Playing playing(effect, {.position = Vec2{70, -20}});
    const std::vector<Particle> particles = playing.step(173, 144).particles();
    const DrawList list = playing.world.draw_list();
    ASSERT_EQ(list.quad_count(), particles.size());
    auto particle = particles.begin();
    for (const auto& run : list.runs) {
      for (const Quad& quad : run.quads) {
        ASSERT_TRUE(is_near(quad.center, particle->position));
        ASSERT_NEAR(static_cast<float>(quad.size) * run.size_unit, particle->size, 0.05);
        ASSERT_TRUE(is_near(quad.color, particle->color));
        ++particle;
      }
    }
  }
}

TEST(Drawing, LookingChangesNothing) {
  for (const auto& [name, effect] : features()) {
    Playing watched(effect);
    for (int frame = 0; frame < 100; ++frame) {
      std::ignore = watched.step(1, 144).world.draw_list();
      std::ignore = watched.world.bounds(watched.effect);
    }
    EXPECT_EQ(watched.world.state_hash(), Playing(effect).step(100, 144).world.state_hash()) << name;
  }
}

TEST(Drawing, TinyAndHugeSizesSurviveTheQuad) {
  for (const float size : {0.01f, 1.0f, 3000.0f, 1e6f}) {
    EmitterDef emitter = puff();
    emitter.start_size.mean = size;
    Playing playing(emitter);
    EXPECT_TRUE(is_near(corners(playing.step().run(), 0)[2], {size / 2, size / 2}, size / 1000));
  }
}

TEST(Drawing, ManyTurnsEitherWaySurviveTheQuad) {
  for (const float rotation : {-30.0f, 36'030.0f, -720'030.0f}) {
    EmitterDef emitter = puff();
    emitter.start_rotation.mean = emitter.finish_rotation.mean = rotation;
    Playing playing(emitter);
    EXPECT_TRUE(is_near(corners(playing.step().run(), 0)[2], turned_clockwise({5, 5}, rotation), 0.02f)) << rotation;
  }
}

TEST(Drawing, APlainEffectPaysForNothingRare) {
  Playing playing(fountain(), {.rotation = 30, .scale = {2, 1}});
  playing.step(10).world.move_to(playing.effect, {50, 50});
  const auto run = playing.step(10).run();
  EXPECT_TRUE(run.bases.empty() && run.frames.empty() && run.ribbon.empty());
}

TEST(Drawing, RunsGoByLayerAndThenByOrderOfPlay) {
  World world;
  const auto play = [&](float x, int layer) {
    return world.play(compiled(puff()), {.position = Vec2{x, 0}, .layer = layer});
  };
  const EffectHandle killed = play(0, 0);
  const EffectHandle first = play(1, 5);
  play(2, 0);
  play(3, -1);
  world.kill(killed);
  play(4, 0);
  world.update(kTick);
  EXPECT_EQ(run_places(world.draw_list()), (std::vector<float>{3, 2, 4, 1}));
  EXPECT_EQ(run_places(world.draw_list().layers(0, 4)), (std::vector<float>{2, 4}));
  EXPECT_TRUE(world.draw_list().layers(1, 4).runs.empty());

  world.set_layer(first, 0);
  EXPECT_EQ(run_places(world.draw_list()), (std::vector<float>{3, 1, 2, 4}));
}

TEST(Drawing, TintAndOpacityGoWithTheRunAndLeaveParticlesAlone) {
  Playing playing(puff(), {.tint = {1, 0.5f, 0, 1}});
  EXPECT_EQ(playing.step().run().tint, (Color{1, 0.5f, 0, 1}));
  playing.world.set_opacity(playing.effect, 0.25f);
  EXPECT_EQ(playing.run().tint, (Color{1, 0.5f, 0, 0.25f}));
  playing.world.set_tint(playing.effect, {0, 1, 1, 0.5f});
  EXPECT_EQ(playing.run().tint, (Color{0, 1, 1, 0.125f}));
  playing.world.set_opacity(playing.effect, 1);
  EXPECT_EQ(playing.run().tint, (Color{0, 1, 1, 0.5f}));
  EXPECT_TRUE(is_near(playing.first().color, Color{}));
}

TEST(Bounds, HoldEveryQuadAndRibbonAndLittleMore) {
  for (const auto& [name, effect] : features()) {
    SCOPED_TRACE(name);
    Playing playing(effect, {.position = Vec2{500, 300}, .rotation = 30, .scale = {1.5f, 1}});
    EXPECT_EQ(playing.world.bounds(playing.effect).has_value(), playing.count() > 0);
    playing.step(100, 144).world.set_transform(playing.effect, {{520, 300}, 50});
    const Rect drawn = box_around(picture_of(playing.step(7, 144).world).points);
    const Rect bounds = playing.world.bounds(playing.effect).value();
    EXPECT_TRUE(is_near(bounds.joined(drawn).size(), bounds.size()));
    EXPECT_TRUE(is_near(bounds.size(), drawn.size(), 80));
  }
}

TEST(Culling, NeverLeavesOutWhatTouchesTheView) {
  for (const auto& [name, effect] : features()) {
    Playing playing(effect, {.rotation = 30, .scale = {3, 2}});
    playing.step(50).world.teleport(playing.effect, {2000, 0});
    const Rect drawn = box_around(picture_of(playing.step(7, 144).world).points);
    const Vec2 far{1e4f, 1e4f};
    for (const Rect view :
         {Rect{drawn.min - far, {drawn.min.x + 0.1f, 1e4f}}, Rect{drawn.min - far, {1e4f, drawn.min.y + 0.1f}},
          Rect{{drawn.max.x - 0.1f, -1e4f}, drawn.max + far}, Rect{{-1e4f, drawn.max.y - 0.1f}, drawn.max + far}}) {
      EXPECT_FALSE(playing.world.draw_list(view).runs.empty()) << name;
    }
  }
}

TEST(Culling, SkipsAFarEffectButNeverFreezesIt) {
  for (const auto& [name, effect] : features()) {
    Playing playing(effect);
    for (int tick = 0; tick < 60; ++tick) {
      ASSERT_TRUE(playing.step().world.draw_list(Rect{{5000, 0}, {6000, 1000}}).runs.empty()) << name;
    }
    EXPECT_TRUE(picture_of(playing.world) == picture_of(Playing(effect).step(60).world)) << name;
  }
}

}  // namespace
}  // namespace mote::test
