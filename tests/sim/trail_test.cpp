// Ribbons behind particles.
#include <algorithm>
#include <cmath>

#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

/// A ribbon's cross-section.
struct Rib {
  Vec2 middle;
  float width;
  Rgba8 color;
};

std::vector<Vertex> strip_of(World& world) {
  std::vector<Vertex> strip;
  for (const Run& run : world.draw_list().runs) strip.insert(strip.end(), run.ribbon.begin(), run.ribbon.end());
  return strip;
}

/// The ribs of a lone particle's trail, without the repeated vertices that join trails.
std::vector<Rib> ribs_of(Playing& playing) {
  std::vector<Vertex> strip = strip_of(playing.world);
  const auto repeats = std::ranges::unique(
      strip, [](const Vertex& a, const Vertex& b) { return a.position == b.position && a.uv == b.uv; });
  strip.erase(repeats.begin(), repeats.end());
  std::vector<Rib> ribs;
  for (std::size_t index = 0; index + 1 < strip.size(); index += 2) {
    const Vec2 a = strip[index].position;
    const Vec2 b = strip[index + 1].position;
    const Vec2 middle = (a + b) * 0.5f;
    if (ribs.empty() || !is_near(middle, ribs.back().middle, 1e-4f))
      ribs.push_back({middle, length(a - b), strip[index].color});
  }
  return ribs;
}

Spread along_x(const std::vector<Rib>& ribs) {
  Spread x;
  for (const Rib& rib : ribs) x.add(rib.middle.x);
  return x;
}

/// Flies right at 100 px/s with a trail of half a second.
EmitterDef comet() {
  EmitterDef emitter = shot({100, 0});
  emitter.trail = {.length = 0.5f, .segments = 10, .width = 0.6f};
  return emitter;
}

TEST(Trails, ReachFromTheParticleBackAlongTheirLengthOnEveryFrame) {
  for (const int segments : {1, 7, 10, 64}) {
    EmitterDef emitter = comet();
    emitter.trail.segments = segments;
    Playing playing(emitter);
    for (int frame = 1; frame < 200; ++frame) {
      const float head = playing.step(1, 144).first().position.x;
      const std::vector<Rib> ribs = ribs_of(playing);
      ASSERT_NEAR(along_x(ribs).max, head, 0.05) << segments << " segments, frame " << frame;
      ASSERT_NEAR(along_x(ribs).min, std::max(0.0f, head - 50), 0.5) << segments << " segments, frame " << frame;
      ASSERT_LE(std::ssize(ribs), segments + 2);
    }
  }
}

TEST(Trails, OfABurstBetweenTicksStartWhereItDid) {
  EmitterDef emitter = comet();
  emitter.emission = {.duration = kForever, .continuous = false};
  emitter.shape = {.type = ShapeType::circle, .radius = 500, .edge = true};
  for (int wait = 1; wait < 12; ++wait) {
    Playing playing(emitter);
    playing.step(wait, 144).world.burst(playing.effect, 1);
    const Vec2 start = playing.first().position;
    for (const Rib& rib : ribs_of(playing.step(20, 144)))
      ASSERT_TRUE(is_near(rib.middle, start + Vec2{7, 0}, 7.1f)) << wait;
  }
}

TEST(Trails, FollowACurvedPath) {
  EmitterDef emitter = comet();
  emitter.motion = Motion::radius;
  emitter.orbit = {{100, 0}, {kSameAsStart, 0}, {180, 0}};
  Playing playing(emitter);
  const std::vector<Rib> ribs = ribs_of(playing.step(200, 144));
  ASSERT_GE(ribs.size(), 10U);
  for (const Rib& rib : ribs) {
    EXPECT_NEAR(length(rib.middle), 100, 0.5);
    EXPECT_NEAR(rib.width, 6, 0.1);
  }
}

TEST(Trails, WidthAndColourRunFromTheParticleToTheTail) {
  EmitterDef emitter = comet();
  emitter.start_color.mean = emitter.finish_color.mean = {1, 0.5f, 1, 1};
  emitter.trail.width_curve = {{0, 1}, {1, 0.5f}};
  emitter.trail.gradient = {{0, {1, 1, 1, 1}}, {1, {0, 1, 1, 0.5f}}};
  Playing playing(emitter);
  const std::vector<Rib> ribs = ribs_of(playing.step(61));
  ASSERT_GE(ribs.size(), 10U);
  for (const Rib& rib : ribs) {
    const float back = (playing.first().position.x - rib.middle.x) / 50;
    EXPECT_NEAR(rib.width, 6 - 3 * back, 0.05);
    EXPECT_TRUE(is_near(rib.color, {1 - back, 0.5f, 1, 1 - back / 2}));
  }
}

TEST(Trails, FollowWhatTheirParticlesFollowAndScaleWithThem) {
  for (const auto& [type, y] : {std::pair{PositionType::free, 0.0f}, std::pair{PositionType::grouped, 300.0f}}) {
    Playing playing(comet(), {.scale = {2, 2}, .position_type = type});
    playing.step(50).world.move_to(playing.effect, {0, 300});
    const std::vector<Rib> ribs = ribs_of(playing.step(10));
    EXPECT_NEAR(along_x(ribs).min, 100, 1);
    for (const Rib& rib : ribs) {
      EXPECT_NEAR(rib.middle.y, y, 0.01);
      EXPECT_NEAR(rib.width, 12, 0.05);
    }
  }
}

TEST(Trails, AreDrawnBeneathTheirParticles) {
  Playing playing(comet());
  const DrawList list = playing.step(30).world.draw_list();
  ASSERT_EQ(list.runs.size(), 2U);
  EXPECT_TRUE(list.runs[0].quads.empty() && list.runs[1].ribbon.empty());
}

TEST(Trails, NoTriangleJoinsOneParticlesTrailToAnothers) {
  EmitterDef emitter = comet();
  emitter.emission = stream(100).emission;
  emitter.max_particles = 40;
  emitter.life = {0.4f, 0.3f};
  emitter.source_position.variance = {0, 1e4f};
  Playing playing(emitter);
  for (int frame = 0; frame < 60; ++frame) {
    const std::vector<Vertex> strip = strip_of(playing.step(1, 45).world);
    ASSERT_FALSE(strip.empty());
    for (std::size_t index = 2; index < strip.size(); ++index) {
      const Vec2 a = strip[index - 1].position - strip[index - 2].position;
      const Vec2 b = strip[index].position - strip[index - 2].position;
      ASSERT_LT(std::abs(a.x * b.y - a.y * b.x) / 2, 20) << "a piece of a trail is 5 by 6";
    }
  }
}

TEST(Trails, AParticleAtRestHasOneOfNoLength) {
  EmitterDef emitter = comet();
  emitter.flight.velocity = {};
  Playing playing(emitter);
  for (const Vec2 point : picture_of(playing.step(40).world).points) EXPECT_LT(length(point), 7.1);
}

}  // namespace
}  // namespace mote::test
