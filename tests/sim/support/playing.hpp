/// Small effects, a World that plays one, and ways to compare what comes out.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <limits>
#include <mote/world.hpp>
#include <vector>

namespace mote {

void PrintTo(Vec2 v, std::ostream* out);
void PrintTo(const Particle& p, std::ostream* out);

namespace test {

inline constexpr float kTick = 1 / 60.0f;
inline constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
inline constexpr std::array kFrameRates{15, 30, 60, 144, 240};

/// `count` white particles of size 10, born at rest in the first tick.
EmitterDef puff(int count = 1, float life = 10);
/// One such particle, launched at `velocity`.
EmitterDef shot(Vec2 velocity, float life = 10);
/// An endless stream of such particles at rest, whose pool has room for 2,000.
EmitterDef stream(float rate = 60, float life = 1);
/// An endless classic effect of 120 particles, in which everything varies.
EmitterDef fountain();
/// Gives `parent` a sub-emitter that triggers `child`.
EffectDef linked(EmitterDef parent, SubEmitter link, EmitterDef child);

/// Throws if the definition is refused.
Effect compiled(const EffectDef& definition);
Effect compiled(const EmitterDef& emitter);

/// A World, and one effect that plays in it.
struct Playing {
  explicit Playing(const Effect& played, const PlayOptions& options = {}, WorldOptions world_options = {});
  explicit Playing(const EffectDef& definition, const PlayOptions& options = {}, WorldOptions world_options = {});
  explicit Playing(const EmitterDef& emitter, const PlayOptions& options = {}, WorldOptions world_options = {});

  /// That many updates of 1 / `fps` seconds.
  Playing& step(int frames = 1, int fps = 60);
  [[nodiscard]] std::vector<Particle> particles() const { return world.particles(effect); }
  [[nodiscard]] std::vector<Particle> particles_of(std::uint32_t emitter) const;
  [[nodiscard]] int count() const { return static_cast<int>(particles().size()); }
  /// The first and last particle drawn. They throw if there is none, as does `run`.
  [[nodiscard]] Particle first() const { return particles().at(0); }
  [[nodiscard]] Particle last() const { return particles().at(particles().size() - 1); }
  /// The first run of the DrawList that has quads.
  [[nodiscard]] Run run();

  World world;
  EffectHandle effect;
};

float length(Vec2 v);
Vec2 turned_clockwise(Vec2 v, double degrees);
/// Bottom left, bottom right, top right and top left of the picture, by the rule that `Quad` documents.
std::array<Vec2, 4> corners(const Run& run, std::size_t quad);

/// A copy of all that a DrawList says: the corners of its quads and the vertices of its ribbons.
struct Picture {
  std::vector<Vec2> points;
  std::vector<Rgba8> colors;
  std::vector<std::uint16_t> frames;

  friend bool operator==(const Picture&, const Picture&) = default;
};
Picture picture_of(World& world);

/// The mean, standard deviation and extremes of some numbers.
struct Spread {
  void add(double value);
  [[nodiscard]] double mean() const { return sum / count; }
  [[nodiscard]] double deviation() const;

  double count = 0;
  double sum = 0;
  double squares = 0;
  double min = std::numeric_limits<double>::max();
  double max = std::numeric_limits<double>::lowest();
};

testing::AssertionResult is_near(Vec2 actual, Vec2 expected, float tolerance = 0.01f);
testing::AssertionResult is_near(Color actual, Color expected, float tolerance = 2 / 255.0f);
testing::AssertionResult is_near(Rgba8 actual, Color expected);
/// Both lists hold the same particles, and at least one. Without a tolerance they must be equal in every bit.
testing::AssertionResult are_same(const std::vector<Particle>& actual, const std::vector<Particle>& expected,
                                  float tolerance = 0);

}  // namespace test
}  // namespace mote
