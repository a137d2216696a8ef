// A y-down World is the mirror image of a y-up one.
#include <algorithm>

#include "sim/support/features.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

Vec2 mirrored(Vec2 v) { return {v.x, -v.y}; }

/// Plays one scene, as it looks on screen, in a World with the given axis.
Playing scene_in(YAxis axis, const Effect& effect) {
  const float up = axis == YAxis::up ? 1 : -1;
  const auto at = [&](float x, float y) { return Vec2{x, y * up}; };
  Playing playing(effect,
                  {.position = at(20, 30),
                   .rotation = 15,
                   .scale = {1.2f, 0.8f},
                   .parent = {at(5, -9), -25},
                   .report_events = true},
                  {.y_axis = axis});
  World& world = playing.world;
  const ForceHandle attractor = world.add_force({ForceType::attractor, at(60, 70), 5e4f});
  world.add_force({ForceType::wind, at(10, 40)});
  world.add_force({ForceType::vortex, at(-10, 50), 3000});
  world.add_force({ForceType::turbulence, {}, 100});
  world.add_force([](const ForceBlock& block) {
    for (std::size_t i = 0; i < block.y.size(); ++i) block.force_y[i] = -block.y[i] - block.velocity_y[i] / 4;
  });
  const ColliderHandle box = world.add_collider({.type = ColliderType::box, .position = at(70, 120), .rotation = 20});
  world.add_collider({.position = at(-200, -15), .end = at(200, 5)});

  playing.step(20).world.move_to(playing.effect, at(30, 45));
  playing.step(10).world.set_transform(playing.effect, {at(10, 40), 40, {1, 1.5f}});
  world.set_force(attractor, {ForceType::repeller, at(0, 60), 5e4f});
  world.set_collider(box, {.type = ColliderType::box, .position = at(60, 110), .rotation = 35});
  playing.step(10).world.apply_impulse({at(10, 20), 80});
  world.set_parent(playing.effect, Affine{{at(1, 0.2f), at(0.3f, 1) * up}, at(3, 8)});
  playing.step(10).world.teleport(playing.effect, at(-10, 25));
  playing.step(10).world.update(0.24f);
  return playing;
}

testing::AssertionResult are_mirror_images(std::span<const ParticleEvent> down, std::span<const ParticleEvent> up) {
  const auto mirrors = [](const ParticleEvent& a, const ParticleEvent& b) {
    return a.id == b.id && is_near(a.position, mirrored(b.position)) && is_near(a.velocity, mirrored(b.velocity)) &&
           is_near(a.normal, mirrored(b.normal));
  };
  return testing::AssertionResult(std::ranges::equal(down, up, mirrors));
}

TEST(YDown, FireStillRises) {
  Playing playing(shot({0, 60}), {.position = Vec2{320, 400}}, {.y_axis = YAxis::down});
  EXPECT_TRUE(is_near(playing.step(60).first().position, {320, 340}));
  EXPECT_EQ(playing.world.draw_list().y_axis, YAxis::down);
  EXPECT_TRUE(is_near(corners(playing.run(), 0)[2], {325, 335})) << "the picture's top right";
}

TEST(YDown, EveryFeatureMirrorsYUp) {
  std::size_t events = 0;
  for (const auto& [name, effect] : features()) {
    SCOPED_TRACE(name);
    Playing up = scene_in(YAxis::up, effect);
    Playing down = scene_in(YAxis::down, effect);

    std::vector<Particle> expected = up.particles();
    for (Particle& particle : expected) {
      particle.position = mirrored(particle.position);
      particle.velocity = mirrored(particle.velocity);
    }
    EXPECT_TRUE(are_same(down.particles(), expected, 0.01f));
    EXPECT_TRUE(std::ranges::equal(picture_of(down.world).points, picture_of(up.world).points,
                                   [](Vec2 a, Vec2 b) { return is_near(a, mirrored(b)); }));

    const Rect bounds = up.world.bounds(up.effect).value();
    EXPECT_TRUE(is_near(down.world.bounds(down.effect)->min, {bounds.min.x, -bounds.max.y}));
    EXPECT_TRUE(is_near(down.world.bounds(down.effect)->max, {bounds.max.x, -bounds.min.y}));

    EXPECT_TRUE(are_mirror_images(down.world.deaths(), up.world.deaths()));
    EXPECT_TRUE(are_mirror_images(down.world.collisions(), up.world.collisions()));
    events += std::min(up.world.deaths().size(), up.world.collisions().size());
  }
  EXPECT_GT(events, 100U);
}

TEST(YDown, TheViewIsInTheWorldsAxes) {
  Playing playing(puff(), {.position = Vec2{0, 5000}}, {.y_axis = YAxis::down});
  EXPECT_EQ(playing.step().world.draw_list(Rect{{-10, 4990}, {10, 5010}}).quad_count(), 1U);
  EXPECT_EQ(playing.world.draw_list(Rect{{-10, -5010}, {10, -4990}}).quad_count(), 0U);
}

TEST(YDown, AFilesSourcePositionStaysOnScreen) {
  EmitterDef emitter = puff();
  emitter.source_position.mean = {160, 240};
  EXPECT_TRUE(is_near(Playing(emitter, {}, {.y_axis = YAxis::down}).step().first().position, {160, 240}));
}

}  // namespace
}  // namespace mote::test
