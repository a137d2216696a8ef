// Where particles are born.
#include <cmath>

#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

constexpr int kBirths = 4000;

std::vector<Particle> born_in(const Shape& shape, float angle = 0, float speed = 0) {
  EmitterDef emitter = puff(kBirths);
  emitter.shape = shape;
  emitter.angle.mean = angle;
  emitter.flight.speed.mean = speed;
  std::vector<Particle> particles = Playing(emitter).step().particles();
  for (Particle& particle : particles) particle.position = particle.position - particle.velocity * kTick;
  return particles;
}

/// The share of a shape's births that fall within a region.
double share(const Shape& shape, bool (*within)(Vec2)) {
  int count = 0;
  for (const Particle& particle : born_in(shape)) count += within(particle.position) ? 1 : 0;
  return static_cast<double>(count) / kBirths;
}

/// Four standard errors of a share, at most.
constexpr double kChance = 0.032;

bool is_at(float value, float expected) { return std::abs(value - expected) < 0.02f; }

Shape on_edge(Shape shape) {
  shape.edge = true;
  return shape;
}

Shape outward(Shape shape) {
  shape.launch_outward = true;
  return shape;
}

/// An L: a 100 by 20 foot and a 20 by 60 upright on its left end.
Shape ell() {
  return {.type = ShapeType::polygon, .points = {{0, 0}, {100, 0}, {100, 20}, {20, 20}, {20, 80}, {0, 80}}};
}

TextureRef picture_with_alpha(int width, const std::vector<std::uint8_t>& alphas) {
  std::vector<std::uint8_t> rgba;
  for (const std::uint8_t alpha : alphas) rgba.insert(rgba.end(), {255, 255, 255, alpha});
  return Texture::from_pixels(width, static_cast<int>(alphas.size()) / width, rgba, Alpha::straight).value();
}

TEST(Shapes, ALineIsCentredAndTurnsClockwise) {
  const Shape line{.type = ShapeType::line, .size = {200, 50}, .rotation = 45};
  EXPECT_EQ(share(line, [](Vec2 p) { return is_at(p.y, -p.x) && length(p) <= 100.01f; }), 1);
  EXPECT_NEAR(share(line, [](Vec2 p) { return p.x > 0 && length(p) > 50; }), 0.25, kChance);
}

TEST(Shapes, ABoxIsEvenOverItsAreaOrItsOutline) {
  const Shape box{.type = ShapeType::box, .size = {300, 100}};
  EXPECT_EQ(share(box, [](Vec2 p) { return std::abs(p.x) <= 150 && std::abs(p.y) <= 50; }), 1);
  EXPECT_NEAR(share(box, [](Vec2 p) { return p.x > 50 && p.y > -25; }), 0.25, kChance);
  EXPECT_EQ(share(on_edge(box), [](Vec2 p) { return is_at(std::abs(p.x), 150) || is_at(std::abs(p.y), 50); }), 1);
  EXPECT_NEAR(share(on_edge(box), [](Vec2 p) { return is_at(p.y, 50); }), 3 / 8.0, kChance);
}

TEST(Shapes, ACircleIsEvenOverItsAreaOrItsOutline) {
  const Shape circle{.type = ShapeType::circle, .radius = 80, .inner_radius = 40};
  EXPECT_EQ(share(circle, [](Vec2 p) { return length(p) <= 80.01f; }), 1);
  EXPECT_NEAR(share(circle, [](Vec2 p) { return length(p) < 40; }), 0.25, kChance);
  EXPECT_EQ(share(on_edge(circle), [](Vec2 p) { return is_at(length(p), 80); }), 1);
  EXPECT_NEAR(share(on_edge(circle), [](Vec2 p) { return p.y < -40; }), 1 / 3.0, kChance);
}

TEST(Shapes, ARingIsEvenBetweenItsRadii) {
  const Shape ring{.type = ShapeType::ring, .radius = 90, .inner_radius = 30};
  EXPECT_EQ(share(ring, [](Vec2 p) { return length(p) >= 29.99f && length(p) <= 90.01f; }), 1);
  EXPECT_NEAR(share(ring, [](Vec2 p) { return length(p) < 60; }), 3 / 8.0, kChance);
  EXPECT_EQ(share(on_edge(ring), [](Vec2 p) { return is_at(length(p), 90) || is_at(length(p), 30); }), 1);
}

TEST(Shapes, AnArcRunsFromItsStartEitherWay) {
  for (const auto& [start, sweep] : {std::pair{90.0f, 90.0f}, std::pair{180.0f, -90.0f}}) {
    const Shape arc{.type = ShapeType::arc, .radius = 90, .inner_radius = 30, .arc_start = start, .arc_sweep = sweep};
    EXPECT_EQ(share(arc, [](Vec2 p) { return p.x <= 0.01f && p.y >= -0.01f && length(p) >= 29.99f; }), 1);
    EXPECT_NEAR(share(arc, [](Vec2 p) { return p.y > -p.x; }), 0.5, kChance);
  }
}

TEST(Shapes, AConcavePolygonIsEvenOverItsAreaOrItsOutlineWhicheverWayItWinds) {
  Shape backwards = ell();
  backwards.points = {backwards.points.rbegin(), backwards.points.rend()};
  for (const Shape& polygon : {ell(), backwards}) {
    EXPECT_EQ(share(polygon, [](Vec2 p) { return p.x > -0.01f && p.y > -0.01f && (p.x < 20.01f || p.y < 20.01f); }), 1);
    EXPECT_NEAR(share(polygon, [](Vec2 p) { return p.y > 20; }), 1200 / 3200.0, kChance);
    EXPECT_NEAR(share(on_edge(polygon), [](Vec2 p) { return is_at(p.y, 0); }), 100 / 360.0, kChance);
    for (const Particle& p : born_in(outward(on_edge(polygon)), 0, 1)) {
      if (is_at(p.position.y, 0) && p.position.x > 1 && p.position.x < 99) {
        ASSERT_TRUE(is_near(p.velocity, {0, -1}));
      }
    }
  }
}

TEST(Shapes, ATriangleIsEvenTowardItsTip) {
  const Shape triangle{.type = ShapeType::polygon, .points = {{-50, 0}, {50, 0}, {20, 100}}};
  EXPECT_NEAR(share(triangle, [](Vec2 p) { return p.y > 50; }), 0.25, kChance);
}

TEST(Shapes, AMasksAlphaIsTheDensityWithItsTopRowUp) {
  const Shape mask{.type = ShapeType::mask, .size = {200, 100}, .mask = picture_with_alpha(2, {240, 0, 0, 80})};
  EXPECT_EQ(share(mask, [](Vec2 p) { return p.x * p.y <= 0 && std::abs(p.x) <= 100 && std::abs(p.y) <= 50; }), 1);
  EXPECT_NEAR(share(mask, [](Vec2 p) { return p.x < 0 && p.y > 0; }), 0.75, kChance);
  EXPECT_NEAR(share(mask, [](Vec2 p) { return p.x < -50 && p.y > 25; }), 0.75 / 4, kChance);
}

TEST(Shapes, AMasksEdgeLeavesOutItsInside) {
  const Shape mask{
      .type = ShapeType::mask, .mask = picture_with_alpha(10, std::vector<std::uint8_t>(100, 255)), .edge = true};
  EXPECT_EQ(share(mask, [](Vec2 p) { return std::abs(p.x) >= 39.9f || std::abs(p.y) >= 39.9f; }), 1);
}

TEST(Shapes, WithoutAMaskTheSpritesTextureServes) {
  EmitterDef emitter = puff(100);
  emitter.shape.type = ShapeType::mask;
  emitter.sprite.texture = picture_with_alpha(2, {0, 255});
  Spread x;
  for (const Particle& particle : Playing(emitter).step().particles()) x.add(particle.position.x);
  EXPECT_NEAR(x.min, 2, 2);
  EXPECT_NEAR(x.max, 48, 2);
}

TEST(Shapes, AsAMaskASpriteInAnAtlasIsItsOwnRegionAlone) {
  EmitterDef emitter = puff(100);
  emitter.shape.type = ShapeType::mask;
  emitter.sprite = {.texture = picture_with_alpha(4, {255, 255, 0, 255}), .region_origin = {2, 0}};
  for (const Particle& particle : Playing(emitter).step().particles()) ASSERT_GE(particle.position.x, 0);
}

TEST(Shapes, OnesWithNoAreaStillEmitNearby) {
  for (const Shape& shape : std::vector<Shape>{
           {.type = ShapeType::box, .size = {0, 0}},
           {.type = ShapeType::circle, .radius = 0},
           {.type = ShapeType::ring, .radius = 10, .inner_radius = 20},
           {.type = ShapeType::arc, .arc_sweep = 0},
           {.type = ShapeType::polygon},
           {.type = ShapeType::polygon, .points = {{1, 1}}},
           {.type = ShapeType::polygon, .points = {{0, 0}, {1, 1}, {1, 1}, {2, 2}}},
           {.type = ShapeType::mask, .mask = picture_with_alpha(1, {0})},
           {.type = ShapeType::mask, .mask = Texture::from_host(8, 8, GlTextureName{1}, Alpha::straight).value()}}) {
    for (const Shape& variant : {outward(shape), outward(on_edge(shape))}) {
      EXPECT_EQ(share(variant, [](Vec2 p) { return length(p) < 75; }), 1) << static_cast<int>(shape.type);
    }
  }
}

TEST(Shapes, LaunchingOutwardMeasuresTheAngleFromTheWayOut) {
  for (const float angle : {0.0f, 90.0f}) {
    for (const Particle& p :
         born_in({.type = ShapeType::ring, .inner_radius = 10, .rotation = 33, .launch_outward = true}, angle, 60)) {
      ASSERT_TRUE(is_near(p.velocity, turned_clockwise(p.position * (60 / length(p.position)), -angle), 0.05f));
    }
  }
  for (const Particle& p : born_in(outward(on_edge({.type = ShapeType::box})), 0, 60)) {
    if (std::abs(p.position.y) < 49) {
      ASSERT_TRUE(is_near(p.velocity, {p.position.x > 0 ? 60.0f : -60.0f, 0}));
    }
  }
}

}  // namespace
}  // namespace mote::test
