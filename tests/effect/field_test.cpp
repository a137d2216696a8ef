#include <gtest/gtest.h>

#include <limits>
#include <mote/parameters.hpp>

namespace mote {
namespace {

class Fields : public testing::Test {
 protected:
  Field field(std::string_view path) { return find_field(effect, path).value(); }
  EmitterDef& emitter() { return effect.emitters[0]; }

  /// Why a value is refused, having checked that it changed nothing.
  std::string refusal(std::string_view path, const Value& value) {
    const EffectDef before = effect;
    const Result<void> result = set_parameter(effect, path, value);
    EXPECT_TRUE(effect == before);
    return result ? "accepted" : to_string(result.error());
  }

  EffectDef effect;
};

TEST_F(Fields, IntegersAndChoicesAreTruncated) {
  ASSERT_TRUE(field("maxParticles").set(13.9));
  ASSERT_TRUE(field("emitterType").set(1.5));
  EXPECT_EQ(emitter().max_particles, 13);
  EXPECT_EQ(emitter().motion, Motion::radius);
}

TEST_F(Fields, ABooleanTakesANumber) {
  ASSERT_TRUE(field("rotationIsDir").set(2.0));
  EXPECT_EQ(field("rotationIsDir").get(), Value{true});
}

TEST_F(Fields, AChoiceTakesANameInAnyLetterCase) {
  ASSERT_TRUE(field("blendFuncSource").set(std::string("SRC_ALPHA")));
  EXPECT_EQ(emitter().sprite.blend.source, BlendFactor::src_alpha);
}

TEST_F(Fields, ARefusalSaysWhatWouldDo) {
  EXPECT_EQ(refusal("colliders[0].bounce", 2.0), "error: colliders[0].bounce: 2 is too large; the most is 1");
  EXPECT_EQ(refusal("maxParticles", -1.0), "error: maxParticles: -1 is too small; the least is 0");
  EXPECT_EQ(refusal("emitterType", 2.0), "error: emitterType: 2 is not one of: gravity (0), radius (1)");
  EXPECT_EQ(refusal("textureFilter", std::string("soft")),
            "error: textureFilter: \"soft\" is not one of: linear, nearest");
  EXPECT_EQ(refusal("speed", true), "error: speed: needs a number");
  EXPECT_EQ(refusal("loop", std::string("often")), "error: loop: needs true or false");
  EXPECT_EQ(refusal("emitterName", 1.0), "error: emitterName: needs text");
  EXPECT_EQ(refusal("forces", 1.0), "error: forces: is a list; name a key of one entry, as in forces[0].type");
}

TEST_F(Fields, NumbersThatAFloatCannotHoldAreRefused) {
  for (const double value :
       {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity(), -1e39}) {
    for (const char* key : {"speed", "maxParticles", "emitterType"}) EXPECT_NE(refusal(key, value), "accepted");
  }
}

TEST_F(Fields, InUseFollowsTheSettingsBeside) {
  EXPECT_TRUE(field("speed").in_use());
  EXPECT_FALSE(field("maxRadius").in_use());
  emitter().motion = Motion::radius;
  EXPECT_FALSE(field("speed").in_use());
  EXPECT_TRUE(field("maxRadius").in_use());

  emitter().forces = {{.type = ForceType::wind}, {.type = ForceType::drag}};
  EXPECT_FALSE(field("forces[0].strength").in_use());
  EXPECT_TRUE(field("forces[1].strength").in_use());
}

TEST_F(Fields, ListsTakeAndLoseEntriesAnywhere) {
  emitter().size_curve = {{0, 5}, {1, 7}};
  ASSERT_TRUE(field("sizeCurve").insert(1));
  field("sizeCurve").erase(0);
  EXPECT_TRUE((emitter().size_curve == Curve{{}, {1, 7}}));
}

TEST_F(Fields, AFullListTakesNoMore) {
  emitter().size_curve.resize(32);
  EXPECT_EQ(field("sizeCurve").insert(0).error().problem, Problem::over_limit);
  EXPECT_EQ(refusal("sizeCurve[32].time", 0.0), "error: sizeCurve: can hold 32 entries at most");
}

TEST_F(Fields, ExtraEmittersAreAllButTheFirst) {
  emitter().name = "first";
  EXPECT_EQ(field("extraEmitters").size(), 0U);
  ASSERT_TRUE(set_parameter(effect, "extraEmitters[0].forces.0.type", std::string("Vortex")));
  EXPECT_EQ(effect.emitters.at(1).forces.at(0).type, ForceType::vortex);
  field("extraEmitters").erase(0);
  ASSERT_EQ(effect.emitters.size(), 1U);
  EXPECT_EQ(emitter().name, "first");
}

TEST(Paths, BracketsAndDotsMeanTheSame) {
  const std::vector<PathStep> expected{"forces", std::size_t{12}, "x2"};
  EXPECT_EQ(split_path("forces[12].x2").value(), expected);
  EXPECT_EQ(split_path("forces.12.x2").value(), expected);
}

TEST(Paths, LetterCaseDoesNotMatter) {
  EffectDef effect;
  EXPECT_EQ(find_field(effect, "GRAVITYX").value().parameter().key, "gravityx");
}

TEST(Paths, OnesThatLeadNowhereAreRefusedByName) {
  EffectDef effect;
  effect.emitters[0].forces.resize(1);
  const EffectDef before = effect;
  for (const char* path : {"", "[0]", "sped", "speed[0]", "speed.x", "forces.x", "forces[0]", "forces[0][0]",
                           "forces[0].speed", "forces[2].x", "forces[1].speed", "forces[-1].x",
                           "forces[99999999999999999999].x", "extraEmitters[0].extraEmitters[0].speed"}) {
    const Result<void> result = set_parameter(effect, path, 1.0);
    ASSERT_FALSE(result) << path;
    EXPECT_EQ(result.error().problem, Problem::unknown_key) << path;
    EXPECT_EQ(result.error().key, path);
  }
  EXPECT_FALSE(find_field(effect, "forces[1].x")) << "only setting adds an entry";
  EXPECT_TRUE(effect == before);
}

}  // namespace
}  // namespace mote
