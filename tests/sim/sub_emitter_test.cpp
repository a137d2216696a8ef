// Several emitters in one effect, and emitters that trigger others.
#include <algorithm>

#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

/// Would emit by itself, were it not a sub-emitter.
EmitterDef child() { return stream(60, 1); }

TEST(SeveralEmitters, PlayAndMoveAsOneEachWithItsOffsetAndDelay) {
  EmitterDef late = puff();
  late.offset = {30, 0};
  late.source_position.mean = {999, 999};
  late.emission.delay = 0.5f;
  Playing playing(EffectDef{{puff(1, 0.75f), late}}, {.rotation = 90, .scale = {2, 2}});
  EXPECT_EQ(playing.step(29).count(), 1);
  playing.world.teleport(playing.effect, {100, 0});
  ASSERT_EQ(playing.step(2).count(), 2);
  EXPECT_EQ(playing.last().emitter, 1U);
  EXPECT_TRUE(is_near(playing.last().position, {100, -60}));
  EXPECT_TRUE(playing.step(60).world.is_playing(playing.effect)) << "the last emitter still has its particle";
}

TEST(SeveralEmitters, RateAndBurstNameOne) {
  Playing playing(EffectDef{{stream(), stream()}});
  playing.world.set_rate(playing.effect, 0, 1);
  playing.step(10).world.burst(playing.effect, 3, 1);
  EXPECT_EQ(playing.particles_of(0).size(), 10U);
  EXPECT_EQ(playing.particles_of(1).size(), 3U);
}

TEST(SubEmitters, OnBirthEachParticleMakesItsCountWhereItIsBorn) {
  EmitterDef parent = puff(4);
  parent.shape = {.type = ShapeType::circle, .edge = true};
  Playing playing(linked(parent, {.trigger = Trigger::birth, .count = 3}, child()));
  const std::vector<Particle> children = playing.step(10).particles_of(1);
  ASSERT_EQ(children.size(), 12U);
  for (const Particle& particle : children)
    EXPECT_TRUE(is_near(particle.position, playing.particles()[particle.id / 3].position));
}

TEST(SubEmitters, OnDeathChildrenShowWhereAndWhenTheParentGoes) {
  for (const PositionType type : {PositionType::free, PositionType::relative, PositionType::grouped}) {
    const PlayOptions options{
        .position = Vec2{5, 5}, .rotation = 90, .scale = {2, 2}, .parent = {{100, 0}}, .position_type = type};
    Playing playing(linked(shot({60, 0}, 0.49f), {.count = 5}, child()), options);
    ASSERT_EQ(playing.step(29).count(), 1);
    ASSERT_EQ(playing.step().particles_of(1).size(), 5U);
    EXPECT_TRUE(is_near(playing.first().position, {105, -54}, 1.1f));
    EXPECT_TRUE(playing.step(55).world.is_playing(playing.effect));
    EXPECT_FALSE(playing.step(10).world.contains(playing.effect));
  }
}

TEST(SubEmitters, InSlowMotionNoFrameShowsNeitherParentNorChild) {
  Playing playing(linked(shot({60, 0}, 0.09f), {}, child()), {.time_scale = 0.1f});
  for (int frame = 1; frame < 100; ++frame) ASSERT_EQ(playing.step().count(), 1) << frame;
}

TEST(SubEmitters, ChildrenStartAtAFreeParentHoweverTheEmitterHasMovedSince) {
  for (const PositionType type : {PositionType::free, PositionType::grouped}) {
    EmitterDef follower = child();
    follower.position_type = type;
    Playing playing(linked(shot({60, 0}, 0.49f), {}, follower));
    playing.step(5).world.set_transform(playing.effect, {{500, 500}, 45, {2, 2}});
    EXPECT_TRUE(is_near(playing.step(30).particles_of(1).at(0).position, {29.5f, 0}, 0.6f));
  }
}

TEST(SubEmitters, OnCollisionChildrenStartOnTheNearSideOfTheSurface) {
  for (const Response response : {Response::bounce, Response::kill}) {
    EmitterDef splash = child();
    splash.flight.gravity.y = response == Response::bounce ? -500 : 0;
    Playing playing(linked(shot({90, -90}), {.trigger = Trigger::collision, .count = 2}, splash));
    playing.world.add_collider({.position = {-100, -20}, .end = {100, -20}, .response = response});
    const std::vector<Particle> children = playing.step(40).particles_of(1);
    ASSERT_EQ(children.size(), 2U);
    for (const Particle& particle : children) EXPECT_TRUE(is_near(particle.position, {20, -20}, 0.3f));
  }
}

TEST(SubEmitters, InheritVelocityAndColourOnlyIfAsked) {
  EmitterDef parent = shot({80, 40}, 0.5f);
  parent.finish_color.mean = {0.5f, 0, 1, 0};
  EmitterDef grey = child();
  grey.start_color.mean = grey.finish_color.mean = {0.5f, 0.5f, 0.5f, 0.8f};
  grey.flight.speed.mean = 10;

  const Particle plain = Playing(linked(parent, {}, grey)).step(40).first();
  EXPECT_TRUE(is_near(plain.velocity, {10, 0}));
  EXPECT_TRUE(is_near(plain.color, grey.start_color.mean));

  const SubEmitter inheriting{.inherit_velocity = 0.5f, .inherit_color = true};
  const Particle heir = Playing(linked(parent, inheriting, grey), {.rotation = 90}).step(40).first();
  EXPECT_TRUE(is_near(heir.velocity, {20, -50}));
  EXPECT_TRUE(is_near(heir.color, {0.25f, 0, 0.5f, 0.8f}, 0.02f));
}

TEST(SubEmitters, AProbabilityPicksAShareOfTheParents) {
  EXPECT_NEAR(Playing(linked(puff(2000, 0.1f), {.probability = 0.3f}, child())).step(20).count(), 600, 85);
  EXPECT_EQ(Playing(linked(puff(2000, 0.1f), {.probability = 0}, child())).step(20).count(), 0);
}

TEST(SubEmitters, ThePoolIsFixed) {
  EXPECT_EQ(Playing(linked(puff(100, 0.1f), {.count = 1'000'000'000}, child())).step(20).count(), 2000);
}

TEST(SubEmitters, ChainInAnyOrderOfTheFile) {
  for (const Trigger trigger : {Trigger::birth, Trigger::death}) {
    EffectDef effect = linked(stream(60, 0.1f), {.trigger = trigger, .count = 3}, child());
    effect.emitters[0].name = "middle";
    std::ranges::reverse(effect.emitters);
    effect.emitters.push_back(puff(2, 0.1f));
    effect.emitters[2].sub_emitters = {{.trigger = trigger, .emitter = "middle", .count = 5}};
    Playing playing(effect);
    EXPECT_EQ(playing.step(30).particles_of(0).size(), 30U);
    EXPECT_EQ(playing.count(), 30);
  }
}

TEST(SubEmitters, ABurstFromTheGameTriggersBirths) {
  Playing playing(linked(puff(0), {.trigger = Trigger::birth, .count = 2}, child()), {.keep = true});
  ASSERT_TRUE(playing.world.set(playing.effect, "maxParticles", 10.0));
  playing.world.burst(playing.effect, 3);
  EXPECT_EQ(playing.step(2).particles_of(1).size(), 6U);
}

TEST(SubEmitters, StillFireAfterAStop) {
  Playing playing(linked(stream(60, 0.5f), {}, child()));
  playing.step(10).world.stop(playing.effect);
  EXPECT_EQ(playing.step(40).particles_of(1).size(), 10U);
}

}  // namespace
}  // namespace mote::test
