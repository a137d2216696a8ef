#include "common/timing.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "common/effect_source.hpp"
#include "common/framing.hpp"
#include "common/showcase.hpp"

namespace mote::tools {
namespace {

EmitterDef emitter_living(float seconds, Emission emission) {
  EmitterDef emitter;
  emitter.max_particles = 100;
  emitter.life = {seconds, 0};
  emitter.start_size = emitter.finish_size = {10, 0};
  emitter.start_color.mean = emitter.finish_color.mean = {1, 1, 1, 1};
  emitter.emission = std::move(emission);
  return emitter;
}

/// A rocket, and before it the sparks that its deaths trigger, whose own emission would be endless.
EffectDef rocket_with_sparks() {
  EmitterDef rocket = emitter_living(2, {.duration = 1, .delay = 0.5f});
  rocket.life.variance = 0.25f;
  rocket.sub_emitters = {{.emitter = "Sparks"}};
  EmitterDef sparks = emitter_living(1, {.duration = kForever});
  sparks.name = "Sparks";
  return {{sparks, rocket}};
}

TEST(Timing, ASubEmitterIsActiveOnlyWhileItsParentsParticlesDie) {
  const EffectDef effect = rocket_with_sparks();
  EXPECT_THAT(lanes_of(effect),
              testing::ElementsAre(testing::FieldsAre(2.25f, 3.75f, 4.75f), testing::FieldsAre(0.5f, 1.5f, 3.75f)));
  EXPECT_NEAR(span_of(effect), 5, 0.1);
  EXPECT_FALSE(timing_of(effect).endless);
  EXPECT_EQ(timing_of(effect).settled, 4.75f);
}

TEST(Timing, AnEndlessEffectHasAFiniteSpan) {
  const EffectDef effect{{emitter_living(1, {.duration = kForever})}};
  EXPECT_TRUE(std::isinf(lanes_of(effect)[0].last_birth));
  EXPECT_EQ(span_of(effect), 5);
}

TEST(Timing, BurstsAreInTheLaneAndTheClipWhateverTheDuration) {
  for (const float duration : {0.f, 1.f, 100.f, kForever}) {
    SCOPED_TRACE(duration);
    const Burst burst{.time = 2, .count = 10, .repeats = 2, .interval = 1};
    const EffectDef effect{{emitter_living(0.5f, {.duration = duration, .continuous = false, .bursts = {burst}})}};
    EXPECT_THAT(lanes_of(effect), testing::ElementsAre(testing::FieldsAre(0, 4, 4.5f)));
    const Framing framing = frame_effect(Effect::create(effect).value());
    EXPECT_TRUE(framing.visible);
    EXPECT_EQ(framing.start, 0);
    EXPECT_NEAR(framing.length, 4.5, 0.06);
  }
}

TEST(Timing, NothingOutlivesAnEffectThatIsSaidToEnd) {
  std::vector effects{Effect::create(rocket_with_sparks()).value()};
  for (const EffectSource& source : shipped_effects()) effects.push_back(open_effect(source, {}).value());
  std::erase_if(effects, [](const Effect& effect) { return timing_of(effect.definition()).endless; });
  EXPECT_GT(effects.size(), 10U);
  for (const Effect& effect : effects) {
    Showcase showcase(effect, 0);
    const float over = timing_of(effect.definition()).settled + 2 * kTick;
    for (float time = over; time < over + 5; time += kTick) ASSERT_EQ(showcase.at(time).quad_count(), 0U);
  }
}

}  // namespace
}  // namespace mote::tools
