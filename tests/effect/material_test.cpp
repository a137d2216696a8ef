#include <gtest/gtest.h>

#include <mote/definition.hpp>

namespace mote {
namespace {

TextureRef grey(int width, int height, Alpha alpha = Alpha::straight, std::uint8_t level = 128) {
  return Texture::from_pixels(width, height, std::vector(static_cast<std::size_t>(4 * width * height), level), alpha)
      .value();
}

TEST(Textures, NeedFourBytesForEachOfAtLeastOnePixel) {
  EXPECT_FALSE(Texture::from_pixels(0, 0, {}, Alpha::straight));
  EXPECT_FALSE(Texture::from_pixels(-1, -1, {1, 2, 3, 4}, Alpha::straight));
  EXPECT_FALSE(Texture::from_pixels(2, 1, {1, 2, 3, 4}, Alpha::straight));
  EXPECT_FALSE(Texture::from_pixels(1 << 16, 1 << 16, {}, Alpha::straight));
  EXPECT_FALSE(Texture::from_host(0, 4, GlTextureName{1}, Alpha::straight));
}

TEST(Textures, AreEqualByContent) {
  EXPECT_TRUE(*grey(2, 3) == *grey(2, 3));
  EXPECT_EQ(grey(2, 3)->content_hash(), grey(2, 3)->content_hash());
  EXPECT_FALSE(*grey(2, 3) == *grey(3, 2));
  EXPECT_FALSE(*grey(2, 3) == *grey(2, 3, Alpha::premultiplied));
  EXPECT_FALSE(*grey(2, 3) == *grey(2, 3, Alpha::straight, 129));
}

TEST(Textures, HoldPixelsOrAHostsTextureNeverBoth) {
  EXPECT_EQ(grey(2, 3)->host(), nullptr);
  const TextureRef host = Texture::from_host(8, 4, GlTextureName{7}, Alpha::straight).value();
  EXPECT_TRUE(host->pixels().empty());
  EXPECT_EQ(std::get<GlTextureName>(*host->host()).name, 7U);
}

TEST(Textures, TheSoftDotFadesFromItsMiddleToNothing) {
  const TextureRef dot = Texture::soft_dot();
  const auto side = static_cast<std::size_t>(dot->width());
  const auto alpha_at = [&](std::size_t column) { return dot->pixels()[4 * (side / 2 * side + column) + 3]; };
  EXPECT_LE(alpha_at(0), 1);
  EXPECT_GE(alpha_at(side / 2), 250);
  for (std::size_t column = 1; column < side / 2; ++column) EXPECT_GT(alpha_at(column), alpha_at(column - 1));
  EXPECT_TRUE(*material_of({}).texture == *dot);
}

TEST(Textures, ChangeTheFormOfTheirAlphaOnceAndWithoutAFringe) {
  const TextureRef straight = *Texture::from_pixels(3, 1, {255, 0, 0, 128, 9, 9, 9, 0, 9, 9, 9, 0}, Alpha::straight);
  const auto bytes_of = [](const TextureRef& texture) {
    return std::vector<int>(texture->pixels().begin(), texture->pixels().end());
  };
  const TextureRef premultiplied = Texture::with_alpha(straight, Alpha::premultiplied);
  EXPECT_EQ(bytes_of(premultiplied), (std::vector{128, 0, 0, 128, 0, 0, 0, 0, 0, 0, 0, 0}));
  EXPECT_EQ(bytes_of(Texture::with_alpha(premultiplied, Alpha::straight)),
            (std::vector{255, 0, 0, 128, 255, 0, 0, 0, 0, 0, 0, 0}));
  EXPECT_EQ(Texture::with_alpha(straight, Alpha::premultiplied), premultiplied);
  EXPECT_EQ(Texture::with_alpha(straight, Alpha::straight), straight);
}

TEST(Materials, ATexelIsReadFromItsOwnFrame) {
  const TextureRef strip = *Texture::from_pixels(2, 1, {255, 0, 0, 255, 0, 255, 0, 255}, Alpha::straight);
  const Material material = material_of({.texture = strip, .flipbook = {.columns = 2}});
  for (const float along : {0.0f, 0.5f, 1.0f}) {
    EXPECT_TRUE((material.texel(0, {along, along}) == Color{1, 0, 0, 1}));
    EXPECT_TRUE((material.texel(1, {along, along}) == Color{0, 1, 0, 1}));
  }
}

TEST(Materials, OrdinaryTransparencyAdaptsToTheTexture) {
  const Material premultiplied = material_of({.texture = grey(1, 1, Alpha::premultiplied)});
  EXPECT_EQ(premultiplied.blend.source, BlendFactor::one);
  EXPECT_TRUE(premultiplied.premultiply_color);

  const Material straight = material_of({.texture = grey(1, 1, Alpha::straight)});
  EXPECT_TRUE((straight.blend == Blend{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha}));
  EXPECT_FALSE(straight.premultiply_color);
}

TEST(Materials, OtherBlendsAreLeftAlone) {
  for (const Blend blend :
       {Blend{BlendFactor::one, BlendFactor::one}, Blend{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha}}) {
    for (const Alpha alpha : {Alpha::straight, Alpha::premultiplied}) {
      const Material material = material_of({.texture = grey(1, 1, alpha), .blend = blend});
      EXPECT_TRUE(material.blend == blend && !material.premultiply_color);
    }
  }
}

TEST(Materials, ARegionInTexelsBecomesAShareOfTheTextureAndStopsAtItsEdge) {
  const auto region = [](Vec2 origin, Vec2 size) {
    return material_of({.texture = grey(16, 8), .region_origin = origin, .region_size = size}).region;
  };
  EXPECT_TRUE((region({}, {}) == Rect{{0, 0}, {1, 1}}));
  EXPECT_TRUE((region({4, 4}, {8, 2}) == Rect{{0.25f, 0.5f}, {0.75f, 0.75f}}));
  EXPECT_TRUE((region({4, 4}, {0, 99}) == Rect{{0.25f, 0.5f}, {1, 1}}));
}

TEST(Materials, CarryTheSpritesGridFilterAndAspect) {
  const Material material =
      material_of({.filter = Filter::nearest, .flipbook = {.columns = 4, .rows = 2}, .aspect = 3});
  EXPECT_TRUE(material.filter == Filter::nearest && material.columns == 4 && material.rows == 2 &&
              material.aspect == 3);
}

}  // namespace
}  // namespace mote
