// The shipped effects.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <mote/check.hpp>
#include <mote/files.hpp>
#include <mote/world.hpp>
#include <set>

#include "common/effect_source.hpp"
#include "common/framing.hpp"

namespace mote::tools {
namespace {

/// Adds `forces.type=wind` for each choice that is made, and `forces.x` for anything else that is not its default.
void note_what_is_used(const std::vector<Field>& fields, const std::string& prefix, std::set<std::string>& used) {
  for (const Field& field : fields) {
    const Parameter& parameter = field.parameter();
    const std::string key = prefix + std::string(parameter.key);
    if (!field.in_use()) continue;
    for (std::size_t i = 0; i < field.size(); ++i) note_what_is_used(field.entry(i), key + ".", used);
    if (parameter.type == ParameterType::list ? field.size() > 0 : field.get() != parameter.default_value())
      used.insert(key);
    for (const Choice& choice : parameter.choices) {
      if (field.get() == Value(static_cast<double>(choice.number))) used.insert(key + "=" + std::string(choice.name));
    }
  }
}

TEST(Library, EveryEffectIsCleanAndShowsSomething) {
  const std::vector<EffectSource> sources = shipped_effects();
  EXPECT_GE(sources.size(), 30U);
  for (const EffectSource& source : sources) {
    for (const Diagnostic& finding : check_file(source.path, load_options(source))) {
      EXPECT_EQ(finding.severity, Severity::note) << to_string(finding);
    }
    EXPECT_TRUE(frame_effect(open_effect(source, {}).value()).visible) << source.name();
  }
}

TEST(Library, TheLessonsComeLast) {
  const std::vector<EffectSource> sources = find_effects({}).value();
  const auto is_lesson = [](const EffectSource& each) { return each.name().starts_with("book_"); };
  EXPECT_TRUE(is_lesson(sources.back()));
  EXPECT_TRUE(std::ranges::is_sorted(sources, {}, is_lesson));
}

TEST(Library, TheGalleryShowsEveryEffect) {
  const std::string page = read_file(MOTE_SOURCE_DIR "/docs/gallery.md").value();
  for (const EffectSource& source : shipped_effects()) {
    EXPECT_NE(page.find("gallery/" + source.name() + ".webp"), std::string::npos)
        << "run ./dev gallery for " << source.name();
  }
}

TEST(Library, ShowsEveryFeature) {
  std::set<std::string> used;
  for (const EffectSource& source : shipped_effects()) {
    EffectDef definition = open_effect(source, {}).value().definition();
    for (EmitterDef& emitter : definition.emitters) note_what_is_used(fields_of(emitter), "", used);
  }
  // These have no look of their own to show.
  const std::set<std::string_view> switches{"enabled", "smoothEmission", "premultiplyAlpha"};
  const auto expect_choices = [&](const Parameter& parameter, const std::string& prefix) {
    for (const Choice& choice : parameter.choices) {
      const std::string setting = prefix + std::string(parameter.key) + "=" + std::string(choice.name);
      EXPECT_TRUE(used.contains(setting)) << setting;
    }
  };
  for (const Parameter& parameter : emitter_parameters()) {
    if (parameter.origin != Origin::mote || switches.contains(parameter.key)) continue;
    EXPECT_TRUE(used.contains(std::string(parameter.key))) << parameter.key;
    expect_choices(parameter, "");
    for (const Parameter& item : parameter.items) expect_choices(item, std::string(parameter.key) + ".");
  }
}

TEST(Library, TheClassicsEmitAtTheirPresetsRates) {
  const std::vector<std::pair<const char*, double>> born_in_a_fifth_of_a_second{
      {"fire", 16.7},  {"fireworks", 85.7}, {"sun", 70},   {"galaxy", 10}, {"flower", 12.5}, {"meteor", 15},
      {"spiral", 8.3}, {"explosion", 700},  {"smoke", 10}, {"snow", 2},    {"rain", 4}};
  for (const auto& [name, count] : born_in_a_fifth_of_a_second) {
    World world;
    world.play(open_effect(name, {}).value());
    world.update(0.2f);
    EXPECT_NEAR(static_cast<double>(world.particle_count()), count, 1) << name;
  }
}

/// In The Nature of Code's units: pixels and frames, on a 640 by 360 screen with y down.
struct BookScene {
  struct Point {
    Vec2 position;
    float strength;  ///< Negative repels.
  };
  const char* name;
  float start_y;
  float mass;
  float pull;
  std::vector<Point> points{};
  float spin = 0;

  [[nodiscard]] Vec2 acceleration(Vec2 position) const {
    Vec2 force{0, pull};
    for (const Point& point : points) {
      const Vec2 toward = point.position - position;
      const float distance = std::hypot(toward.x, toward.y);
      const float clamped = std::clamp(distance, 5.0f, point.strength > 0 ? 25.0f : 50.0f);
      force = force + toward * (point.strength * (point.strength > 0 ? mass : 1) / (clamped * clamped * distance));
    }
    return force * (1 / mass);
  }
};

TEST(Library, TheBooksScenesMoveAsInTheBook) {
  const std::vector<BookScene> scenes{{"book_particle", 50, 1, 0.1f},
                                      {"book_square", 50, 1, 0.05f, {}, 10},
                                      {"book_repeller", 60, 0.5f, 0.1f, {{{320, 250}, -150}}},
                                      {"book_attractors",
                                       60,
                                       0.5f,
                                       0.05f,
                                       {{{165, 150}, 100}, {{475, 150}, 100}, {{295, 255}, -55}, {{345, 255}, -55}}}};
  for (const BookScene& scene : scenes) {
    SCOPED_TRACE(scene.name);
    World world;
    const EffectHandle handle =
        world.play(open_effect(scene.name, {.overrides = {"smoothEmission=false"}}).value(), {.seed = 3});
    const auto play_frame = [&] {
      world.update(1 / 60.0f);
      Particle first = world.particles(handle).at(0);
      first.position.y = 360 - first.position.y;
      return first;
    };
    Vec2 position = play_frame().position;
    Vec2 velocity = position - Vec2{320, scene.start_y};
    const Vec2 launch = velocity - scene.acceleration({320, scene.start_y});
    EXPECT_NEAR(launch.x, 0, 1);
    EXPECT_NEAR(launch.y, -1, 1);
    for (int frame = 2; frame <= 70; ++frame) {
      velocity = velocity + scene.acceleration(position);
      position = position + velocity;
      const Particle particle = play_frame();
      ASSERT_NEAR(particle.position.x, position.x, 0.2) << frame;
      ASSERT_NEAR(particle.position.y, position.y, 0.2) << frame;
      ASSERT_NEAR(particle.size, 16 * scene.mass, 0.01);
      ASSERT_NEAR(255 * particle.color.a, 255 - 2 * frame, 1);
      ASSERT_NEAR(std::remainder(particle.rotation - scene.spin * launch.x * static_cast<float>(frame), 360), 0, 0.2);
    }
    EXPECT_EQ(world.particle_count(), scene.mass == 1 ? 1U : 70U);
  }
}

}  // namespace
}  // namespace mote::tools
