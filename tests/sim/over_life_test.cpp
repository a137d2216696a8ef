// Curves, gradients, palettes and hues.
#include <algorithm>
#include <cmath>

#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

/// Level at 0.5, up to 1 and down to 0, with its keys out of order.
Curve peak() { return {{0.9f, 0}, {0.2f, 0.5f}, {0.4f, 1}}; }

float peak_at(float t) {
  return t < 0.2f ? 0.5f : t < 0.4f ? 0.5f + (t - 0.2f) * 2.5f : std::max(0.0f, (0.9f - t) * 2);
}

/// Calls `check(particle, share of its life gone)` on frames between ticks, over most of a life of 2 seconds.
template <class Check>
void over_life(const EmitterDef& emitter, Check check) {
  Playing playing(emitter);
  for (int frame = 1; frame < 98 && !testing::Test::HasFailure(); ++frame) {
    SCOPED_TRACE(frame);
    check(playing.step(1, 50).first(), static_cast<float>(frame) / 100);
  }
}

TEST(OverLife, ASizeCurveScalesTheSizeFromStartToFinish) {
  EmitterDef emitter = puff(1, 2);
  emitter.finish_size.mean = 50;
  emitter.size_curve = peak();
  over_life(emitter, [](const Particle& p, float t) { EXPECT_NEAR(p.size, (10 + 40 * t) * peak_at(t), 0.1); });
}

TEST(OverLife, ASizeIsNeverNegative) {
  EmitterDef emitter = puff(1, 2);
  emitter.size_curve = {{0, 1}, {1, -1}};
  over_life(emitter, [](const Particle& p, float t) { EXPECT_NEAR(p.size, std::max(0.0f, 10 - 20 * t), 0.05); });
}

TEST(OverLife, KeysAtOneTimeMakeAStep) {
  EmitterDef emitter = puff(1, 2);
  emitter.size_curve = {{0.505f, 1}, {0.505f, 3}};
  over_life(emitter, [](const Particle& p, float t) { EXPECT_NEAR(p.size, t < 0.505f ? 10 : 30, 0.05); });
}

TEST(OverLife, AGradientAndAnAlphaCurveMultiplyTheColour) {
  EmitterDef emitter = puff(1, 2);
  emitter.start_color.mean = emitter.finish_color.mean = {1, 0.5f, 1, 0.8f};
  emitter.color_gradient = {{1, {0, 1, 0.5f, 0.5f}}, {0, {1, 0, 0.5f, 1}}};
  emitter.alpha_curve = peak();
  over_life(emitter, [](const Particle& p, float t) {
    EXPECT_TRUE(is_near(p.color, {1 - t, t / 2, 0.5f, 0.8f * (1 - t / 2) * peak_at(t)}));
  });
}

TEST(OverLife, AlphaStaysWithinItsRange) {
  for (const auto& [factor, alpha] : {std::pair{3.0f, 255}, std::pair{-1.0f, 0}}) {
    EmitterDef emitter = puff();
    emitter.alpha_curve = {{0, factor}};
    Playing playing(emitter);
    EXPECT_NEAR(playing.step().first().color.a * 255, alpha, 1);
    for (const Rgba8 color : picture_of(playing.world).colors) EXPECT_NEAR(color.a, alpha, 1);
  }
}

TEST(OverLife, ASpeedCurveScalesHowFastAParticleMoves) {
  EmitterDef emitter = shot({100, 0}, 2);
  emitter.flight.speed_curve = {{0, 1}, {1, 0}};
  over_life(emitter, [](const Particle& p, float t) {
    EXPECT_NEAR(p.position.x, 200 * (t - t * t / 2), 1);
    EXPECT_NEAR(p.velocity.x, 100 * (1 - t), 1);
  });
}

TEST(OverLife, ASpinCurveScalesHowFastASpriteTurns) {
  EmitterDef emitter = puff(1, 2);
  emitter.start_rotation.mean = 20;
  emitter.finish_rotation.mean = 120;
  emitter.spin_curve = {{0, 2}, {0.5f, 0}};
  over_life(emitter,
            [](const Particle& p, float t) { EXPECT_NEAR(p.rotation, t < 0.5f ? 20 + 200 * (t - t * t) : 70, 1); });
}

TEST(OverLife, EachParticleFollowsACurveOverItsOwnLife) {
  EmitterDef emitter = puff(200);
  emitter.life = {2, 1};
  emitter.size_curve = {{0, 0}, {1, 1}};
  for (const Particle& p : Playing(emitter).step(30).particles()) ASSERT_NEAR(p.size, 10 * 0.5 / (0.5 + p.life), 0.05);
}

TEST(Palette, EachParticleKeepsOneOfItsColoursPickedEvenly) {
  EmitterDef emitter = puff(3000, 1);
  emitter.finish_color.mean = {0, 0, 0, 1};
  emitter.palette = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 0.5f}};
  Playing playing(emitter);
  const std::vector<Particle> young = playing.step().particles();
  std::array<int, 3> picks{};
  for (const Particle& particle : playing.step(29).particles()) {
    const Color first = young[particle.id].color;
    const std::size_t pick = first.r > 0.5f ? 0 : first.g > 0.5f ? 1 : 2;
    const Color full = emitter.palette[pick];
    ASSERT_TRUE(is_near(particle.color, {full.r / 2, full.g / 2, full.b / 2, full.a}));
    ++picks[pick];
  }
  for (const int count : picks) EXPECT_NEAR(count, 1000, 110);
}

TEST(Hue, VariesEitherWayAndStaysVivid) {
  EmitterDef emitter = puff(1000);
  emitter.start_color.mean = emitter.finish_color.mean = {1, 0, 0, 0.5f};
  emitter.hue_variance = 40;
  Spread hue;
  for (const Particle& particle : Playing(emitter).step().particles()) {
    const auto [r, g, b, a] = particle.color;
    hue.add(60 * (g - b) / (r - std::min(g, b)));
    ASSERT_TRUE(r > 0.7f && r <= 1 && std::abs(std::min(g, b)) < 0.01f) << testing::PrintToString(particle);
    ASSERT_NEAR(a, 0.5, 0.01);
  }
  EXPECT_NEAR(hue.min, -40, 5);
  EXPECT_NEAR(hue.max, 40, 5);
}

TEST(Hue, LeavesGreyAlone) {
  EmitterDef emitter = puff(100);
  emitter.start_color.mean = emitter.finish_color.mean = {0.4f, 0.4f, 0.4f, 1};
  emitter.hue_variance = 180;
  for (const Particle& particle : Playing(emitter).step().particles())
    ASSERT_TRUE(is_near(particle.color, {0.4f, 0.4f, 0.4f, 1}));
}

}  // namespace
}  // namespace mote::test
