// Colliders, and the events that the game reads.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

constexpr Collider kFloor{.position = {-1e4f, -20}, .end = {1e4f, -20}};

/// The emitter with these colliders, first in its effect and then in the World.
std::array<Playing, 2> both_ways(const EmitterDef& emitter, const std::vector<Collider>& colliders) {
  EmitterDef own = emitter;
  own.colliders = colliders;
  std::array both{Playing(own, {.report_events = true}), Playing(emitter, {.report_events = true})};
  for (const Collider& collider : colliders) both[1].world.add_collider(collider);
  return both;
}

/// Particles that fly off in all directions, at up to `speed`.
EmitterDef blast(float speed) {
  EmitterDef emitter = puff(150);
  emitter.angle.variance = 180;
  emitter.flight.speed = {speed / 2, speed / 2};
  emitter.flight.gravity.y = -900;
  return emitter;
}

/// Steps between the ticks as well as on them, and checks that every particle is drawn where `allowed` says.
template <class Allowed>
void expect_confined(const EmitterDef& emitter, const std::vector<Collider>& colliders, Allowed allowed) {
  for (Playing& playing : both_ways(emitter, colliders)) {
    for (int frame = 0; frame < 150; ++frame) {
      const std::vector<Particle> particles = playing.step(1, 50).particles();
      ASSERT_EQ(std::ssize(particles), emitter.max_particles);
      for (const Particle& p : particles) ASSERT_TRUE(allowed(p.position)) << testing::PrintToString(p) << frame;
    }
  }
}

TEST(Collision, ALineBouncesFromEitherSideAndKeepsTheSlidingSpeed) {
  for (const float side : {-1.0f, 1.0f}) {
    const Collider line{.position = {-500, 25 * side}, .end = {500, 25 * side}, .bounce = 0.25f};
    for (Playing& playing : both_ways(shot({60, 240 * side}), {line})) {
      EXPECT_TRUE(is_near(playing.step(30).first().velocity, {60, -60 * side}));
      EXPECT_TRUE(is_near(playing.first().position, {30, (25 - 23.75f) * side}, 1.1f));
    }
  }
}

TEST(Collision, ALineEnds) {
  for (Playing& playing : both_ways(shot({0, -100}), {{.position = {1, -20}, .end = {100, -20}}})) {
    EXPECT_TRUE(is_near(playing.step(60).first().position, {0, -100}));
  }
}

TEST(Collision, ATurnedBoxAndACircleReflectAboutTheirNormals) {
  const Collider box{.type = ColliderType::box, .position = {100, -20}, .rotation = 45, .bounce = 1};
  const Collider circle{
      .type = ColliderType::circle, .position = {100, -50 / std::numbers::sqrt2_v<float>}, .bounce = 1};
  for (const Collider& collider : {box, circle}) {
    for (Playing& playing : both_ways(shot({200, 0}), {collider})) {
      EXPECT_TRUE(is_near(playing.step(40).first().velocity, {0, 200}, 0.5f));
    }
  }
}

TEST(Collision, ABoxTurnsClockwise) {
  const Collider plank{.type = ColliderType::box, .position = {0, -50}, .size = {200, 2}, .rotation = 45, .bounce = 1};
  for (Playing& playing : both_ways(shot({0, -200}), {plank})) {
    EXPECT_TRUE(is_near(playing.step(40).first().velocity, {200, 0}, 0.5f));
  }
}

TEST(Collision, FrictionIsCoulombsAndNeverReverses) {
  for (const auto& [friction, sliding] : {std::pair{0.2f, 70.0f}, std::pair{5.0f, 0.0f}}) {
    Collider floor = kFloor;
    floor.friction = friction;
    for (Playing& playing : both_ways(shot({100, -100}), {floor})) {
      EXPECT_TRUE(is_near(playing.step(30).first().velocity, {sliding, 50}));
    }
  }
}

TEST(Collision, ASlidingParticleStopsWhereFrictionSays) {
  EmitterDef emitter = shot({200, 0});
  emitter.flight.gravity.y = -500;
  for (Playing& playing :
       both_ways(emitter, {{.position = {-9, -0.1f}, .end = {999, -0.1f}, .bounce = 0, .friction = 0.4f}})) {
    EXPECT_NEAR(playing.step(120).first().position.x, 200 * 200 / (2 * 0.4 * 500), 5);
  }
}

TEST(Collision, AParticleSlidesDownASlopeAndOverTheJointsOfAFloor) {
  EmitterDef emitter = puff();
  emitter.flight.gravity.y = -200;
  for (Playing& playing : both_ways(emitter, {{.position = {-40, 29.9f}, .end = {400, -300.1f}, .bounce = 0}})) {
    EXPECT_TRUE(is_near(playing.step(60).first().velocity, Vec2{0.8f, -0.6f} * (200 * 0.6f), 1));
  }

  emitter.flight.velocity.mean.x = 100;
  std::vector<Collider> floor;
  for (int tile = 0; tile < 20; ++tile) {
    const auto x = static_cast<float>(20 * tile);
    floor.push_back(tile < 10 ? Collider{.position = {x - 10, -1}, .end = {x + 10, -1}}
                              : Collider{.type = ColliderType::box, .position = {x, -11}, .size = {20, 20}});
  }
  for (Playing& playing : both_ways(emitter, floor)) {
    EXPECT_TRUE(is_near(playing.step(210).first().position, {350, -1}, 0.5f));
  }
}

TEST(Collision, APerfectBounceNeitherGainsNorLosesHeight) {
  EmitterDef emitter = puff(1, 100);
  emitter.flight.gravity.y = -700;
  for (Playing& playing : both_ways(emitter, {{.position = {-9, -100}, .end = {9, -100}, .bounce = 1}})) {
    Spread height;
    playing.step(3000);
    for (int tick = 0; tick < 100; ++tick) height.add(playing.step().first().position.y);
    EXPECT_NEAR(height.max, 0, 3);
  }
}

TEST(Collision, ParticlesComeToRestInAValleyAndOnARoughSlope) {
  const std::vector<Collider> valley{{.position = {-900, 400}, .end = {0, -50}, .friction = 0.2f},
                                     {.position = {0, -50}, .end = {900, 850}, .friction = 0.2f}};
  const std::vector<Collider> rough_slope{{.position = {-900, 150}, .end = {900, -250}, .friction = 1}};
  for (const std::vector<Collider>& ground : {valley, rough_slope}) {
    for (Playing& playing : both_ways(blast(200), ground)) {
      const std::vector<Particle> resting = playing.step(500).particles();
      for (int frame = 0; frame < 20; ++frame) {
        for (const Particle& p : playing.step(1, 50).particles()) {
          ASSERT_TRUE(is_near(p.position, resting[p.id].position, 0.05f));
        }
        ASSERT_TRUE(playing.world.collisions().empty());
      }
    }
  }
}

TEST(Collision, NothingTunnelsThroughALineAThinBoxOrASmallCircle) {
  for (const Collider& wall : {Collider{.position = {500, -5}, .end = {500, 5}},
                               Collider{.type = ColliderType::box, .position = {500, 0}, .size = {0.1f, 10}},
                               Collider{.type = ColliderType::circle, .position = {501, 0}, .radius = 1}}) {
    for (const float speed : {700.0f, 3e4f, 1e6f}) {
      expect_confined(shot({speed, 0}), {wall}, [](Vec2 p) { return p.x <= 500.01f; });
    }
  }
}

TEST(Collision, NothingEscapesAHollowCircleOrBox) {
  for (const float speed : {300.0f, 1e5f}) {
    for (const float bounce : {0.0f, 1.0f}) {
      expect_confined(blast(speed), {{.type = ColliderType::circle, .hollow = true, .bounce = bounce}},
                      [](Vec2 p) { return length(p) <= 50.01f; });
      expect_confined(blast(speed), {{.type = ColliderType::box, .hollow = true, .bounce = bounce}},
                      [](Vec2 p) { return std::abs(p.x) <= 50.01f && std::abs(p.y) <= 50.01f; });
    }
  }
}

TEST(Collision, AParticleSlidesRoundAHollowCircleAtItsOwnSpeed) {
  const Collider bowl{.type = ColliderType::circle, .position = {0, 49.9f}, .hollow = true, .bounce = 0};
  for (Playing& playing : both_ways(shot({300, 0}), {bowl})) {
    for (int tick = 0; tick < 60; ++tick) {
      const Vec2 from = playing.step().first().position;
      const Particle now = playing.step().first();
      ASSERT_NEAR(length(now.position - from) * 60, length(now.velocity), 15) << tick;
    }
    EXPECT_GT(length(playing.first().velocity), 150) << "there is no friction";
  }
}

TEST(Collision, NothingLeaksThroughTheCornersOfLinesThatMeet) {
  const Vec2 left{-40, 50};
  const Vec2 right{40, 50};
  const Vec2 tip{0, -110};
  for (const float speed : {300.0f, 1e5f}) {
    expect_confined(blast(speed),
                    {{.position = left, .end = tip}, {.position = tip, .end = right}, {.position = right, .end = left}},
                    [](Vec2 p) { return p.y <= 50.01f && std::abs(p.x) <= (p.y + 110) / 4 + 0.02f; });
  }
}

TEST(Collision, SmoothBirthsAreNeverDrawnBeyondAWall) {
  EmitterDef emitter = stream(600);
  emitter.flight.velocity.mean = {0, -900};
  for (Playing& playing : both_ways(emitter, {kFloor})) {
    for (int frame = 0; frame < 30; ++frame) {
      for (const Particle& particle : playing.step(1, 144).particles()) ASSERT_GE(particle.position.y, -20.01f);
    }
  }
}

TEST(Collision, ARestingParticleNeitherJittersNorReportsCollisions) {
  for (Collider ground : {kFloor, Collider{.type = ColliderType::box, .position = {0, -70}},
                          Collider{.type = ColliderType::circle, .position = {0, -70}},
                          Collider{.type = ColliderType::circle, .radius = 20, .hollow = true}}) {
    for (const auto& [bounce, gravity] : {std::pair{0.0f, 100.0f}, std::pair{0.5f, 900.0f}, std::pair{0.8f, 5000.0f}}) {
      SCOPED_TRACE(testing::Message() << "type " << static_cast<int>(ground.type) << ", bounce " << bounce);
      ground.bounce = bounce;
      EmitterDef emitter = puff();
      emitter.flight.gravity.y = -gravity;
      for (Playing& playing : both_ways(emitter, {ground})) {
        const Vec2 rest = playing.step(300).first().position;
        EXPECT_TRUE(is_near(rest, {0, -20}, 0.2f));
        for (int frame = 0; frame < 30; ++frame) {
          ASSERT_TRUE(is_near(playing.step(1, 144).first().position, rest, 0.002f));
          ASSERT_TRUE(playing.world.collisions().empty());
        }
      }
    }
  }
}

TEST(Collision, AFloorFarFromTheOriginStillHolds) {
  EmitterDef emitter = blast(100);
  Playing playing(emitter, {.position = Vec2{1e5f, 1e5f}});
  playing.world.add_collider({.position = {0.9e5f, 0.99e5f}, .end = {1.1e5f, 1.009e5f}});
  for (const Particle& p : playing.step(240).particles())
    ASSERT_GT(p.position.y, 0.99e5f + (p.position.x - 0.9e5f) * 0.095f - 1);
}

TEST(Collision, AParticleBornInsideASolidIsNotTrapped) {
  for (const ColliderType type : {ColliderType::box, ColliderType::circle}) {
    for (Playing& playing : both_ways(shot({100, 0}), {{.type = type}}))
      EXPECT_GE(length(playing.step(60).first().position), 50);
  }
}

TEST(Collision, KillEndsAParticleWhereItHits) {
  Collider floor = kFloor;
  floor.response = Response::kill;
  for (const Collider& killer :
       {floor, Collider{.type = ColliderType::box, .size = {400, 40}, .hollow = true, .response = Response::kill}}) {
    for (Playing& playing : both_ways(shot({90, -90}), {killer})) {
      EXPECT_EQ(playing.step(13).count(), 1);
      EXPECT_EQ(playing.step().count(), 0);
      ASSERT_EQ(playing.world.deaths().size(), 1U);
      EXPECT_TRUE(is_near(playing.world.deaths()[0].position, {20, -20}, 0.2f));
    }
  }
}

TEST(Collision, AKillRegionAlsoKillsWhatIsBornOutsideIt) {
  const Collider region{.type = ColliderType::circle, .position = {200, 0}, .hollow = true, .response = Response::kill};
  for (Playing& playing : both_ways(puff(), {region})) EXPECT_EQ(playing.step().count(), 0);
}

TEST(Collision, AnEffectsCollidersTurnWithItAndTheWorldsDoNot) {
  EmitterDef emitter = shot({0, -100});
  emitter.colliders = {kFloor};
  const PlayOptions turned{.position = Vec2{0, 50}, .rotation = 90, .scale = {2, 2}};
  EXPECT_TRUE(is_near(Playing(emitter, turned).step(30).first().velocity, {100, 0}));

  Playing playing(shot({100, 50}), {.position = Vec2{0, 50}, .rotation = 90, .scale = {2, 1}});
  playing.world.add_collider(kFloor);
  EXPECT_TRUE(is_near(playing.step(30).first().velocity, {50, 100}));
}

TEST(Collision, TheWorldsCanBeMovedAndRemoved) {
  Playing playing(shot({0, -100}));
  const ColliderHandle floor = playing.world.add_collider(kFloor);
  playing.world.set_collider(floor, {.position = {-9, -80}, .end = {9, -80}});
  EXPECT_LT(playing.step(30).first().velocity.y, 0);
  playing.world.remove_collider(floor);
  playing.world.set_collider(floor, {.position = {-9, -90}, .end = {9, -90}});
  EXPECT_TRUE(is_near(playing.step(30).first().position, {0, -100}));
}

TEST(Collision, AddingOneFarAwayJoltsNothing) {
  EmitterDef emitter = stream(600);
  emitter.flight.speed.mean = 600;
  Playing playing(emitter);
  Playing untouched(emitter);
  untouched.step(12, 144);
  playing.step(12, 144).world.add_collider(kFloor);
  for (int frame = 0; frame < 6; ++frame) {
    ASSERT_TRUE(are_same(playing.step(1, 144).particles(), untouched.step(1, 144).particles(), 0.01f)) << frame;
  }
}

TEST(Collision, ASolidThatMovesPushesParticlesAside) {
  Playing playing(puff());
  const ColliderHandle ball = playing.world.add_collider({});
  for (int x = -100; x <= 0; x += 5) {
    playing.world.set_collider(ball, {.type = ColliderType::circle, .position = {static_cast<float>(x), 0}});
    playing.step();
  }
  EXPECT_GE(playing.first().position.x, 49.9f);
}

TEST(Events, ACollisionSaysWhoHitWhatWhereAndHowFast) {
  std::array<Playing, 2> both = both_ways(shot({90, -90}), {kFloor});
  for (Playing& playing : both) {
    EXPECT_TRUE(playing.step(13).world.collisions().empty());
    ASSERT_EQ(playing.step().world.collisions().size(), 1U);
    const ParticleEvent hit = playing.world.collisions()[0];
    EXPECT_EQ(hit.effect, playing.effect);
    EXPECT_TRUE(is_near(hit.position, {20, -20}, 0.2f));
    EXPECT_TRUE(is_near(hit.velocity, {90, -90}));
    EXPECT_TRUE(is_near(hit.normal, {0, 1}));
    EXPECT_EQ(hit.collider != ColliderHandle{}, &playing == &both[1]);
    EXPECT_TRUE(playing.step().world.collisions().empty());
  }
}

TEST(Events, EachDeathIsReportedOnceAtAnyFrameRate) {
  for (const int fps : kFrameRates) {
    EmitterDef emitter = puff(100);
    emitter.life = {0.3f, 0.2f};
    emitter.flight.velocity.mean = {60, 0};
    Playing playing(EffectDef{{EmitterDef{}, emitter}}, {.position = Vec2{0, 7}, .report_events = true});
    std::multiset<std::uint32_t> ids;
    for (int frame = 1; frame <= fps; ++frame) {
      for (const ParticleEvent& death : playing.step(1, fps).world.deaths()) {
        ids.insert(death.id);
        ASSERT_TRUE(death.effect == playing.effect && death.emitter == 1);
        ASSERT_TRUE(is_near(death.velocity, {60, 0}));
        ASSERT_TRUE(is_near(death.position, {static_cast<float>(60 * frame) / static_cast<float>(fps), 7},
                            1.1f + 60 / static_cast<float>(fps)));
      }
    }
    EXPECT_EQ(ids.size(), 100U) << fps;
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 100U) << fps;
  }
}

TEST(Events, AreListedOnlyWhenAskedForAndNotFromPrewarming) {
  EmitterDef emitter = fountain();
  emitter.colliders = {kFloor};
  Playing quiet(emitter);
  quiet.step(90).world.update(0.25f);
  EXPECT_TRUE(quiet.world.deaths().empty() && quiet.world.collisions().empty());
  EXPECT_LT(Playing(emitter, {.prewarm = 10, .report_events = true}).step().world.deaths().size(), 15U);
}

}  // namespace
}  // namespace mote::test
