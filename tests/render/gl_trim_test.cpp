// Drawing less of each quad must not be seen.
#include <random>

#include "render/gl_fixture.hpp"

namespace mote::test {
namespace {

constexpr int kWide = 256;

/// Two frames side by side, each with a soft blob and a few stray texels somewhere in it.
TextureRef blobs(std::mt19937& random) {
  const auto pick = [&](int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };
  const int width = 8 + pick(57);
  const int height = 4 + pick(29);
  const int center_x = pick(width / 2);
  const int center_y = pick(height);
  const int spread = 2 + pick(40);
  // Straight textures often hide colour under an alpha of 0.
  const bool straight = pick(2) == 0;
  return painted(width, height, [&](int x, int y) {
    if (pick(400) == 0) return Rgba8{to_byte(pick(2)), 0, to_byte(pick(9) / 8.0), to_byte(pick(9) / 8.0)};
    const double level = std::exp(-(std::pow(x % (width / 2) - center_x, 2) + std::pow(y - center_y, 2)) / spread);
    return straight ? Rgba8{255, 128, 0, to_byte(level)} : Rgba8{to_byte(level), to_byte(level / 2), 0, to_byte(level)};
  });
}

class GlTrimming : public testing::TestWithParam<GlProfile> {
 protected:
  /// The number of pixels shaded.
  GLuint draw(const mote::Run& run, bool trim) {
    const bool counts = GetParam() == GlProfile::core;
    GLuint query = 0;
    GLuint shaded = 0;
    MOTE_GL(glGenQueries)(1, &query);
    if (counts) MOTE_GL(glBeginQuery)(GL_SAMPLES_PASSED, query);
    EXPECT_FALSE(renderer.draw({{&run, 1}}, Camera::pixels(kWide, kWide), {.trim = trim}).error);
    if (counts) MOTE_GL(glEndQuery)(GL_SAMPLES_PASSED);
    if (counts) MOTE_GL(glGetQueryObjectuiv)(query, GL_QUERY_RESULT, &shaded);
    return shaded;
  }

  GlContext context{GetParam(), kWide, kWide};
  GlRenderer renderer = GlRenderer::create(SDL_GL_GetProcAddress).value();
};
MOTE_FOR_GL_AND_ES(GlTrimming);

TEST_P(GlTrimming, ChangesNoPixelBeyondRounding) {
  std::mt19937 random(2);
  const auto fraction = [&] { return static_cast<double>(random() % 1000) / 1000; };
  const auto faint_or_not = [&] { return to_byte(std::pow(fraction(), 3)); };
  for (const Blend blend : every_blend()) {
    const Material material{
        .texture = blobs(random), .blend = blend, .premultiply_color = random() % 2 == 0, .columns = 2};
    const Rgba8 color{faint_or_not(), faint_or_not(), faint_or_not(), to_byte(fraction())};
    const std::array quads{quad_at({128, 128}, 240, color, fraction())};
    const std::array frames{static_cast<std::uint16_t>(random() % 2)};
    const mote::Run run{
        .material = &material, .quads = quads, .frames = frames, .tint = {.a = random() % 2 == 0 ? 1 : 0.3f}};

    std::array<Picture, 2> pictures;
    for (const bool trim : {false, true}) {
      context.clear({30, 128, 250, 255});
      draw(run, trim);
      pictures[trim ? 1 : 0] = context.read();
    }
    EXPECT_LE(greatest_difference(pictures[0], pictures[1]), 2) << name_of(blend);
  }
}

TEST_P(GlTrimming, LosesNoFaintLightThatWouldPileUp) {
  const Material material{Texture::soft_dot(), kAdditive};
  for (const int alpha : {1, 3, 8, 20}) {
    const std::vector quads(12, quad_at({128, 128}, 240, {255, 255, 255, static_cast<std::uint8_t>(alpha)}));
    std::array<int, 2> dark{};
    for (const bool trim : {false, true}) {
      context.clear(kBlack);
      draw({&material, quads}, trim);
      dark[trim ? 1 : 0] = count_of(context.read(), kBlack);
    }
    EXPECT_LT(dark[0], kWide * kWide - 1000);
    EXPECT_NEAR(dark[1], dark[0], 30) << alpha;
  }
}

class GlTrimmingCount : public GlTrimming {};
INSTANTIATE_TEST_SUITE_P(, GlTrimmingCount, testing::Values(GlProfile::core));

TEST_P(GlTrimmingCount, ShadesLessTheFainterTheParticle) {
  const Material material{Texture::soft_dot(), kAdditive};
  const auto shaded = [&](Rgba8 color, bool trim = true) {
    const std::array quads{quad_at({128, 128}, kWide, color)};
    return draw({&material, quads}, trim) / double{kWide * kWide};
  };
  EXPECT_EQ(shaded(kClear, false), 1);
  EXPECT_LT(shaded(kWhite), 0.8);
  EXPECT_LT(shaded({255, 255, 255, 3}), 0.5);
  EXPECT_EQ(shaded({255, 255, 255, 0}), 0);
  EXPECT_EQ(shaded(kBlack), 0);
}

TEST_P(GlTrimmingCount, KeepsEveryTexelThatRoundsToAStep) {
  // Column x has the brightness x. The ends of the outline fall between columns, at another place for each alpha.
  const auto ramp = [](int x, int) { return Rgba8{to_byte(x / 255.0), 0, 0, 255}; };
  const Material material{.texture = painted(kWide, 1, ramp), .blend = kAdditive};
  for (int alpha = 1; alpha < 256; alpha += 1 + alpha / 16) {
    const std::array quads{quad_at({128, 128}, kWide, {255, 255, 255, static_cast<std::uint8_t>(alpha)})};
    const double columns = draw({&material, quads}, true) / double{kWide};
    const double first_seen = std::ceil(127.5 / alpha);
    EXPECT_GE(columns, kWide - first_seen) << alpha;
    // A level serves particles up to a fifth fainter than its strongest.
    EXPECT_LE(columns, kWide - 0.8 * first_seen + 2) << alpha;
  }
}

TEST_P(GlTrimmingCount, FitsASmallPictureBetweenItsTexels) {
  // The filter spreads the one lit texel over 64 pixels each way, of which a faint particle shows under 32.
  const Material material{painted(8, 8, [](int x, int y) { return x == 3 && y == 4 ? kWhite : kClear; }), kAdditive};
  const std::array quads{quad_at({128, 128}, kWide, {255, 255, 255, 1})};
  EXPECT_EQ(draw({&material, quads}, true), 32U * 32);
}

TEST(GlDeepTarget, KeepsLightTooFaintForEightBits) {
  const GlContext context(GlProfile::core, kSide, kSide, GL_RGBA32F);
  GlRenderer renderer = GlRenderer::create(SDL_GL_GetProcAddress).value();
  const Material material{solid({2, 2, 2, 255}), kAdditive};
  const std::vector quads(255, quad_at(kMiddle, kSide, {255, 255, 255, 10}));
  const mote::Run run{&material, quads};
  context.clear(kBlack);
  renderer.draw({{&run, 1}}, kCamera);
  EXPECT_EQ(count_of(context.read(), {20, 20, 20, 255}), kSide * kSide);
}

}  // namespace
}  // namespace mote::test
