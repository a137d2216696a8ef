// Mass, launch and forces, against a plain model in double precision.
#include <algorithm>
#include <cmath>
#include <complex>

#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

using Point = std::complex<double>;

Point point_of(Vec2 v) { return {v.x, v.y}; }
Vec2 vec_of(Point p) { return {static_cast<float>(p.real()), static_cast<float>(p.imag())}; }

struct Body {
  Point position;
  Point velocity;
  double mass;
};

/// Particles strewn over a disc, whose size is their mass.
EmitterDef cloud(int count, float radius = 80) {
  EmitterDef emitter = puff(count);
  emitter.shape = {.type = ShapeType::circle, .radius = radius};
  emitter.flight.velocity.variance = {40, 40};
  emitter.mass = {2, 1.5f};
  emitter.start_size.mean = 1;
  emitter.size_from_mass = true;
  return emitter;
}

std::vector<Body> bodies_of(const Playing& playing) {
  std::vector<Body> bodies;
  for (const Particle& p : playing.particles()) bodies.push_back({point_of(p.position), point_of(p.velocity), p.size});
  return bodies;
}

/// The direction from a body to `centre`, over the clamped distance to the given power.
Point pull(const Force& force, Point centre, const Body& body, int power) {
  const bool reaches_far = force.type == ForceType::repeller || force.type == ForceType::vortex;
  const double farthest = force.max_distance > 0 ? force.max_distance : reaches_far ? 50.0f : 25.0f;
  const double distance = std::abs(centre - body.position);
  if (distance == 0 || (force.radius > 0 && distance > force.radius)) return 0;
  return (centre - body.position) / distance /
         std::pow(std::clamp<double>(distance, force.min_distance, farthest), power);
}

Point force_on(const Body& body, const Force& force, const std::vector<Body>& all) {
  const double strength = force.strength;
  const Point place = point_of(force.vector);
  Point sum;
  switch (force.type) {
    case ForceType::attractor: return strength * body.mass * pull(force, place, body, 2);
    case ForceType::repeller: return -strength * pull(force, place, body, 2);
    case ForceType::vortex: return strength * pull(force, place, body, 1) * Point(0, -1);
    case ForceType::wind: return place;
    case ForceType::drag: return -strength * body.velocity;
    default:
      for (const Body& other : all) sum += other.mass * pull(force, other.position, body, 2);
      return strength * body.mass * sum;
  }
}

/// Plays on for half a second beside the model.
void expect_like_the_model(Playing& playing, const std::vector<Force>& forces, Vec2 gravity) {
  std::vector<Body> model = bodies_of(playing.step());
  for (int tick = 0; tick < 30; ++tick) {
    const std::vector<Body> at_start = model;
    for (Body& body : model) {
      Point total;
      for (const Force& force : forces) total += force_on(body, force, at_start);
      body.velocity += (point_of(gravity) + total / body.mass) / 60.0;
      body.position += body.velocity / 60.0;
    }
  }
  const std::vector<Particle> particles = playing.step(30).particles();
  ASSERT_EQ(particles.size(), model.size());
  for (std::size_t index = 0; index < model.size(); ++index) {
    ASSERT_TRUE(is_near(particles[index].position, vec_of(model[index].position), 0.05f)) << index;
    ASSERT_TRUE(is_near(particles[index].velocity, vec_of(model[index].velocity), 0.2f)) << index;
  }
}

/// Checks the forces first in the effect, and then in the World around an emitter that is moved, turned and scaled.
void expect_like_the_model(const std::vector<Force>& forces) {
  EmitterDef emitter = cloud(37);
  for (const PositionType type : {PositionType::free, PositionType::relative, PositionType::grouped}) {
    SCOPED_TRACE("in the World");
    Playing playing(emitter, {.position = Vec2{10, -20},
                              .rotation = 40,
                              .scale = {1.5f, 0.7f},
                              .parent = {{-5, 9}, 30},
                              .position_type = type});
    for (const Force& force : forces) playing.world.add_force(force);
    expect_like_the_model(playing, forces, {});
  }
  emitter.forces = forces;
  emitter.flight.gravity = {10, -90};
  Playing playing(emitter);
  expect_like_the_model(playing, forces, emitter.flight.gravity);
}

/// What a tick adds to the velocity of each particle, as an acceleration.
std::vector<Point> accelerations(Playing& playing) {
  const std::vector<Body> before = bodies_of(playing);
  std::vector<Point> found;
  for (const Body& body : bodies_of(playing.step()))
    found.push_back((body.velocity - before[found.size()].velocity) * 60.0);
  return found;
}

/// The acceleration of a particle of mass 1 that starts at rest at `place`.
Vec2 field_at(const Force& force, Vec2 place) {
  Playing playing(puff(), {.position = place});
  playing.world.add_force(force);
  return playing.step().first().velocity * 60;
}

TEST(Launch, VelocityAddsToSpeedAndVariesOverABox) {
  EmitterDef emitter = puff(2000);
  emitter.angle.mean = 90;
  emitter.flight.speed.mean = 100;
  emitter.flight.velocity = {{30, -10}, {5, 20}};
  Spread x;
  Spread y;
  for (const Particle& particle : Playing(emitter).step().particles())
    x.add(particle.velocity.x), y.add(particle.velocity.y);
  EXPECT_TRUE(is_near(vec_of({x.min, y.min}), {25, 70}, 0.2f));
  EXPECT_TRUE(is_near(vec_of({x.max, y.max}), {35, 110}, 0.2f));
}

TEST(Launch, SpinFromVelocityAddsToTheSpinAndIsFixedAtBirth) {
  EmitterDef emitter = shot({-30, 500}, 2);
  emitter.flight.gravity.x = 1000;
  emitter.flight.spin_from_velocity = 2;
  emitter.finish_rotation.mean = 20;
  EXPECT_NEAR(Playing(emitter).step(60).first().rotation, 10 - 60, 0.05);
}

TEST(Mass, IsKeptAboveZero) {
  EmitterDef emitter = cloud(200);
  emitter.mass = {0, 1};
  emitter.flight.velocity = {};
  emitter.forces = {{ForceType::wind, {1, 0}}};
  for (const Particle& particle : Playing(emitter).step(5).particles()) {
    ASSERT_TRUE(std::isfinite(particle.position.x) && particle.velocity.x > 0);
  }
}

TEST(Forces, Attractor) { expect_like_the_model({{ForceType::attractor, {20, 10}, 3e4f}}); }
TEST(Forces, Repeller) { expect_like_the_model({{ForceType::repeller, {20, 10}, 2e5f}}); }
TEST(Forces, Wind) { expect_like_the_model({{ForceType::wind, {300, -100}}}); }
TEST(Forces, Vortex) { expect_like_the_model({{ForceType::vortex, {20, 10}, 6000}}); }
TEST(Forces, GentleDrag) { expect_like_the_model({{ForceType::drag, {}, 0.2f}}); }
TEST(Forces, Mutual) { expect_like_the_model({{ForceType::mutual, {}, 300}}); }

TEST(Forces, AClampAndARadiusCanBeChosen) {
  for (const ForceType type : {ForceType::attractor, ForceType::repeller, ForceType::vortex}) {
    const float strength = type == ForceType::vortex ? 4e3f : 1e5f;
    expect_like_the_model({{type, {20, 10}, strength, /*min_distance=*/30, /*max_distance=*/60, /*radius=*/75}});
  }
}

TEST(Forces, AllSeeThePositionAtTheStartOfTheTickAndAddUp) {
  expect_like_the_model({{ForceType::attractor, {-40, 0}, 2e4f},
                         {ForceType::wind, {0, 200}},
                         {ForceType::repeller, {30, 30}, 1e5f},
                         {ForceType::mutual, {}, 100}});
}

TEST(Forces, ThereIsNoneAtDistanceZero) {
  for (const ForceType type : {ForceType::attractor, ForceType::repeller, ForceType::vortex, ForceType::mutual}) {
    for (const int count : {3, 5000}) {
      EmitterDef emitter = puff(count);
      emitter.forces = {{.type = type, .strength = 1e6f, .min_distance = 0}};
      EXPECT_EQ(Playing(emitter).step(2).last().position, Vec2{});
    }
  }
}

TEST(Forces, DragOfAnyStrengthSlowsAndNeverReverses) {
  for (const float strength : {10.0f, 100.0f, 1e4f, 1e12f}) {
    EmitterDef emitter = shot({100, 0});
    emitter.forces.assign(3, {ForceType::drag, {}, strength});
    Playing playing(emitter);
    playing.world.add_force(emitter.forces[0]);
    float speed = 100;
    for (int tick = 0; tick < 30; ++tick) {
      const float before = std::exchange(speed, playing.step().first().velocity.x);
      ASSERT_TRUE(speed >= -1e-4f && speed <= before + 1e-4f) << strength << ": " << before << " to " << speed;
    }
    EXPECT_LT(speed, 1);
  }
}

TEST(Forces, DragGivesATerminalVelocity) {
  for (const float strength : {4.0f, 600.0f}) {
    EmitterDef emitter = puff();
    emitter.mass.mean = 2;
    emitter.flight.gravity.y = -300;
    emitter.forces = {{ForceType::drag, {}, strength}};
    EXPECT_NEAR(Playing(emitter).step(400).first().velocity.y, -600 / strength, 12 / strength);
  }
}

TEST(Forces, InAnEffectTheyStandInTheAxesOfEachParticlesBirth) {
  EmitterDef emitter = shot({20, 30});
  emitter.forces = {{ForceType::attractor, {50, 0}, 4e4f}, {ForceType::wind, {0, -40}}};
  const Vec2 local = Playing(emitter).step(60).first().position;

  Playing playing(emitter, {.position = Vec2{200, 100}, .rotation = 90, .scale = {2, 2}});
  playing.step(5).world.set_transform(playing.effect, {{-300, 0}, 10});
  EXPECT_TRUE(is_near(playing.step(55).first().position, Vec2{200, 100} + turned_clockwise(local * 2, 90)));
}

TEST(Forces, MutualOnesActBetweenWhereParticlesAreNotWhereTheyWereBorn) {
  EmitterDef emitter = stream();
  emitter.emission.continuous = false;
  emitter.forces = {{ForceType::mutual, {}, 4000}};
  Playing playing(emitter);
  playing.world.burst(playing.effect, 1);
  playing.world.teleport(playing.effect, {20, 0});
  playing.world.burst(playing.effect, 1);
  EXPECT_TRUE(is_near(playing.step().first().velocity * 60, {10, 0}));
}

TEST(Forces, OrbitsIgnoreThemAll) {
  EmitterDef emitter = fountain();
  emitter.motion = Motion::radius;
  emitter.orbit = {{90, 20}, {15, 10}, {130, 60}};
  const std::vector<Particle> expected = Playing(emitter).step(40).particles();
  emitter.forces = {{ForceType::wind, {500, 0}}};
  emitter.colliders = {{.type = ColliderType::circle, .response = Response::kill}};
  Playing playing(emitter);
  playing.world.add_force(emitter.forces[0]);
  playing.world.add_collider(emitter.colliders[0]);
  playing.step(20).world.apply_impulse({{}, 500});
  EXPECT_TRUE(are_same(playing.step(20).particles(), expected));
}

TEST(WorldForces, CanBeMovedAndRemovedAndTheirHandlesGoStale) {
  Playing playing(puff());
  World& world = playing.world;
  const ForceHandle wind = world.add_force({ForceType::wind, {60, 0}});
  playing.step(10).world.set_force(wind, {ForceType::wind, {0, 60}});
  playing.step(5).world.remove_force(wind);
  EXPECT_TRUE(is_near(playing.step(5).first().velocity, {10, 5}));

  world.add_force({ForceType::wind, {-60, 0}});
  world.set_force(wind, {ForceType::wind, {999, 999}});
  world.remove_force(wind);
  EXPECT_TRUE(is_near(playing.step(10).first().velocity, {0, 5}));
}

TEST(WorldForces, ActOnEffectsWhoseMaskSharesABit) {
  Playing playing(puff(), {.mask = 0b011});
  playing.world.add_force({ForceType::wind, {60, 0}}, 0b110);
  playing.world.add_force({ForceType::wind, {0, 60}}, 0b100);
  playing.world.add_force([](const ForceBlock& block) { block.force_y[0] = 60; }, 0b100);
  playing.world.add_collider({.position = {0.1f, -5}, .end = {0.1f, 5}}, 0b100);
  playing.step(5).world.apply_impulse({{0, -1}, 100}, 0b100);
  EXPECT_TRUE(is_near(playing.step(5).first().velocity, {10, 0}));
}

TEST(WorldForces, LeaveAnEmitterOfScaleZeroFinite) {
  Playing playing(fountain(), {.scale = {0, 1}});
  playing.world.add_force({ForceType::attractor, {20, 10}, 3e4f});
  playing.world.add_collider({.position = {-100, -10}, .end = {100, -20}});
  playing.step(30).world.apply_impulse({{5, 5}, 100});
  for (const Particle& particle : playing.step(30).particles()) ASSERT_TRUE(std::isfinite(length(particle.position)));
}

TEST(WorldForces, TheGamesOwnSeesTheWorldsAxesAndIsDividedByMass) {
  const Force attractor{ForceType::attractor, {20, 10}, 3e4f};
  const Force drag{ForceType::drag, {}, 0.3f};
  Playing playing(cloud(37), {.position = Vec2{10, -20}, .rotation = 40, .scale = {1.5f, 0.7f}});
  for (const Force& force : {attractor, drag}) {
    playing.world.add_force([force](const ForceBlock& block) {
      for (std::size_t i = 0; i < block.x.size(); ++i) {
        ASSERT_TRUE(block.force_x[i] == 0 && block.force_y[i] == 0);
        const Body body{{block.x[i], block.y[i]}, {block.velocity_x[i], block.velocity_y[i]}, block.mass[i]};
        const Vec2 push = vec_of(force_on(body, force, {}));
        block.force_x[i] = push.x;
        block.force_y[i] = push.y;
      }
    });
  }
  expect_like_the_model(playing, {attractor, drag}, {});
}

TEST(WorldForces, AnImpulseFallsOffWithDistanceAndMass) {
  Playing playing(cloud(100), {.rotation = 30, .scale = {1, 2}});
  const std::vector<Body> before = bodies_of(playing.step(5));
  playing.world.apply_impulse({.position = {10, 5}, .strength = 400, .radius = 70});
  const std::vector<Body> after = bodies_of(playing);
  for (std::size_t index = 0; index < before.size(); ++index) {
    const Point away = before[index].position - Point(10, 5);
    const Point kick = away / std::abs(away) * 400.0 * std::max(0.0, 1 - std::abs(away) / 70) / before[index].mass;
    ASSERT_TRUE(is_near(vec_of(after[index].velocity - before[index].velocity), vec_of(kick), 0.1f));
    ASSERT_TRUE(is_near(vec_of(after[index].position), vec_of(before[index].position)));
  }
}

TEST(WorldForces, AnImpulseReachesTheSameParticlesWhetherOrNotAForceActs) {
  EmitterDef emitter = stream(7, 1);
  emitter.flight.velocity.mean = {1200, 0};
  int pushed = 0;
  for (int place = 0; place < 400; place += 3) {
    Playing free(emitter);
    Playing forced(emitter);
    forced.world.add_force({ForceType::wind, {0, 0}});
    for (Playing* playing : {&free, &forced}) {
      playing->step(30).world.apply_impulse({{static_cast<float>(place), -1}, 500, 4});
    }
    ASSERT_TRUE(are_same(free.step().particles(), forced.step().particles(), 0.5f)) << place;
    pushed += std::ranges::any_of(free.particles(), [](const Particle& p) { return p.velocity.y > 1; }) ? 1 : 0;
  }
  EXPECT_GT(pushed, 2);
}

TEST(WorldForces, AnImpulseBetweenTicksMovesNothingUntilTimePasses) {
  Playing playing(puff());
  playing.step(5, 144).world.apply_impulse({.position = {-1, 0}, .strength = 1000});
  EXPECT_TRUE(is_near(playing.first().position, {0, 0}));
  EXPECT_GT(playing.step(5, 144).first().position.x, 15);
}

TEST(Turbulence, IsAboutItsStrengthAndHasNoSourcesOrSinks) {
  const Force force{.type = ForceType::turbulence, .strength = 200, .scale = 50, .churn = 0};
  Spread strength;
  Spread divergence;
  Spread curl;
  Vec2 place{-800, 300};
  for (int sample = 0; sample < 100; ++sample, place = place + Vec2{17.3f, -7.1f}) {
    const Vec2 along_x = field_at(force, place + Vec2{0.25f, 0}) - field_at(force, place - Vec2{0.25f, 0});
    const Vec2 along_y = field_at(force, place + Vec2{0, 0.25f}) - field_at(force, place - Vec2{0, 0.25f});
    strength.add(length(field_at(force, place)));
    divergence.add(std::abs(along_x.x + along_y.y));
    curl.add(std::abs(along_x.y - along_y.x));
  }
  EXPECT_NEAR(strength.mean(), 200, 80);
  EXPECT_LT(divergence.mean(), curl.mean() / 30);
}

TEST(Turbulence, HasAPatternForEachSeedThatScalesWithItsEddies) {
  const Vec2 push = field_at({.type = ForceType::turbulence, .strength = 200, .scale = 50}, {13, 29});
  EXPECT_TRUE(is_near(field_at({.type = ForceType::turbulence, .strength = 200, .scale = 100}, {26, 58}), push));
  EXPECT_FALSE(
      is_near(field_at({.type = ForceType::turbulence, .strength = 200, .scale = 50, .seed = 1}, {13, 29}), push, 5));
}

TEST(Turbulence, ChurnsSmoothly) {
  for (const float churn : {0.0f, 1.0f}) {
    EmitterDef emitter = puff();
    emitter.offset = {3e4f, 4e4f};
    emitter.shape = {.type = ShapeType::circle, .radius = 1e5f};
    emitter.forces = {{.type = ForceType::turbulence, .strength = 1, .scale = 1e4f, .churn = churn}};
    Playing playing(emitter);
    const Point first = accelerations(playing.step())[0];
    Point last = first;
    Spread change;
    for (int tick = 0; tick < 180; ++tick) {
      const Point before = std::exchange(last, accelerations(playing)[0]);
      ASSERT_LT(std::abs(last - before), 0.15) << tick;
      change.add(std::abs(last - first));
    }
    EXPECT_EQ(change.max > 0.1, churn > 0);
  }
}

TEST(MutualAttraction, ConservesMomentum) {
  EmitterDef emitter = cloud(100);
  emitter.forces = {{ForceType::mutual, {}, 500}};
  Playing playing(emitter);
  const auto momentum = [&] {
    Point sum;
    for (const Body& body : bodies_of(playing)) sum += body.mass * body.velocity;
    return vec_of(sum);
  };
  playing.step();
  const Vec2 before = momentum();
  playing.step(120);
  EXPECT_TRUE(is_near(momentum(), before, 0.5f)) << "each particle carries about 200";
}

TEST(WorldTurbulence, SeekingMeetsThePatternThatPlayingDid) {
  Playing playing(stream(), {.seed = 1});
  playing.world.add_force({.type = ForceType::turbulence, .strength = 500, .churn = 3});
  playing.step(45).world.restart(playing.effect);
  const std::vector<Particle> played = playing.step(30).particles();
  playing.world.seek(playing.effect, 0.5f);
  EXPECT_TRUE(are_same(playing.particles(), played));
}

TEST(MutualAttraction, TheDeadPullNoMore) {
  EmitterDef emitter = cloud(60);
  emitter.life = {0.5f, 0.4f};
  emitter.forces = {{ForceType::mutual, {}, 500}};
  Playing playing(emitter, {.report_events = true});
  for (int tick = 0; tick < 20; ++tick) {
    const std::vector<Body> bodies = bodies_of(playing.step());
    const Vec2 before = playing.first().velocity;
    if (!playing.step().world.deaths().empty()) continue;
    const Point expected = force_on(bodies[0], emitter.forces[0], bodies) / bodies[0].mass;
    ASSERT_TRUE(is_near((playing.first().velocity - before) * 60, vec_of(expected), 0.05f)) << tick;
  }
}

TEST(MutualAttraction, ManyParticlesAreWithinOnePercentOfTheExactForce) {
  const std::array<Shape, 5> shapes{{{.type = ShapeType::line, .size = {30, 0}, .rotation = 30},
                                     {.type = ShapeType::circle, .radius = 15, .edge = true},
                                     {.type = ShapeType::circle, .radius = 300},
                                     {.type = ShapeType::circle, .radius = 20},
                                     {.type = ShapeType::box, .size = {2000, 30}, .edge = true}}};
  for (const Shape& shape : shapes) {
    for (const float max_distance : {25.0f, 1e5f}) {
      EmitterDef emitter = cloud(8000);
      emitter.shape = shape;
      emitter.forces = {{.type = ForceType::mutual, .strength = 10, .max_distance = max_distance}};
      Playing playing(emitter);
      const std::vector<Body> bodies = bodies_of(playing.step());
      const std::vector<Point> found = accelerations(playing);
      double error = 0;
      double whole = 0;
      for (std::size_t index = 0; index < bodies.size(); index += 200) {
        const Point exact = force_on(bodies[index], emitter.forces[0], bodies) / bodies[index].mass;
        error += std::norm(found[index] - exact);
        whole += std::norm(exact);
      }
      EXPECT_LT(std::sqrt(error / whole), 0.01) << "radius " << shape.radius << ", clamp " << max_distance;
    }
  }
}

}  // namespace
}  // namespace mote::test
