#include <algorithm>
#include <cmath>
#include <mote/drawing.hpp>

#include "check/notes.hpp"
#include "keys/names.hpp"

namespace mote::io {
namespace {

/// A level, or a change of one, that the eye passes over.
constexpr float kFaint = 8.0f / 255;

/// Transparent, or the black ground of a picture that has no alpha.
bool is_ground(Color texel) {
  return texel.a < kFaint || (texel.a == 1 && std::max({texel.r, texel.g, texel.b}) < kFaint);
}

/// As bright and as opaque as the variance allows.
Color strongest(const Varied<Color>& color) {
  const auto most = [&](float Color::* channel) {
    return std::clamp(color.mean.*channel + std::abs(color.variance.*channel), 0.0f, 1.0f);
  };
  return {most(&Color::r), most(&Color::g), most(&Color::b), most(&Color::a)};
}

bool changes_pixels(const Material& material, const EmitterDef& emitter, Color texel) {
  for (const Color particle : {strongest(emitter.start_color), strongest(emitter.finish_color)}) {
    for (const float grey : {0.25f, 0.75f}) {
      const Color seen = blend_pixel(material, particle, texel, {grey, grey, grey, 1});
      if (std::max({std::abs(seen.r - grey), std::abs(seen.g - grey), std::abs(seen.b - grey)}) > kFaint) return true;
    }
  }
  return false;
}

/// Whether the first frame is a figure on an empty ground, and that ground shows along a quarter of the frame's edge.
bool shows_squares(const EmitterDef& emitter) {
  const Material material = material_of(emitter.sprite);
  if (material.texture->host() != nullptr) return false;
  constexpr int kSteps = 16;
  bool has_figure = false;
  int showing = 0;
  for (int y = 0; y <= kSteps; ++y) {
    for (int x = 0; x <= kSteps; ++x) {
      const Color texel = material.texel(0, Vec2{static_cast<float>(x), static_cast<float>(y)} * (1.0f / kSteps));
      const bool is_on_edge = x % kSteps == 0 || y % kSteps == 0;
      has_figure = has_figure || texel.a < 1 || !is_ground(texel);
      if (is_on_edge && is_ground(texel) && changes_pixels(material, emitter, texel)) ++showing;
    }
  }
  return has_figure && showing >= kSteps;
}

}  // namespace

void note_solid_squares(const EffectDef& definition, Findings& findings) {
  for (std::size_t index = 0; index < definition.emitters.size(); ++index) {
    EmitterDef emitter = definition.emitters[index];
    if (!emitter.enabled || !shows_squares(emitter)) continue;
    emitter.sprite.premultiply = Premultiply::both;
    const bool is_cured = !shows_squares(emitter);
    emitter.sprite.blend = {};
    const char* cure = is_cured                  ? "set premultiplyAlpha to both"
                       : !shows_squares(emitter) ? "try 1 and 771, or 770 and 1"
                                                 : "its ground is opaque black, so add light with 770 and 1";
    findings.add(Severity::note, Problem::solid_squares, 0, member_path(emitter_path(index), "blendFuncSource"),
                 std::string("with this picture, the blend draws each particle as a solid square; ") + cure);
  }
}

}  // namespace mote::io
