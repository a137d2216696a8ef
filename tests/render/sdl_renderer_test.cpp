#include <mote/gl_renderer.hpp>
#include <mote/sdl_renderer.hpp>
#include <string_view>

#include "render/scenes.hpp"

namespace mote::test {
namespace {

struct SdlCanvas {
  explicit SdlCanvas(const char* driver) : screen(driver, kSide, kSide) {}

  Picture draw(const std::vector<Run>& runs, Rgba8 behind = kBlack, const Camera& camera = kCamera,
               YAxis y_axis = YAxis::up) {
    screen.clear(behind);
    report = renderer.draw({runs, y_axis}, camera);
    EXPECT_FALSE(report.error) << to_string(*report.error);
    return screen.read(kSide, kSide);
  }

  SdlScreen screen;
  SDL_Renderer* sdl = screen.get();
  SdlRenderer renderer = SdlRenderer::create(sdl).value();
  DrawReport report;
};

class SdlDrawing : public testing::TestWithParam<const char*>, protected SdlCanvas {
 protected:
  using Corners = std::array<Rgba8, 4>;

  SdlDrawing() : SdlCanvas(GetParam()) {}
  [[nodiscard]] static bool software() { return std::string_view(GetParam()) == "software"; }

  Material picture{.texture = quarters(), .premultiply_color = true};
  std::array<Quad, 1> whole{quad_at(kMiddle, kSide)};
};
INSTANTIATE_TEST_SUITE_P(, SdlDrawing, testing::Values("opengl", "opengles2", "software"),
                         [](const auto& each) { return each.param; });

TEST_P(SdlDrawing, EveryPairFollowsTheEquationOrIsReported) {
  constexpr Rgba8 kColor{230, 140, 70, 180};
  constexpr Rgba8 kTexel{200, 220, 120, 150};
  constexpr Rgba8 kBehind{60, 110, 190, 255};
  const TextureRef texture = solid(kTexel);
  std::vector<Blend> exact;
  for (const Blend blend : every_blend()) {
    const Material material{texture, blend};
    for (const double turns : {0.0, 0.1}) {
      whole[0] = quad_at(kMiddle, kSide, kColor, turns);
      const Rgba8 seen = draw({{&material, whole}}, kBehind).at(30, 20);
      if (report.inexact_runs > 0) continue;
      EXPECT_TRUE(is_near(seen, blended(blend, kColor, kTexel, kBehind), 3)) << name_of(blend) << " at " << turns;
    }
    if (report.inexact_runs == 0) exact.push_back(blend);
  }
  EXPECT_EQ(exact.size() == every_blend().size(), !software());
  for (const Blend usual : {kAdditive, kOver, Blend{BlendFactor::one, BlendFactor::one}}) {
    EXPECT_EQ(std::ranges::count(exact, usual), 1) << name_of(usual);
  }
}

TEST_P(SdlDrawing, PremultipliedTransparencyTintAndOpacityAreExact) {
  constexpr Rgba8 kTexel{120, 150, 60, 150};
  const TextureRef texture = solid(kTexel);
  whole[0].color = {200, 200, 100, 204};
  const Color tint{1, 0.5f, 1, 0.6f};
  const Material premultiplied{.texture = texture, .premultiply_color = true};
  EXPECT_TRUE(is_near(draw({{.material = &premultiplied, .quads = whole, .tint = tint}}, kBlue).at(9, 9),
                      blended({}, {160, 80, 80, 204}, kTexel, kBlue, 0.6), 3));
  EXPECT_EQ(report.inexact_runs, 0U);
  for (const Blend blend : {kAdditive, kOver, Blend{BlendFactor::one, BlendFactor::one}}) {
    const Material material{texture, blend};
    EXPECT_TRUE(is_near(draw({{.material = &material, .quads = whole, .tint = tint}}, {9, 9, 99, 255}).at(9, 9),
                        blended(blend, {200, 100, 100, 204}, kTexel, {9, 9, 99, 255}, 0.6), 3));
  }
}

TEST_P(SdlDrawing, ThePictureIsUprightAndTurnsAndMirrors) {
  const Mat2 flipped{{1, 0}, {0, -1}};
  const std::vector<mote::Run> mirrored{{.material = &picture, .quads = whole, .basis = flipped}};
  EXPECT_EQ(corners_of(draw(mirrored, kBlack, kCamera, YAxis::down)), (Corners{kRed, kGreen, kBlue, kWhite}));
  EXPECT_EQ(corners_of(draw(mirrored)), (Corners{kBlue, kWhite, kRed, kGreen}));

  const std::array<Corners, 4> turned{{{kRed, kGreen, kBlue, kWhite},
                                       {kBlue, kRed, kWhite, kGreen},
                                       {kWhite, kBlue, kGreen, kRed},
                                       {kGreen, kWhite, kRed, kBlue}}};
  for (std::size_t quarter = 0; quarter < 4; ++quarter) {
    whole[0] = quad_at(kMiddle, kSide, kWhite, static_cast<double>(quarter) / 4);
    EXPECT_EQ(corners_of(draw({{&picture, whole}})), turned[quarter]) << quarter;
  }
}

TEST_P(SdlDrawing, FramesAndRegionsNeverBleed) {
  Material grid = picture;
  grid.columns = grid.rows = 2;
  picture.region = {{0, 0.5f}, {0.5f, 1}};
  for (const double turns : {0.0, 0.1}) {
    whole[0] = quad_at(kMiddle, 40, kWhite, turns);
    const auto only = [&](const mote::Run& run, Rgba8 color) {
      const Picture seen = draw({run});
      return count_of(seen, color) > 1500 && count_of(seen, color) + count_of(seen, kBlack) == kSide * kSide;
    };
    EXPECT_TRUE(only({&picture, whole}, kBlue));
    for (std::uint16_t frame = 0; const Rgba8 color : {kRed, kGreen, kBlue, kWhite}) {
      EXPECT_TRUE(only({.material = &grid, .quads = whole, .frames = {&frame, 1}}, color)) << frame << " at " << turns;
      ++frame;
    }
  }
}

TEST_P(SdlDrawing, AFramePastTheLastShowsTheLast) {
  picture.columns = picture.rows = 2;
  const std::array<std::uint16_t, 1> frames{999};
  EXPECT_EQ(draw({{.material = &picture, .quads = whole, .frames = frames}}).at(9, 9), kWhite);
}

TEST_P(SdlDrawing, ALongRunIsAllDrawnAndWhatIsOutOfSightIsNot) {
  std::vector<Quad> quads{quad_at({NAN, 0}, 9), quad_at({1e30f, 0}, 9), quad_at({-9, 0}, 9)};
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x)
      quads.push_back(quad_at({static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f}, 1));
  }
  const Material white{solid(kWhite), kAdditive};
  EXPECT_EQ(count_of(draw({{&white, quads}}), kWhite), kSide * kSide);
  EXPECT_EQ(report.quads, std::size_t{kSide} * kSide);
}

TEST_P(SdlDrawing, ATurnedQuadIsDrawnWhileOneCornerIsInSight) {
  for (const Vec2 side : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
    for (const float beyond : {12.0f, 16.0f}) {
      whole[0] = quad_at(kMiddle + side * (32 + beyond), 20, kWhite, 0.125);  // Its corners reach 14.1.
      draw({{&picture, whole}});
      EXPECT_EQ(report.quads, beyond < 14 ? 1U : 0U) << side.x << ", " << side.y << " by " << beyond;
    }
  }
}

TEST_P(SdlDrawing, AQuadFarLargerThanTheScreenIsDrawnOrRefused) {
  for (const double turns : {0.0, 0.01}) {
    whole[0] = quad_at({25'000, -25'000}, 100, kWhite, turns);
    const mote::Run run{.material = &picture, .quads = whole, .size_unit = 1000};
    if (software()) {
      EXPECT_EQ(renderer.draw({{&run, 1}}, kCamera).error.value().problem, Problem::over_limit);
    } else {
      EXPECT_EQ(count_of(draw({run}), kRed), kSide * kSide);
    }
  }
}

TEST_P(SdlDrawing, FollowsTheLogicalSize) {
  SDL_RenderSetLogicalSize(sdl, 16, 16);
  EXPECT_EQ(corners_of(draw({{&picture, whole}})), (Corners{kRed, kGreen, kBlue, kWhite}));
}

TEST_P(SdlDrawing, TexturesAreSharedFreedAndMadeAgain) {
  Material twin{.texture = quarters(), .premultiply_color = true};
  ASSERT_TRUE(renderer.upload(twin));
  EXPECT_EQ(renderer.texture_count(), 1U);
  draw({{&picture, whole}, {&twin, whole}});
  EXPECT_EQ(renderer.texture_count(), 1U);
  EXPECT_EQ(report.draw_calls, 1U);

  renderer.forget_textures();
  EXPECT_EQ(draw({{&picture, whole}}).at(9, 9), kRed);
  picture = twin = {};
  draw({});
  EXPECT_EQ(renderer.texture_count(), 0U);
}

TEST_P(SdlDrawing, TheGamesTextureAndSettingsAreLeftAsTheyWere) {
  SDL_Texture* own = SDL_CreateTexture(sdl, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, 16, 16);
  SDL_UpdateTexture(own, nullptr, picture.texture->pixels().data(), 4 * 16);
  SDL_SetTextureBlendMode(own, SDL_BLENDMODE_MOD);
  SDL_SetTextureScaleMode(own, SDL_ScaleModeNearest);
  SDL_SetRenderDrawBlendMode(sdl, SDL_BLENDMODE_MUL);
  const Material material{
      .texture = *Texture::from_host(16, 16, own, Alpha::straight), .blend = kOver, .region = {{0.5f, 0}, {1, 0.5f}}};
  EXPECT_EQ(count_of(draw({{&material, whole}}), kGreen), kSide * kSide);

  SDL_BlendMode mode{};
  SDL_ScaleMode scaling{};
  SDL_GetTextureBlendMode(own, &mode);
  EXPECT_EQ(mode, SDL_BLENDMODE_MOD);
  SDL_GetTextureScaleMode(own, &scaling);
  EXPECT_EQ(scaling, SDL_ScaleModeNearest);
  SDL_GetRenderDrawBlendMode(sdl, &mode);
  EXPECT_EQ(mode, SDL_BLENDMODE_MUL);

  const Material for_gl{*Texture::from_host(4, 4, GlTextureName{1}, Alpha::straight)};
  const mote::Run run{&for_gl, whole};
  EXPECT_EQ(renderer.draw({{&run, 1}}, kCamera).error.value().problem, Problem::graphics);
}

TEST(SdlAgainstGl, AMixedSceneLooksTheSame) {
  const auto glow = [](int x, int y) {
    const double level = std::exp(-(std::pow(x % 15 - 7, 2) + std::pow(y - 5, 2)) / 6);
    return Rgba8{to_byte(level), to_byte(level * x / 45), to_byte(level / 2), to_byte(level)};
  };
  const Material dot{Texture::soft_dot(), kAdditive};
  const Material flipbook{.texture = painted(45, 13, glow), .premultiply_color = true, .columns = 3, .aspect = 1.5f};
  const std::array quads{quad_at({20, 25}, 30, {250, 120, 30, 200}, 0.1),
                         quad_at({40, 35}, 41, {90, 200, 250, 90}, 0.7)};
  const std::array<std::uint16_t, 2> frames{2, 1};
  const std::array<Mat2, 2> bases{{{{1, 0.4f}, {0, 1}}, {{-0.5f, 0}, {0, 1.2f}}}};
  const std::array<Vertex, 4> ribbon{
      {{{3, 60}, {0, 0}, kRed}, {{1, 40}, {0, 1}, kRed}, {{60, 55}, {1, 0}, kBlue}, {{58, 45}, {1, 1}, kGreen}}};
  const std::vector<mote::Run> runs{{.material = &dot, .quads = quads, .bases = bases, .tint = {1, 0.8f, 0.6f, 0.7f}},
                                    {.material = &flipbook, .quads = quads, .frames = frames, .size_unit = 1.25f},
                                    {.material = &dot, .ribbon = ribbon}};
  const Camera camera{{30, 33}, {80, 70}, 20};
  const Rgba8 behind{20, 40, 60, 255};

  const Picture from_sdl = SdlCanvas("opengl").draw(runs, behind, camera, YAxis::down);
  const GlContext context(GlProfile::core, kSide, kSide);
  context.clear(behind);
  GlRenderer::create(SDL_GL_GetProcAddress)->draw({runs, YAxis::down}, camera);
  EXPECT_LE(greatest_difference(from_sdl, context.read()), 3);
  EXPECT_LT(count_of(from_sdl, behind), kSide * kSide - 1000);
}

class SdlTrimming : public testing::Test {
 protected:
  static constexpr int kLarge = 256;

  Picture draw(const mote::Run& run, bool trim) {
    screen.clear(kBlue);
    report = renderer.draw({{&run, 1}}, Camera::pixels(kLarge, kLarge), {.trim = trim});
    return screen.read(kLarge, kLarge);
  }

  SdlScreen screen{"opengl", kLarge, kLarge};
  SdlRenderer renderer = SdlRenderer::create(screen.get()).value();
  DrawReport report;
};

TEST_F(SdlTrimming, CutsTheCornersOfALargeQuadAndChangesNoPixelBeyondRounding) {
  const auto bevelled = [](int wide, int tall) {
    return painted(32, 32, [=](int x, int y) { return x < wide && y < tall && x + y < 30 ? kRed : kClear; });
  };
  for (const auto& [texture, cut_corners] :
       {std::pair{Texture::soft_dot(), 4U}, {bevelled(30, 14), 1U}, {bevelled(14, 30), 1U}}) {
    const Material material{texture, kAdditive};
    const std::array quads{quad_at({128, 128}, 240, {255, 200, 90, 100}, 0.01)};
    const Picture whole = draw({&material, quads}, false);
    EXPECT_LE(greatest_difference(draw({&material, quads}, true), whole), 2);
    EXPECT_EQ(report.bytes_streamed,
              (4 + cut_corners) * sizeof(Vertex) + (6 + 3 * cut_corners) * sizeof(std::uint32_t));
    EXPECT_LT(count_of(whole, kBlue), kLarge * kLarge * 7 / 8);
  }
}

TEST_F(SdlTrimming, LosesNoFaintLightThatWouldPileUp) {
  // Under SRC_ALPHA, a driver that rounds the alpha before it blends shows light that the equation does not give.
  const Material material{
      .texture = Texture::soft_dot(), .blend = {BlendFactor::one, BlendFactor::one}, .premultiply_color = true};
  for (const int alpha : {1, 3, 8, 20}) {
    const std::vector quads(12, quad_at({128, 128}, 240, {255, 255, 255, static_cast<std::uint8_t>(alpha)}));
    const int unlit = count_of(draw({&material, quads}, false), kBlue);
    EXPECT_LT(unlit, kLarge * kLarge - 1000);
    EXPECT_NEAR(count_of(draw({&material, quads}, true), kBlue), unlit, 30) << alpha;
  }
}

TEST(SdlCreation, RefusesANullRenderer) { EXPECT_EQ(SdlRenderer::create(nullptr).error().problem, Problem::graphics); }

}  // namespace
}  // namespace mote::test
