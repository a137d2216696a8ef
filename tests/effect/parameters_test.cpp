#include <gtest/gtest.h>

#include <mote/parameters.hpp>

namespace mote {
namespace {

TEST(Parameters, APathOnePastTheEndOfAListAddsAnEntry) {
  EffectDef effect;
  ASSERT_TRUE(set_parameter(effect, "extraEmitters[0].forces.0.type", std::string("Vortex")));
  ASSERT_EQ(effect.emitters.size(), 2U);
  EXPECT_EQ(effect.emitters[1].forces.at(0).type, ForceType::vortex);
}

TEST(Parameters, ARefusedValueChangesNothing) {
  EffectDef effect;
  const auto result = set_parameter(effect, "colliders[0].bounce", 2.0);
  ASSERT_FALSE(result);
  EXPECT_EQ(to_string(result.error()), "error: colliders[0].bounce: 2 is too large; the most is 1");
  EXPECT_EQ(effect, EffectDef{});
}

}  // namespace
}  // namespace mote
