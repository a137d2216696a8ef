// The blend presets, with every shipped picture and every kind of picture file.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <mote/check.hpp>
#include <mote/drawing.hpp>
#include <mote/image.hpp>

#include "editor/model/rows.hpp"
#include "editor/model/starters.hpp"

namespace mote::editor {
namespace {

std::vector<std::filesystem::path> picture_files() {
  std::vector<std::filesystem::path> files;
  for (const char* folder : {MOTE_SOURCE_DIR "/effects", MOTE_SOURCE_DIR "/tests/io/data"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      // glowing.tiff has light where it has no alpha, on purpose.
      if (entry.path().extension() != ".plist" && entry.path().filename() != "glowing.tiff")
        files.push_back(entry.path());
    }
  }
  return files;
}

/// The most that a particle of this alpha changes a pixel through the texels that are transparent, and through the
/// rest.
std::pair<float, float> greatest_changes(const Material& material, float alpha) {
  constexpr Color kBehind{0.3f, 0.5f, 0.7f, 1};
  constexpr int kSteps = 24;
  std::pair<float, float> greatest;
  for (int y = 0; y <= kSteps; ++y) {
    for (int x = 0; x <= kSteps; ++x) {
      const Color texel = material.texel(0, Vec2{static_cast<float>(x), static_cast<float>(y)} * (1.0f / kSteps));
      const Color seen = blend_pixel(material, {0.9f, 0.6f, 0.1f, alpha}, texel, kBehind);
      float& most = texel.a == 0 ? greatest.first : greatest.second;
      most = std::max({most, std::abs(seen.r - kBehind.r), std::abs(seen.g - kBehind.g), std::abs(seen.b - kBehind.b)});
    }
  }
  return greatest;
}

TEST(BlendPresets, ShowEveryPictureWithoutItsSquareAndFadeOut) {
  ASSERT_GT(picture_files().size(), 40U);
  for (const std::filesystem::path& file : picture_files()) {
    const TextureRef picture = load_texture(file).value();
    for (const BlendPreset& preset : blend_presets()) {
      SCOPED_TRACE(file.filename().string() + ", " + std::string(preset.name));
      EffectDef effect{.emitters = {starter_emitter()}};
      const Sprite& sprite = effect.emitters[0].sprite = preset.applied_to({.texture = picture});
      const auto [through_ground, through_figure] = greatest_changes(material_of(sprite), 1);
      EXPECT_EQ(through_ground, 0);
      EXPECT_GT(through_figure, 0.02f);
      EXPECT_EQ(greatest_changes(material_of(sprite), 0), std::pair(0.0f, 0.0f));
      EXPECT_EQ(std::ranges::count(check_definition(effect), Problem::solid_squares, &Diagnostic::problem), 0);
      EXPECT_EQ(blend_preset_of(sprite), &preset);
    }
  }
}

TEST(BlendPresets, APairWithoutTheKeyIsNamedForHowItLooks) {
  using enum BlendFactor;
  const auto name_for = [](Blend blend, Alpha form) {
    const BlendPreset* preset =
        blend_preset_of({.texture = Texture::with_alpha(Texture::soft_dot(), form), .blend = blend});
    return preset != nullptr ? preset->name : "";
  };
  EXPECT_EQ(name_for({src_alpha, one_minus_src_alpha}, Alpha::straight), "Normal");
  EXPECT_EQ(name_for({src_alpha, one_minus_src_alpha}, Alpha::premultiplied), "Normal, dark edges");
  EXPECT_EQ(name_for({one, one_minus_src_color}, Alpha::straight), "");
}

}  // namespace
}  // namespace mote::editor
