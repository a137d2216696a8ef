#include <gtest/gtest.h>

#include <limits>
#include <mote/effect.hpp>

namespace mote {
namespace {

testing::AssertionResult is_refused(const EffectDef& effect, Problem problem, std::string_view key,
                                    const Limits& limits = {}) {
  const Result<Effect> result = Effect::create(effect, limits);
  if (result) return testing::AssertionFailure() << "accepted";
  return testing::AssertionResult(result.error().problem == problem && result.error().key == key)
         << to_string(result.error());
}

/// Emitters named 0, 1, 2 and so on, each of which triggers the next `links` times.
EffectDef chain(std::size_t length, std::size_t links = 1) {
  EffectDef effect{std::vector<EmitterDef>(length)};
  for (std::size_t index = 0; index < length; ++index) {
    effect.emitters[index].name = std::to_string(index);
    if (index + 1 < length) effect.emitters[index].sub_emitters.assign(links, {.emitter = std::to_string(index + 1)});
  }
  return effect;
}

TEST(Validation, AnEffectKeepsItsDefinitionAndEqualsOnlyItsCopies) {
  const Effect effect = Effect::create(chain(2)).value();
  EXPECT_TRUE(effect.definition() == chain(2));
  EXPECT_TRUE(Effect(effect) == effect);
  EXPECT_FALSE(Effect::create(chain(2)).value() == effect);
}

TEST(Validation, ThereMustBeAnEmitter) { EXPECT_TRUE(is_refused({.emitters = {}}, Problem::bad_value, "")); }

TEST(Validation, ValuesSetFromCodeAreCheckedAndNamedByPath) {
  EffectDef effect = chain(3);
  effect.emitters[2].forces = {{}, {.strength = std::numeric_limits<float>::quiet_NaN()}};
  EXPECT_TRUE(is_refused(effect, Problem::bad_value, "extraEmitters[1].forces[1].strength"));
  effect.emitters[1].size_curve.resize(33);
  EXPECT_TRUE(is_refused(effect, Problem::over_limit, "extraEmitters[0].sizeCurve"));
  effect.emitters[0].sprite.flipbook.columns = 0;
  EXPECT_TRUE(is_refused(effect, Problem::bad_value, "flipbookColumns"));
}

TEST(Validation, ParticlesAreLimitedOverAllEmittersAndTheirTrails) {
  EffectDef effect = chain(2);
  effect.emitters[0].max_particles = 3'000'000;
  effect.emitters[1].max_particles = 1'000'000;
  EXPECT_TRUE(Effect::create(effect));
  EXPECT_TRUE(is_refused(effect, Problem::over_limit, "maxParticles", {.particles = 1000}));
  ++effect.emitters[1].max_particles;
  EXPECT_TRUE(is_refused(effect, Problem::over_limit, "extraEmitters[0].maxParticles"));
  EXPECT_TRUE(Effect::create(effect, {.particles = 5'000'000}));
  effect.emitters[0].trail.length = 1;
  EXPECT_TRUE(is_refused(effect, Problem::over_limit, "maxParticles", {.particles = 5'000'000}));
}

TEST(Validation, WorkThatWouldStallAGameIsRefused) {
  EffectDef effect = chain(2, 0);
  for (EmitterDef& emitter : effect.emitters) {
    emitter.max_particles = 4096;
    emitter.forces = {{.type = ForceType::mutual, .strength = 1, .exact = true}};
  }
  EXPECT_TRUE(Effect::create(effect));
  effect.emitters[1].emission.prewarm = 60;
  EXPECT_TRUE(is_refused(effect, Problem::over_limit, "extraEmitters[0].prewarm"));
  EXPECT_TRUE(Effect::create(effect, {.prewarm_work = 1e12}));
  ++effect.emitters[1].max_particles;
  EXPECT_TRUE(is_refused(effect, Problem::over_limit, "extraEmitters[0].maxParticles"));
  for (EmitterDef& emitter : effect.emitters) emitter.forces.clear();
  EXPECT_TRUE(Effect::create(effect));
  effect.emitters[0].max_particles = 3'000'000;
  EXPECT_TRUE(is_refused(effect, Problem::over_limit, "extraEmitters[0].prewarm"));
}

TEST(Validation, SoAreMasksThatWouldFillTheMemory) {
  EffectDef effect = chain(40, 0);
  const std::vector<std::uint8_t> solid(std::size_t{4} * 200 * 200, 255);
  const TextureRef mask = Texture::from_pixels(200, 200, solid, Alpha::straight).value();
  for (EmitterDef& emitter : effect.emitters) emitter.shape = {.type = ShapeType::mask, .mask = mask};
  EXPECT_TRUE(is_refused(effect, Problem::over_limit, "extraEmitters[26].emissionShape"));
}

TEST(Validation, EmittersAreLimited) {
  EXPECT_TRUE(Effect::create(chain(256, 0)));
  EXPECT_TRUE(is_refused(chain(257, 0), Problem::over_limit, "extraEmitters"));
}

TEST(Validation, SubEmittersAreLimitedInDepthHoweverManyWaysLeadDown) {
  EXPECT_TRUE(Effect::create(chain(9, 16)));
  EXPECT_TRUE(is_refused(chain(10, 16), Problem::over_limit, "subEmitters[0].emitter"));
  EXPECT_TRUE(Effect::create(chain(10), {.sub_emitter_depth = 9}));
}

TEST(Validation, ASubEmitterMustExistAndNotLeadBack) {
  for (const char* target : {"nobody", "", "2", "0"}) {
    EffectDef effect = chain(3);
    effect.emitters[2].sub_emitters = {{.emitter = target}};
    EXPECT_TRUE(is_refused(effect, Problem::bad_sub_emitter, "extraEmitters[1].subEmitters[0].emitter")) << target;
  }
}

TEST(Diagnostics, LeaveOutWhatIsAbsent) {
  EXPECT_EQ(to_string({Severity::warning, Problem::bad_value, "a.plist", 7, "speed", "odd"}),
            "a.plist:7: warning: speed: odd");
  EXPECT_EQ(to_string({.severity = Severity::note, .path = "a.plist", .message = "odd"}), "a.plist: note: odd");
  EXPECT_EQ(to_string({.message = "odd"}), "error: odd");
}

}  // namespace
}  // namespace mote
