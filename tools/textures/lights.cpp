// Textures that glow: white, with all of their shape in alpha.
#include "paint.hpp"

namespace mote::textures {
namespace {

/// Broad, because the classic effects were tuned with such a dot and apply its alpha twice.
Color dot(Vec2 p, Frame /*frame*/) { return white(std::pow(ramp(1, 0.05f, length(p)), 0.8f)); }

Color haze(Vec2 p, Frame /*frame*/) { return white(bell(length(p), 0.46f) * ramp(1, 0.6f, length(p))); }

/// A hard core in a wide, faint halo.
Color glow(Vec2 p, Frame /*frame*/) {
  const float r = length(p);
  return white((0.85f * bell(r, 0.17f) + 0.5f * std::exp(-3.4f * r)) * ramp(1, 0.5f, r));
}

/// Flies to the right.
Color streak(Vec2 p, Frame /*frame*/) {
  const float along = ramp(-1.1f, 0.5f, p.x) * ramp(1, 0.6f, p.x);
  return white(1.25f * along * bell(p.y, 0.2f + 0.3f * along) * ramp(1, 0.7f, std::abs(p.y)));
}

float spikes(Vec2 p, float reach) {
  const Vec2 q = folded(p, 4);
  const float left = saturate(1 - q.x / reach);
  return left * bell(q.y, 0.012f + 0.07f * left * left * left);
}

Color twinkle(Vec2 p, Frame frame) {
  return white(1.2f * spikes(p, 0.98f) + 0.45f * spikes(turned(p, kTau / 8), 0.45f) + 0.7f * glow(p, frame).a);
}

Color starburst(Vec2 p, Frame frame) {
  const float reach = 0.62f + 0.42f * noise(polar(7.5f, angle(p)), 0.3f, 2);
  const float rays = std::pow(saturate(1 - length(p) / std::max(reach, 0.1f)), 1.6f);
  return white((1.1f * rays + 0.5f * glow(p, frame).a) * vignette(p));
}

Color ring(Vec2 p, Frame /*frame*/) {
  const float off = length(p) - 0.8f;
  return white(0.8f * bell(off, 0.022f) + 0.3f * bell(off, 0.085f));
}

/// A sharp front with a ragged wake.
Color shockwave(Vec2 p, Frame /*frame*/) {
  const float behind = 0.92f - length(p);
  const float wake = 0.085f + 0.06f * noise(polar(5, angle(p)), length(p), 3);
  return white(ramp(-0.035f, 0.005f, behind) * std::exp(-std::max(behind, 0.0f) / std::max(wake, 0.02f)) *
               ramp(0.7f, 0.3f, behind));
}

/// Strands that curl inward behind a head, to be spun clockwise about the centre.
Color swirl(Vec2 p, Frame /*frame*/) {
  const float along = angle(p) / kTau + 0.5f;
  const float off = length(p) - (0.5f + 0.32f * along);
  const float taper = ramp(0, 0.3f, along) * ramp(0.9f, 0.3f, along);
  const float strands = 0.7f + 0.6f * noise({off * 26, along * 2.5f}, 0.5f, 2);
  return white(taper * strands * bell(off, 0.02f + 0.08f * taper));
}

/// Rises from the bottom.
Color beam(Vec2 p, Frame /*frame*/) {
  return white(bell(p.x, 0.42f) * ramp(1, 0.7f, std::abs(p.x)) * ramp(-1, -0.8f, p.y) * ramp(1.05f, -0.9f, p.y));
}

/// Strikes from the top to the middle of the bottom, in a frame four times as tall as it is wide.
Color bolt(Vec2 p, Frame frame) {
  const Vec2 q{p.x, p.y * 4};
  const auto light = [&](Vec2 a, Vec2 b, float width) {
    const float distance = distance_to_segment(q, a, b);
    return bell(distance, 0.035f * width) + 0.3f * width * std::exp(-distance / 0.15f);
  };
  constexpr int kJoints = 26;
  float brightest = 0;
  Vec2 joint{0, -3.6f};
  for (int i = 1; i <= kJoints; ++i) {
    const float t = static_cast<float>(i) / kJoints;
    const float wander =
        0.45f * noise({t * 3.3f, 0.4f}, 7.3f * frame.time + 0.5f) + 0.3f * (chance(i, frame.index) - 0.5f);
    const Vec2 next{wander * ramp(0, 0.15f, t), -3.6f + 7.5f * t};
    brightest = std::max(brightest, light(joint, next, 1));
    joint = next;
    if (i < 7 || chance(frame.index, i + 40) > 0.28f) continue;
    const float side = i % 2 == 0 ? 1 : -1;
    Vec2 fork = joint;
    for (int step = 0; step < 5; ++step) {
      const Vec2 tip = fork + Vec2{side * (0.3f * chance(i + step, step) - 0.03f), -0.22f};
      brightest = std::max(brightest, light(fork, tip, 0.6f - 0.09f * static_cast<float>(step)));
      fork = tip;
    }
  }
  return white(brightest * ramp(1, 0.75f, std::abs(p.x)) * ramp(1, 0.7f, p.y) * ramp(-1, -0.92f, p.y));
}

/// A made-up letter: a broken loop, a stroke and a dot, placed by chance.
float distance_to_glyph(Vec2 p, int glyph) {
  const auto pick = [&](int which) { return 2 * chance(glyph, which) - 1; };
  const Vec2 around = p - Vec2{0, 0.4f * pick(0)};
  const bool in_gap = std::abs(angle(turned(around, 3 * pick(1)))) < 0.9f;
  return std::min({in_gap ? 1 : std::abs(length(around) - 0.6f), length(p - Vec2{0.8f * pick(2), 1}),
                   distance_to_segment(p, {0.6f * pick(3), -1}, {0.6f * pick(4), 0.7f})});
}

Color sigil(Vec2 p, Frame /*frame*/) {
  constexpr float kGlyphs = 22;
  const float r = length(p);
  const float slot = std::round(angle(p) / kTau * kGlyphs);
  const Vec2 in_slot = turned(p, kTau / 4 - slot * kTau / kGlyphs) - Vec2{0, 0.8f};
  const int glyph = static_cast<int>(slot + kGlyphs) % static_cast<int>(kGlyphs);
  const Vec2 wedge = folded(p, 8);
  const float distance = std::min({std::abs(r - 0.92f) * 0.6f, std::abs(r - 0.69f), std::abs(r - 0.65f) * 1.5f,
                                   std::abs(r - 0.27f), 0.055f * distance_to_glyph(in_slot * (1 / 0.055f), glyph),
                                   distance_to_segment(wedge, {0.65f, 0}, {0.2f, 0.19f})});
  return white((bell(distance, 0.009f) + 0.25f * std::exp(-distance / 0.025f)) * ramp(1, 0.95f, r));
}

}  // namespace

std::vector<Recipe> lights() {
  return {{.name = "dot", .paint = dot, .colored = true},
          {"haze", haze, 128, 128},
          {"glow", glow},
          {"streak", streak, 64, 16},
          {"twinkle", twinkle, 96, 96},
          {"starburst", starburst, 192, 192},
          {"ring", ring, 192, 192},
          {"shockwave", shockwave, 256, 256},
          {"swirl", swirl, 256, 256},
          {"beam", beam, 32, 128},
          {.name = "bolt", .paint = bolt, .width = 96, .height = 384, .columns = 4, .samples = 2},
          {"sigil", sigil, 320, 320}};
}

}  // namespace mote::textures
