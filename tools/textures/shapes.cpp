// Solid things with outlines. Most are grey, for the particle's colour to tint.
#include "paint.hpp"

namespace mote::textures {
namespace {

Color solid(bool inside, float level = 1) { return grey(level, inside ? 1 : 0); }

Color disc(Vec2 p, Frame /*frame*/) { return solid(length(p) < 0.94f); }
Color pixel(Vec2 /*p*/, Frame /*frame*/) { return white(1); }

/// A grey fill in a white outline; `radius` runs from 0 at the centre to 1 at the frame's edge.
Color outlined(float radius) { return solid(radius < 0.97f, radius < 0.76f ? 0.5f : 1); }
Color ball(Vec2 p, Frame /*frame*/) { return outlined(length(p)); }
Color block(Vec2 p, Frame /*frame*/) { return outlined(std::max(std::abs(p.x), std::abs(p.y))); }

/// A flat shape, turning once about its long axis over the flipbook and catching the light as it does.
template <Color (*kFace)(Vec2)>
Color tumbling(Vec2 p, Frame frame) {
  const float facing = std::cos(kTau * frame.time);
  const float curl = 0.3f * std::sin(kTau * frame.time) * (p.x * p.x - 0.4f);
  const Color face = kFace({p.x, (p.y - curl) / std::copysign(0.16f + 0.84f * std::abs(facing), facing)});
  return grey(face.r * (0.76f + 0.24f * std::abs(facing)) * (facing < 0 ? 0.9f : 1), face.a);
}

Color paper(Vec2 p) { return solid(std::abs(p.x) < 0.85f && std::abs(p.y) < 0.52f); }

Color leaf(Vec2 p) {
  const float along = saturate((p.x + 0.65f) / 1.6f);
  const float side = std::abs(p.y - 0.07f * std::sin(3 * p.x));
  const float rib = std::abs(std::remainder(p.x - 0.9f * side, 0.27f));
  const float girth = 0.5f * std::sin(kTau / 2 * std::pow(along, 0.72f)) * (1 - 0.7f * rib);
  const bool stalk = side < 0.03f && p.x > -0.95f && p.x < 0.7f;
  return solid(side < girth || stalk, stalk ? 0.6f : (p.y > 0 ? 1 : 0.88f) - 0.16f * bell(rib, 0.025f));
}

Color petal(Vec2 p) {
  const float along = saturate((p.x + 0.9f) / 1.8f);
  const bool notch = p.x > 0.62f + 1.3f * std::abs(p.y);
  return solid(std::abs(p.y) < 1.62f * std::pow(along, 0.95f) * std::sqrt(1 - along) && !notch, 0.8f + 0.2f * along);
}

bool in_star(Vec2 p, float radius) {
  const Vec2 wedge = folded({p.y, p.x}, 5);
  return wedge.x + 1.9f * wedge.y < radius;
}

/// Half a turn, after which it looks the same.
Color coin(Vec2 p, Frame frame) {
  const float facing = std::max(std::abs(std::cos(kTau / 2 * frame.time)), 0.06f);
  const float edge = 0.11f * std::sin(kTau / 2 * frame.time) * (frame.time < 0.5f ? 1.0f : -1.0f);
  const Vec2 face{(p.x - edge) / facing, p.y};
  constexpr Color kDark{0.7f, 0.38f, 0.04f};
  constexpr Color kGold{1, 0.76f, 0.14f};
  constexpr Color kShine{1, 0.97f, 0.68f};
  if (length(face) > 0.9f) {
    const bool on_rim = length({std::max(std::abs(p.x) - std::abs(edge), 0.0f) / facing, p.y}) < 0.9f;
    return {kDark.r, kDark.g, kDark.b, on_rim ? 1.0f : 0.0f};
  }
  const bool raised = length(face) > 0.7f || in_star(face, 0.55f);
  const float glint = bell(face.x - face.y + 0.6f - 3 * frame.time, 0.35f);
  return mix(raised ? mix(kGold, kShine, 0.3f + 0.25f * p.y) : mix(kGold, kDark, 0.35f + 0.25f * p.y), kShine,
             0.6f * glint);
}

Color bubble(Vec2 p, Frame /*frame*/) {
  const float r = length(p) / 0.94f;
  const float film = 5 * r + 1.5f * std::sin(2 * angle(p)) + 2 * p.y;
  const Color sheen{0.72f + 0.26f * std::sin(film), 0.86f + 0.13f * std::sin(film + 2.4f), 1,
                    0.06f + 0.8f * std::pow(r, 7.0f)};
  const float window = bell(r - 0.68f, 0.09f) * ramp(0.55f, 0.2f, std::abs(angle(p) - 2.25f));
  const float bounce = 0.45f * bell(r - 0.78f, 0.06f) * bell(angle(p) + 0.9f, 0.55f);
  return r < 1 ? mix(sheen, white(1), saturate(window + bounce)) : white(0);
}

Color snowflake(Vec2 p, Frame frame) {
  const Vec2 arm = folded(p, 6);
  float distance = distance_to_segment(arm, {0, 0}, {0.88f, 0});
  for (int twig = 0; twig < 3; ++twig) {
    const Vec2 root{0.22f + 0.22f * static_cast<float>(twig), 0};
    const float reach = (0.12f + 0.26f * chance(frame.index, twig)) * (1.2f - root.x);
    distance = std::min(distance, distance_to_segment(arm, root, root + polar(reach, kTau / 6)));
  }
  return white(distance < 0.042f ? 1 : 0.3f * std::exp(-distance / 0.08f) * vignette(p));
}

/// Cut by a few planes, each of which leaves a facet.
Color rock(Vec2 p, Frame frame) {
  float outermost = 0;
  float level = 1;
  for (int cut = 0; cut < 6; ++cut) {
    const Vec2 normal = polar(1, kTau * (static_cast<float>(cut) + 0.6f * chance(cut, frame.index)) / 6);
    const float out = (p.x * normal.x + p.y * normal.y) / (0.42f + 0.32f * chance(frame.index, cut + 20));
    if (out <= outermost) continue;
    outermost = out;
    level = 0.7f + 0.3f * normal.y;
  }
  return solid(outermost < 1 && length(p) < 0.96f, outermost < 0.45f ? 0.86f : level);
}

/// An atlas: a heart, a star, a cross and a crystal that points right.
Color symbols(Vec2 p, Frame frame) {
  const float x = std::abs(p.x);
  const float y = std::abs(p.y);
  const float gloss = 0.86f + 0.14f * ramp(-0.6f, 0.5f, p.y - 0.4f * p.x);
  switch (frame.index) {
    case 0:
      return solid(length({x - 0.4f, p.y - 0.3f}) < 0.49f || (p.y < 0.2f && x < 0.77f && x < 0.92f * (p.y + 0.82f)),
                   gloss);
    case 1: return solid(in_star(p + Vec2{0, 0.06f}, 0.94f), gloss);
    case 2: return solid(std::min(x, y) < 0.24f && std::max(x, y) < 0.8f);
    default:
      return solid(y < 0.3f * std::min((0.95f - p.x) / 0.55f, (p.x + 0.95f) / 1.35f),
                   (p.y > 0 ? 1 : 0.68f) * (p.x > 0.4f ? 1 : 0.86f));
  }
}

/// Seen from above, flying right, over one beat of its wings.
Color butterfly(Vec2 p, Frame frame) {
  const Vec2 q{p.x, std::abs(p.y) / (0.7f + 0.3f * std::cos(kTau * frame.time))};
  const auto wing = [&](Vec2 center, float tilt, Vec2 radii) {
    const Vec2 local = turned(q - center, tilt);
    return length({local.x / radii.x, local.y / radii.y});
  };
  const float wings = std::min(wing({0.24f, 0.48f}, -1, {0.52f, 0.3f}), wing({-0.27f, 0.33f}, 0.85f, {0.4f, 0.27f}));
  if (length({p.x / 0.45f, p.y / 0.06f}) < 1) return solid(true, 0.35f);
  return solid(wings < 1, wings > 0.78f ? 0.55f : 1 - 0.25f * wings * wings);
}

/// A cross that opens into four dots, on a grid of seven.
Color pixel_spark(Vec2 p, Frame frame) {
  const auto x = static_cast<int>(std::lround(std::abs(p.x) * 3.5f));
  const auto y = static_cast<int>(std::lround(std::abs(p.y) * 3.5f));
  const bool on_arm = x * y == 0 && x + y <= frame.index && x + y >= 2 * (frame.index - 3) + 1 - frame.index / 5 * 2;
  return solid(on_arm || (frame.index == 3 && x == 1 && y == 1));
}

/// The word "mote", in a frame three times as wide as it is tall.
Color wordmark(Vec2 p, Frame /*frame*/) {
  const Vec2 q{p.x * 3, p.y + 0.17f};
  float distance = 1;
  const auto line = [&](Vec2 a, Vec2 b) { distance = std::min(distance, distance_to_segment(q, a, b)); };
  // Anticlockwise, in turns.
  const auto arc = [&](Vec2 center, float radius, float from, float sweep) {
    const float middle = kTau * (from + sweep / 2);
    const float off = std::clamp(std::remainder(angle(q - center) - middle, kTau), -kTau * sweep / 2, kTau * sweep / 2);
    distance = std::min(distance, length(q - center - polar(radius, middle + off)));
  };
  for (const float x : {-2.65f, -1.95f, -1.25f}) line({x, -0.52f}, {x, 0.17f});
  for (const float x : {-2.3f, -1.6f}) arc({x, 0.17f}, 0.35f, 0, 0.5f);
  arc({-0.3f, 0}, 0.52f, 0, 1);
  line({0.8f, 0.95f}, {0.8f, -0.17f});
  line({0.55f, 0.5f}, {1.2f, 0.5f});
  arc({1.15f, -0.17f}, 0.35f, 0.5f, 0.27f);
  arc({2.1f, 0}, 0.52f, 0, 0.87f);
  line({1.6f, 0}, {2.62f, 0});
  return solid(distance < 0.085f);
}

}  // namespace

std::vector<Recipe> shapes() {
  return {
      {"disc", disc, 96, 96},
      {"pixel", pixel, 2, 2},
      {"ball", ball, 32, 32},
      {"block", block, 32, 32},
      {"paper", tumbling<paper>, 32, 32, 4, 4},
      {"leaf", tumbling<leaf>, 48, 48, 8, 4},
      {"petal", tumbling<petal>, 32, 32, 8, 4},
      {"coin", coin, 48, 48, 4, 3, true},
      {"bubble", bubble, 160, 160, 1, 1, true},
      {"snowflake", snowflake, 64, 64, 2, 2},
      {"rock", rock, 32, 32, 2, 2},
      {"symbols", symbols, 64, 64, 2, 2},
      {"butterfly", butterfly, 48, 48, 4, 2},
      {"pixel_spark", pixel_spark, 7, 7, 6, 1, false, 1},
      {"wordmark", wordmark, 384, 128},
  };
}

}  // namespace mote::textures
