// premultiplyAlpha: a picture looks the same whichever form it came in, in every renderer.
#include <mote/definition.hpp>
#include <mote/sdl_renderer.hpp>
#include <mote/vertices.hpp>
#include <string_view>

#include "render/gl_fixture.hpp"

namespace mote::test {
namespace {

constexpr Blend kFullLight{BlendFactor::one, BlendFactor::one};
constexpr Blend kScreen{BlendFactor::one, BlendFactor::one_minus_src_color};
constexpr Blend kMultiply{BlendFactor::dst_color, BlendFactor::one_minus_src_alpha};

constexpr Rgba8 kParticle{230, 140, 70, 180};
constexpr Rgba8 kFigure{200, 220, 120, 150};  ///< Straight.
constexpr Rgba8 kScenery{60, 110, 190, 255};

Rgba8 times_alpha(Rgba8 color) {
  const auto scaled = [&](int channel) { return to_byte(channel * color.a / (255.0 * 255.0)); };
  return {scaled(color.r), scaled(color.g), scaled(color.b), color.a};
}

/// The figure on the left, and transparent white on the right.
TextureRef half_figure(Alpha form) {
  const auto paint = [&](int x, int /*y*/) {
    const Rgba8 texel = x < 8 ? kFigure : Rgba8{255, 255, 255, 0};
    return form == Alpha::straight ? texel : times_alpha(texel);
  };
  return painted(16, 16, paint, form);
}

Rgba8 expected_figure(Blend blend, Premultiply what, Rgba8 behind = kScenery) {
  const bool both = what == Premultiply::both;
  return blended(blend, both || what == Premultiply::color ? times_alpha(kParticle) : kParticle,
                 both || what == Premultiply::texture ? times_alpha(kFigure) : kFigure, behind);
}

using DrawRun = std::function<Picture(const mote::Run&, Rgba8 behind, Target)>;
/// Says whether the last draw claimed to follow the blend equation.
using WasExact = std::function<bool()>;

/// Under the pairs that need both premultiplied, the transparent part and a particle that has faded leave no trace.
void expect_clean_blends(const TextureRef& texture, const DrawRun& draw, const WasExact& was_exact) {
  for (const Blend blend : {Blend{}, kFullLight, kScreen, kMultiply}) {
    const Material material = material_of({.texture = texture, .blend = blend, .premultiply = Premultiply::both});
    for (const auto& [target, behind] :
         {std::pair{Target::opaque, kScenery}, {Target::transparent, {30, 55, 95, 128}}}) {
      SCOPED_TRACE(name_of(blend) + (target == Target::opaque ? " on opaque" : " on transparent"));
      std::array quads{quad_at(kMiddle, kSide, kParticle)};
      const Picture seen = draw({&material, quads}, behind, target);
      Rgba8 figure = expected_figure(blend, Premultiply::both, behind);
      if (blend == Blend{} && target == Target::transparent) figure.a = 181;
      EXPECT_TRUE(was_exact() ? is_near(seen.at(9, 9), figure, 3) : !is_near(seen.at(9, 9), behind, 3));
      EXPECT_TRUE(is_near(seen.at(55, 9), behind, 1));
      quads[0].color.a = 0;
      EXPECT_TRUE(is_near(draw({&material, quads}, behind, target).at(9, 9), behind, 1));
    }
  }
}

class GlPremultiply : public GlTest {
 protected:
  static TextureRef as_hosts(const TextureRef& texture) {
    GLuint name = 0;
    MOTE_GL(glGenTextures)(1, &name);
    MOTE_GL(glBindTexture)(GL_TEXTURE_2D, name);
    MOTE_GL(glTexImage2D)(GL_TEXTURE_2D, 0, GL_RGBA8, 16, 16, 0, GL_RGBA, GL_UNSIGNED_BYTE, texture->pixels().data());
    return *Texture::from_host(16, 16, GlTextureName{name}, texture->alpha());
  }

  Rgba8 figure_of(const Sprite& sprite) {
    const Material material = material_of(sprite);
    const std::array quads{quad_at(kMiddle, kSide, kParticle)};
    return draw({{&material, quads}}, kScenery).at(9, 9);
  }

  std::array<TextureRef, 2> forms{half_figure(Alpha::straight), half_figure(Alpha::premultiplied)};
};
MOTE_FOR_GL_AND_ES(GlPremultiply);

TEST_P(GlPremultiply, EveryPairGetsWhatTheKeySaysFromEitherForm) {
  using enum Premultiply;
  // A host's premultiplied texture cannot be made straight, which the next test covers.
  for (const TextureRef& picture : {forms[0], forms[1], as_hosts(forms[0])}) {
    for (const Premultiply what : {none, Premultiply::texture, color, both}) {
      for (const Blend blend : every_blend()) {
        EXPECT_TRUE(is_near(figure_of({.texture = picture, .blend = blend, .premultiply = what}),
                            expected_figure(blend, what), 3))
            << name_of(blend) << " with " << static_cast<int>(what);
      }
    }
  }
}

TEST_P(GlPremultiply, AHostsPremultipliedTextureLooksStraightUnderTheUsualPairs) {
  for (const Blend blend : {kOver, kAdditive}) {
    EXPECT_TRUE(is_near(figure_of({.texture = as_hosts(forms[1]), .blend = blend, .premultiply = Premultiply::none}),
                        expected_figure(blend, Premultiply::none)));
  }
}

TEST_P(GlPremultiply, NoPictureShowsItsSquare) {
  for (const TextureRef& picture : {forms[0], forms[1], as_hosts(forms[0]), as_hosts(forms[1])}) {
    expect_clean_blends(
        picture, [&](const mote::Run& run, Rgba8 behind, Target target) { return draw({run}, behind, {target}); },
        [] { return true; });
  }
}

TEST_P(GlPremultiply, UploadingAheadTakesTheConvertedPicture) {
  const Sprite sprite{.texture = forms[0], .premultiply = Premultiply::both};
  ASSERT_TRUE(renderer.upload(material_of(sprite)));
  draw({});
  EXPECT_EQ(renderer.texture_count(), 1U);
  figure_of(sprite);
  EXPECT_EQ(renderer.texture_count(), 1U);
}

TEST_P(GlPremultiply, BlendPixelGivesWhatIsDrawn) {
  const auto unit = [](Rgba8 color) {
    const auto share = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
    return Color{share(color.r), share(color.g), share(color.b), share(color.a)};
  };
  for (const Blend blend : every_blend()) {
    const Sprite sprite{.texture = forms[0], .blend = blend, .premultiply = Premultiply::both};
    const Material material = material_of(sprite);
    const Color pixel = blend_pixel(material, unit(kParticle), material.texel(0, {0.1f, 0.1f}), unit(kScenery));
    EXPECT_TRUE(is_near(figure_of(sprite), {to_byte(pixel.r), to_byte(pixel.g), to_byte(pixel.b), 255}))
        << name_of(blend);
  }
}

class SdlPremultiply : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, SdlPremultiply, testing::Values("opengl", "opengles2", "software"),
                         [](const auto& each) { return each.param; });

TEST_P(SdlPremultiply, NoPictureShowsItsSquare) {
  const SdlScreen screen(GetParam(), kSide, kSide);
  SDL_SetRenderTarget(screen.get(),
                      SDL_CreateTexture(screen.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, kSide, kSide));
  SdlRenderer renderer = SdlRenderer::create(screen.get()).value();
  std::size_t inexact = 0;
  const auto draw = [&](const mote::Run& run, Rgba8 behind, Target target) {
    screen.clear(behind);
    inexact = renderer.draw({{&run, 1}}, kCamera, {target}).inexact_runs;
    const bool may_be_inexact = std::string_view(GetParam()) == "software"
                                    ? run.material->blend == kScreen || run.material->texture->host() != nullptr
                                    : run.material->premultiply_texel;
    EXPECT_TRUE(inexact == 0 || may_be_inexact);
    return screen.read(kSide, kSide);
  };
  for (const Alpha form : {Alpha::straight, Alpha::premultiplied}) {
    const TextureRef picture = half_figure(form);
    SDL_Texture* own = SDL_CreateTexture(screen.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, 16, 16);
    SDL_UpdateTexture(own, nullptr, picture->pixels().data(), 4 * 16);
    for (const TextureRef& texture : {picture, *Texture::from_host(16, 16, own, form)}) {
      SCOPED_TRACE(testing::Message() << "form " << static_cast<int>(form) << ", host " << (texture != picture));
      expect_clean_blends(texture, draw, [&] { return inexact == 0; });
    }
  }
}

TEST(ExpandPremultiply, GivesTheConvertedPictureOrAPairThatHeedsTheHostsAlpha) {
  const auto part_of = [](TextureRef texture) {
    const Material material =
        material_of({.texture = std::move(texture), .blend = kScreen, .premultiply = Premultiply::both});
    const std::array quads{quad_at(kMiddle, kSide)};
    const mote::Run run{&material, quads};
    Mesh mesh;
    expand({{&run, 1}}, mesh);
    return mesh.parts.at(0);
  };
  const Mesh::Part converted = part_of(half_figure(Alpha::straight));
  EXPECT_EQ(converted.blend, kScreen);
  EXPECT_EQ(converted.texture->texel(15, 0), (Color{0, 0, 0, 0}));
  EXPECT_EQ(part_of(*Texture::from_host(4, 4, GlTextureName{1}, Alpha::straight)).blend, kAdditive);
}

}  // namespace
}  // namespace mote::test
