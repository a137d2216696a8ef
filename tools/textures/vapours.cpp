// Smoke, flame and other things made of noise.
#include <array>

#include "paint.hpp"

namespace mote::textures {
namespace {

/// Rounded lumps with creases between them, from 0 to about 1.
float billows(Vec2 p, float z) {
  return std::abs(noise(p, z)) + 0.5f * std::abs(noise(p * 2.1f, z + 3.3f)) +
         0.25f * std::abs(noise(p * 4.3f, z + 7.1f));
}

/// Lit from above.
Color puff(Vec2 p, Frame frame) {
  const float z = 0.37f + 11.3f * frame.time;
  const auto density = [&](Vec2 at) { return 0.68f - length(at) + 0.32f * billows(at * 1.15f + Vec2{5.2f, 1.7f}, z); };
  const float light = density(p) - density(p + Vec2{-0.05f, 0.14f});
  return grey(0.84f + 0.6f * light, ramp(-0.08f, 0.6f, density(p)) * vignette(p));
}

/// Thin and torn, for steam, mist and nebulae.
Color wisp(Vec2 p, Frame frame) {
  const float z = 0.61f + 9.7f * frame.time;
  const Vec2 warped = p + Vec2{noise(p * 1.2f, z + 2, 2), noise(p * 1.2f, z + 5, 2)} * 0.3f;
  const float veils = saturate(0.55f + 0.75f * noise(warped * 1.9f, z, 4));
  return white(1.3f * veils * bell(length(warped), 0.55f) * vignette(p));
}

/// A tongue that sways, tears and burns away over its flipbook.
Color flame(Vec2 p, Frame frame) {
  const float t = frame.time;
  const Vec2 flow{p.x * 1.1f + 0.3f, p.y * 0.95f - 1.4f * t};
  const float height = ramp(-0.9f, 0.9f, p.y);
  const float x = p.x + 0.36f * (0.25f + height) * noise(flow, 0.4f + 0.7f * t);
  const float body = 1 - length({x / (0.66f - 0.46f * height), (p.y + 0.12f) / (p.y < -0.12f ? 0.74f : 1.05f)});
  const float heat = body + (0.26f + 0.3f * t) * noise({flow.x * 2.4f, flow.y * 1.2f}, 4.6f + t, 2) - 0.5f * t * t;
  return white((0.42f * ramp(0.02f, 0.3f, heat) + 0.58f * ramp(0.1f, 0.9f, heat)) * ramp(1, 0.8f, length(p)));
}

Color heat_color(float heat) {
  constexpr std::array<Color, 6> kStops{{{0.13f, 0.12f, 0.12f},
                                         {0.42f, 0.1f, 0.04f},
                                         {0.9f, 0.26f, 0.04f},
                                         {1, 0.58f, 0.1f},
                                         {1, 0.86f, 0.4f},
                                         {1, 1, 0.9f}}};
  const float place = saturate(heat) * 4.999f;
  const auto stop = static_cast<std::size_t>(place);
  return mix(kStops[stop], kStops[stop + 1], place - static_cast<float>(stop));
}

/// Cools from white heat to soot, its creases last, and then thins out.
Color fireball(Vec2 p, Frame frame) {
  const float t = frame.time;
  const auto lumps = [&](Vec2 at) { return billows(at * (1.5f - 0.4f * t) + Vec2{3.1f, 8.4f}, 0.3f + 0.7f * t); };
  const float density = 0.62f - length(p) + 0.36f * lumps(p);
  const float heat = 0.88f - 1.3f * t + 0.8f * density - (0.45f + 0.35f * t) * lumps(p);
  const float light = ramp(0.4f, 0, heat) * (0.06f + 0.2f * (lumps(p) - lumps(p + Vec2{0, 0.07f})) + 0.06f * p.y);
  const Color color = heat_color(heat);
  const float alpha = ramp(0.12f * t * t - 0.02f, 0.18f + 0.42f * t, density) * vignette(p * 0.92f);
  return {color.r + light, color.g + light, color.b + light, alpha};
}

/// Fires to the right, from the frame's centre.
Color muzzle(Vec2 p, Frame frame) {
  const float z = 0.3f + 13.1f * frame.time;
  const auto petal = [&](float direction, float reach, float width) {
    const Vec2 q = turned({p.x, p.y / 2}, direction);
    const float along = saturate(q.x / reach);
    const float girth = width * 2.6f * std::sqrt(along) * (1 - along);
    return along <= 0 || along >= 1 ? 0 : saturate(1 - std::abs(q.y) / girth) * ramp(1.1f, 0.3f, along);
  };
  const float spread = 0.8f + 0.4f * chance(frame.index, 1);
  const float heat = std::max({petal(0, 0.78f + 0.2f * chance(frame.index, 2), 0.17f), petal(spread, 0.4f, 0.07f),
                               petal(-spread, 0.4f, 0.07f)}) *
                     (1.1f + 0.9f * noise({p.x * 6, p.y * 7}, z, 3));
  Color color = heat_color(0.42f + 0.62f * heat);
  color.a = ramp(0, 0.4f, heat);
  return color;
}

/// A two-tone ball of cloud that a growing hole eats away.
Color cartoon_puff(Vec2 p, Frame frame) {
  const auto inside = [](Vec2 at) {
    bool within = length(at) < 0.6f;
    for (int lump = 0; lump < 6; ++lump) {
      const Vec2 center = polar(0.48f, kTau * (static_cast<float>(lump) + 0.4f * chance(lump, 3)) / 6);
      within = within || length(at - center) < 0.3f + 0.16f * chance(lump, 8);
    }
    return within;
  };
  const float hole = 2 * ramp(0.25f, 1.25f, frame.time);
  return grey(inside(p + Vec2{0.14f, -0.24f}) ? 1 : 0.76f, inside(p) && length(p - Vec2{0.25f, -0.5f}) >= hole ? 1 : 0);
}

/// A teardrop that flicks from side to side as it dwindles.
Color pixel_flame(Vec2 p, Frame frame) {
  const float radius = 0.8f - 0.72f * frame.time;
  const Vec2 q{p.x - 0.25f * ramp(-0.2f, 1, p.y) * std::sin(2 * kTau * frame.time), p.y + 0.2f};
  return white(length({q.x * (1 + 0.7f * saturate(q.y / radius)), q.y * (q.y > 0 ? 0.65f : 1)}) < radius ? 1 : 0);
}

}  // namespace

std::vector<Recipe> vapours() {
  return {
      {.name = "puff", .paint = puff, .width = 128, .height = 128, .columns = 2, .rows = 2, .samples = 1},
      {.name = "wisp", .paint = wisp, .width = 128, .height = 128, .columns = 2, .rows = 2, .samples = 1},
      {.name = "flame", .paint = flame, .width = 80, .height = 80, .columns = 6, .rows = 4, .samples = 1},
      {"fireball", fireball, 80, 80, 6, 5, true, 1},
      {"muzzle", muzzle, 192, 96, 2, 2, true, 2},
      {"cartoon_puff", cartoon_puff, 96, 96, 4, 4},
      {.name = "pixel_flame", .paint = pixel_flame, .width = 10, .height = 10, .columns = 8, .samples = 1},
      {.name = "pixel_puff", .paint = cartoon_puff, .width = 12, .height = 12, .columns = 8, .samples = 1},
  };
}

}  // namespace mote::textures
