#include "render/gl_fixture.hpp"

namespace mote::test {
namespace {

class GlBlending : public GlTest {
 protected:
  static constexpr Rgba8 kColor{230, 140, 70, 180};
  static constexpr Rgba8 kTexel{200, 220, 120, 150};
  static constexpr Rgba8 kBehind{60, 110, 190, 77};

  Picture draw_one(const Material& material, Color tint = {}, Rgba8 behind = kBehind, const DrawOptions& options = {}) {
    const std::array quads{quad_at(kMiddle, kSide, kColor)};
    return draw({{.material = &material, .quads = quads, .tint = tint}}, behind, options);
  }

  TextureRef texture = solid(kTexel);
};
MOTE_FOR_GL_AND_ES(GlBlending);

TEST_P(GlBlending, EveryPairFollowsTheEquationAndLeavesAlphaAlone) {
  for (const Blend blend : every_blend()) {
    EXPECT_TRUE(is_near(draw_one({texture, blend}).at(9, 9), blended(blend, kColor, kTexel, kBehind)))
        << name_of(blend);
  }
}

TEST_P(GlBlending, ATransparentTexelStillCountsWhereTheEquationSaysSo) {
  const TextureRef nothing = solid(kClear);
  for (const Blend blend : every_blend()) {
    EXPECT_TRUE(is_near(draw_one({nothing, blend}).at(1, 1), blended(blend, kColor, kClear, kBehind)))
        << name_of(blend);
  }
}

TEST_P(GlBlending, PremultipliesTheColourWhenTheMaterialAsks) {
  const Rgba8 premultiplied{162, 99, 49, 180};
  EXPECT_TRUE(is_near(draw_one({.texture = texture, .premultiply_color = true}).at(9, 9),
                      blended({}, premultiplied, kTexel, kBehind)));
}

TEST_P(GlBlending, TintScalesTheColour) {
  const Rgba8 tinted{115, 140, 0, 180};
  for (const Blend blend : {kAdditive, kOver}) {
    EXPECT_TRUE(is_near(draw_one({texture, blend}, {0.5f, 1, 0, 1}).at(9, 9), blended(blend, tinted, kTexel, kBehind)));
  }
}

TEST_P(GlBlending, OpacityMixesWithWhatWasThere) {
  for (const Blend blend : every_blend()) {
    const auto destination = static_cast<int>(blend.destination);
    if (destination == 768 || destination == 769 || destination == 774 || destination == 775) continue;
    EXPECT_TRUE(is_near(draw_one({texture, blend}, {.a = 0.4f}).at(9, 9), blended(blend, kColor, kTexel, kBehind, 0.4)))
        << name_of(blend);
  }
  const Blend screen{BlendFactor::one, BlendFactor::one_minus_src_color};
  EXPECT_TRUE(
      is_near(draw_one({texture, screen}, {.a = 0.4f}).at(9, 9), blended(screen, kColor, kTexel, kBehind, 0.4)));
}

TEST_P(GlBlending, APairThatCannotFadeCoversLessInstead) {
  const Material material{texture, {BlendFactor::one, BlendFactor::dst_color}};
  EXPECT_EQ(count_of(draw_one(material, {.a = 0.25f}), kBehind), kSide * kSide * 3 / 4);
}

TEST_P(GlBlending, NoOpacityLeavesNoTraceUnderAnyPair) {
  for (const Blend blend : every_blend()) {
    EXPECT_EQ(count_of(draw_one({texture, blend}, {.a = 0}), kBehind), kSide * kSide) << name_of(blend);
  }
}

TEST_P(GlBlending, ATransparentTargetGetsPremultipliedColourAndLightWithoutAlpha) {
  const DrawOptions options{.target = Target::transparent};
  const Rgba8 over = draw_one({texture, kOver}, {}, kClear, options).at(9, 9);
  EXPECT_TRUE(is_near(over, {75, 50, 14, 106}));
  EXPECT_TRUE(is_near(draw_one({texture, kAdditive}, {}, kClear, options).at(9, 9), {75, 50, 14, 0}));
  EXPECT_TRUE(is_near(draw_one({texture, kOver}, {}, over, options).at(9, 9), {119, 79, 22, 168}));
  EXPECT_EQ(draw_one({texture, {BlendFactor::dst_color, BlendFactor::zero}}, {}, kClear, options).at(9, 9), kClear);
}

TEST_P(GlBlending, MixedPairsInOneCallKeepThePaintersOrder) {
  const std::array<Material, 3> materials{{{texture, kOver}, {solid(kGreen, 7, 3), kAdditive}, {solid(kBlue), kOver}}};
  const std::array texels{kTexel, kGreen, kBlue};
  const std::array quads{quad_at(kMiddle, kSide, kColor)};
  std::vector<mote::Run> runs;
  Rgba8 expected = kBehind;
  for (const std::size_t index : {2U, 1U, 0U, 2U, 1U}) {
    runs.push_back({.material = &materials[index], .quads = quads});
    expected = blended(materials[index].blend, kColor, texels[index], expected);
  }
  EXPECT_TRUE(is_near(draw(runs, kBehind).at(9, 9), expected));
  EXPECT_EQ(report.draw_calls, 1U);
}

}  // namespace
}  // namespace mote::test
