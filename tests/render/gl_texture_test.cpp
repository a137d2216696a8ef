#include <random>
#include <string_view>

#include "render/gl_fixture.hpp"

namespace mote::test {
namespace {

/// The real driver, but for a largest texture of 2048, the least that OpenGL ES allows.
void* small_driver(const char* function) {
  if (std::string_view(function) != "glGetIntegerv") return SDL_GL_GetProcAddress(function);
  return reinterpret_cast<void*>(+[](GLenum name, GLint* values) {
    MOTE_GL(glGetIntegerv)(name, values);
    if (name == GL_MAX_TEXTURE_SIZE) *values = 2048;
  });
}

/// Quicker than `solid`, for large ones.
TextureRef grey(std::uint8_t level, int width, int height) {
  return *Texture::from_pixels(width, height, std::vector(static_cast<std::size_t>(4 * width * height), level),
                               Alpha::straight);
}

class GlTextures : public GlTest {
 protected:
  int pixels_of(const Material& material, Rgba8 color) { return count_of(draw({{&material, whole}}), color); }

  std::array<Quad, 1> whole{quad_at(kMiddle, kSide)};
};
MOTE_FOR_GL_AND_ES(GlTextures);

TEST_P(GlTextures, EqualPicturesShareMemoryUntilTheLastIsGone) {
  Material first{solid(kRed)};
  Material twin{solid(kRed)};
  Material same_bytes{solid(kRed, 2, 8)};
  draw({{&first, whole}, {&twin, whole}, {&same_bytes, whole}});
  EXPECT_EQ(renderer.texture_count(), 2U);

  first = same_bytes = {};
  EXPECT_EQ(pixels_of(twin, kRed), kSide * kSide);
  EXPECT_EQ(renderer.texture_count(), 1U);

  twin = {};
  draw({});
  EXPECT_EQ(renderer.texture_count(), 0U);
  EXPECT_EQ(renderer.texture_bytes(), 0U);
}

TEST_P(GlTextures, CanBeUploadedAhead) {
  const Material material{solid(kGreen)};
  ASSERT_TRUE(renderer.upload(material));
  EXPECT_EQ(renderer.texture_count(), 1U);
  EXPECT_EQ(pixels_of(material, kGreen), kSide * kSide);
}

TEST_P(GlTextures, TheAtlasShrinksWhenALargeOneGoes) {
  const Material small{solid(kBlue)};
  Material large{grey(255, 1500, 700)};
  EXPECT_EQ(count_of(draw({{&large, whole}, {&small, whole}}), kBlue), kSide * kSide);
  EXPECT_EQ(report.draw_calls, 1U);
  EXPECT_GT(renderer.texture_bytes(), 4'000'000U);

  large = {};
  EXPECT_EQ(pixels_of(small, kBlue), kSide * kSide);
  EXPECT_LT(renderer.texture_bytes(), 300'000U);
}

TEST_P(GlTextures, EndlessLoadingAndUnloadingKeepsEachPictureAndFlatMemory) {
  std::mt19937 random(1);
  std::array<Material, 8> materials;
  std::array<std::uint8_t, 8> levels{};
  for (int round = 0; round < 200; ++round) {
    const std::size_t slot = random() % materials.size();
    levels[slot] = static_cast<std::uint8_t>(round + 1);
    const int width = 1 + static_cast<int>(random() % 200);
    materials[slot] = {grey(levels[slot], width, 1 + static_cast<int>(random() % 200)), kReplace};
    for (const std::size_t shown : {slot, (slot + 3) % materials.size()}) {
      if (!materials[shown].texture) continue;
      const Picture seen = draw({{&materials[shown], whole}});
      const Rgba8 level{levels[shown], levels[shown], levels[shown], 255};
      ASSERT_EQ((std::array{seen.at(0, 0), seen.at(63, 0), seen.at(0, 63), seen.at(63, 63)}),
                (std::array{level, level, level, level}));
    }
    ASSERT_LE(renderer.texture_bytes(), 4U * 1024 * 1024);
  }
}

TEST_P(GlTextures, WhatOneTextureCannotHoldGoesOnAnotherPage) {
  renderer = GlRenderer::create(small_driver).value();
  const Material dark{grey(60, 2048, 1100), kReplace};
  const Material light{grey(200, 1100, 2048), kReplace};
  const std::array half{quad_at(kMiddle, kSide / 2)};
  const Picture seen = draw({{&dark, whole}, {&light, half}});
  EXPECT_EQ(count_of(seen, {60, 60, 60, 255}), kSide * kSide * 3 / 4);
  EXPECT_EQ(count_of(seen, {200, 200, 200, 255}), kSide * kSide / 4);
  EXPECT_EQ(report.draw_calls, 2U);
}

TEST_P(GlTextures, OneThatCannotBeDrawnIsReportedAndTheRestAreDrawn) {
  renderer = GlRenderer::create(small_driver).value();
  const Material green{solid(kGreen)};
  const Material too_wide{grey(255, 2049, 1)};
  const Material for_sdl{*Texture::from_host(4, 4, static_cast<SDL_Texture*>(nullptr), Alpha::straight)};
  for (const auto& [bad, problem] : {std::pair{&too_wide, Problem::over_limit}, {&for_sdl, Problem::graphics}}) {
    context.clear(kBlack);
    const std::vector<mote::Run> runs{{&green, whole}, {bad, whole}};
    EXPECT_EQ(renderer.draw({runs}, kCamera).error.value().problem, problem);
    EXPECT_EQ(count_of(context.read(), kGreen), kSide * kSide);
    EXPECT_EQ(renderer.upload(*bad).error().problem, problem);
  }
}

TEST_P(GlTextures, TheGamesOwnIsDrawnFromARegionAndLeftAlive) {
  GLuint name = 0;
  MOTE_GL(glGenTextures)(1, &name);
  MOTE_GL(glBindTexture)(GL_TEXTURE_2D, name);
  MOTE_GL(glTexImage2D)(GL_TEXTURE_2D, 0, GL_RGBA8, 16, 16, 0, GL_RGBA, GL_UNSIGNED_BYTE, quarters()->pixels().data());
  Material material{.texture = *Texture::from_host(16, 16, GlTextureName{name}, Alpha::straight),
                    .region = {{0.5f, 0}, {1, 0.5f}}};
  EXPECT_EQ(pixels_of(material, kGreen), kSide * kSide);
  EXPECT_EQ(renderer.texture_bytes(), 0U);

  material = {};
  draw({});
  EXPECT_TRUE(MOTE_GL(glIsTexture)(name));
}

TEST_P(GlTextures, AnyNumberOfRegionsOfOnePictureStayRight) {
  Material material{painted(256, 1, [](int x, int) { return Rgba8{static_cast<std::uint8_t>(x), 0, 0, 255}; })};
  for (int step = 0; step < 300; ++step) {
    const int texel = step % 256;
    material.region = {{static_cast<float>(texel) / 256, 0}, {static_cast<float>(texel + 1) / 256, 1}};
    ASSERT_EQ(draw({{&material, whole}}).at(0, 0).r, texel);
  }
}

}  // namespace
}  // namespace mote::test
