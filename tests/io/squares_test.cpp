// The note on blends that show a picture's whole square.
#include <mote/check.hpp>

#include "io/samples.hpp"

namespace mote::test {
namespace {

using Texel = std::array<std::uint8_t, 4>;

/// An opaque white square on a ground, with straight alpha.
TextureRef figure_on(Texel ground) {
  std::vector<std::uint8_t> rgba;
  for (int index = 0; index < 16; ++index) {
    const bool is_inside = index == 5 || index == 6 || index == 9 || index == 10;
    const Texel texel = is_inside ? Texel{255, 255, 255, 255} : ground;
    rgba.insert(rgba.end(), texel.begin(), texel.end());
  }
  return must(Texture::from_pixels(4, 4, std::move(rgba), Alpha::straight));
}

/// Empty if there is none.
std::string note_on(const TextureRef& picture, int source, int destination, Premultiply what = {}) {
  EffectDef effect;
  effect.emitters.resize(2);
  EmitterDef& emitter = effect.emitters[1];
  emitter.start_color.mean = {1, 0.5f, 0, 1};
  emitter.sprite = {.texture = picture, .blend = {BlendFactor(source), BlendFactor(destination)}, .premultiply = what};
  for (const Diagnostic& found : check_definition(effect)) {
    if (found.problem != Problem::solid_squares) continue;
    EXPECT_EQ(found.key, "extraEmitters[0].blendFuncSource");
    return found.message;
  }
  return "";
}

TEST(SolidSquares, AreNotedWhereTheBlendIgnoresAStraightPicturesAlpha) {
  const TextureRef straight = figure_on({255, 255, 255, 0});
  for (const auto& [source, destination] : {std::pair{1, 1}, {1, 769}, {774, 771}}) {
    EXPECT_TRUE(note_on(straight, source, destination).ends_with("set premultiplyAlpha to both"));
    EXPECT_EQ(note_on(straight, source, destination, Premultiply::both), "");
    EXPECT_EQ(note_on(Texture::with_alpha(straight, Alpha::premultiplied), source, destination), "");
  }
  for (const auto& [source, destination] : {std::pair{1, 771}, {770, 771}, {770, 1}}) {
    EXPECT_EQ(note_on(straight, source, destination), "");
  }
}

TEST(SolidSquares, AreNotedWherePremultiplyingCannotHelp) {
  for (const auto& [source, destination] : {std::pair{1, 0}, {774, 0}, {770, 770}}) {
    EXPECT_TRUE(note_on(Texture::soft_dot(), source, destination).ends_with("try 1 and 771, or 770 and 1"));
  }
  const TextureRef on_black = figure_on({0, 0, 0, 255});
  EXPECT_TRUE(note_on(on_black, 1, 771).ends_with("add light with 770 and 1"));
  EXPECT_EQ(note_on(on_black, 770, 1), "");
}

TEST(SolidSquares, AreNoFaultInAPictureThatIsOne) {
  EXPECT_EQ(note_on(figure_on({90, 90, 90, 255}), 1, 0), "");
  EXPECT_EQ(note_on(must(Texture::from_pixels(1, 1, {0, 0, 0, 255}, Alpha::straight)), 1, 771), "");
}

TEST(SolidSquares, AreNotedOfAFileToo) {
  const std::string bytes = plist_with(member("startColorAlpha", "1") + member("blendFuncDestination", "0"));
  EXPECT_EQ(keys_of(found_in(must(Document::parse(bytes)), Problem::solid_squares)), Keys{"blendFuncSource"});
}

}  // namespace
}  // namespace mote::test
