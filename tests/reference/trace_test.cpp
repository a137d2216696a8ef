// Effects without variance, particle by particle against cocos2d-x.
#include <algorithm>
#include <cmath>
#include <set>

#include "reference/recordings.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

constexpr float kPixels = 0.1f;
constexpr float kDegrees = 0.1f;

Row row_named(const std::string& file, const std::string& name) {
  const std::vector<Row> rows = read_csv(recorded(file));
  return rows.at(static_cast<std::size_t>(
      std::ranges::find(rows, name, [](const Row& row) { return row.text("name"); }) - rows.begin()));
}

/// Where the emitter stands in the given frame, from 1, and where its parent does.
std::pair<Transform, Transform> pose_in(const std::vector<Row>& motion, int frame) {
  const Row& row = motion.at(static_cast<std::size_t>(frame - 1));
  const auto node = [&](const std::string& name) {
    return Transform{{row[name + "_x"], row[name + "_y"]},
                     row[name + "_rotation"],
                     {row[name + "_scale_x"], row[name + "_scale_y"]}};
  };
  return {node("emitter"), node("parent")};
}

Vec2 placed(const Transform& transform, Vec2 point) {
  return transform.position +
         turned_clockwise({point.x * transform.scale.x, point.y * transform.scale.y}, transform.rotation);
}

/// What cocos2d-x drew for one particle.
struct Drawn {
  float life;
  Vec2 centre;
  float size;
  float rotation;
  Color color;
  Color bytes;
  Vec2 bottom_left;
  Vec2 bottom_right;
};

/// A recorded case: how to play it, and what to expect. A test may change either before it calls `check`.
struct Trace {
  explicit Trace(const std::string& name) : setup(row_named("cases.csv", name)), effect_name(setup.text("effect")) {
    const bool drops = !setup.text("first_drop").empty();
    for (const Row& r : read_csv(recorded((drops ? "nodrop/" : "traces/") + name + ".csv"))) {
      std::vector<Drawn>& frame = frames[static_cast<int>(r["frame"])];
      if (r["count"] == 0) continue;
      frame.push_back({r["life"],
                       {r["x"], r["y"]},
                       r["size"],
                       r["rotation"],
                       {r["r"], r["g"], r["b"], r["a"]},
                       {r["r8"] / 255, r["g8"] / 255, r["b8"] / 255, r["a8"] / 255},
                       {r["blx"], r["bly"]},
                       {r["brx"], r["bry"]}});
    }
    for (auto& [frame, particles] : frames) std::ranges::sort(particles, {}, &Drawn::life);
    for (const std::string& count : split(row_named("counts.csv", name).text("counts"), ';'))
      counts.push_back(std::stoi(count));
    if (drops) counts.resize(static_cast<std::size_t>(setup["first_drop"]) - 1);
    if (!setup.text("motion").empty()) motion = read_csv(recorded("motions/" + setup.text("motion") + ".csv"));
    overrides.push_back("positionType=" + setup.text("type"));
  }

  /// Moves each expected centre and corner to `move(point, frame, frame of birth)`.
  template <class Move>
  void move_points(Move move) {
    constexpr float kLifespan = 1.027f;
    for (auto& [frame, particles] : frames) {
      for (Drawn& particle : particles) {
        const int birth = frame + 1 - static_cast<int>(std::lround((kLifespan - particle.life) * 60));
        for (Vec2* point : {&particle.centre, &particle.bottom_left, &particle.bottom_right})
          *point = move(*point, frame, birth);
      }
    }
  }

  void check() const;

  Row setup;
  std::string effect_name;
  std::vector<std::string> overrides;
  std::vector<Row> motion;
  std::map<int, std::vector<Drawn>> frames;  ///< Oldest particle first.
  std::vector<int> counts;                   ///< After frame 1, 2 and so on.
};

void perform(const std::string& action, Playing& playing) {
  World& world = playing.world;
  if (action == "stop") {
    world.stop(playing.effect);
  } else if (action == "reset") {
    world.restart(playing.effect);
  } else if (action == "pause" || action == "resume") {
    world.set_emission_paused(playing.effect, action == "pause");
  } else if (action == "premultiply") {
    ASSERT_TRUE(world.set(playing.effect, "blendFuncSource", std::string("one")));
  } else {
    world.set_rate(playing.effect, std::stof(split(action, '=').at(1)));
  }
}

void expect_drawn(Playing& playing, const std::vector<Drawn>& expected) {
  const std::vector<Particle> particles = playing.particles();
  ASSERT_EQ(particles.size(), expected.size());
  ASSERT_EQ(playing.world.draw_list().quad_count(), expected.size());
  for (std::size_t index = 0; index < expected.size(); ++index) {
    const Drawn& drawn = expected[index];
    ASSERT_NEAR(particles[index].life, drawn.life, 1e-4);
    ASSERT_TRUE(is_near(particles[index].position, drawn.centre, kPixels));
    ASSERT_NEAR(particles[index].size, drawn.size, kPixels);
    ASSERT_NEAR(particles[index].rotation, drawn.rotation, kDegrees);
    ASSERT_TRUE(is_near(particles[index].color, drawn.color));

    const Run run = playing.run();
    ASSERT_TRUE(is_near(run.quads[index].center, drawn.centre, kPixels));
    ASSERT_TRUE(is_near(corners(run, index)[0], drawn.bottom_left, kPixels));
    ASSERT_TRUE(is_near(corners(run, index)[1], drawn.bottom_right, kPixels));
    Rgba8 bytes = run.quads[index].color;
    if (run.material->premultiply_color) {
      for (std::uint8_t* channel : {&bytes.r, &bytes.g, &bytes.b})
        *channel = static_cast<std::uint8_t>(*channel * bytes.a / 255);
    }
    ASSERT_TRUE(is_near(bytes, drawn.bytes));
  }
}

void Trace::check() const {
  Playing playing(load_clumped(recorded("effects/" + effect_name + ".plist"), overrides));
  for (int frame = 1; frame <= frames.rbegin()->first; ++frame) {
    SCOPED_TRACE(setup.text("name") + ", frame " + std::to_string(frame));
    if (!motion.empty()) {
      const auto [emitter, parent] = pose_in(motion, frame);
      playing.world.set_transform(playing.effect, emitter);
      playing.world.set_parent(playing.effect, parent);
    }
    for (const std::string& event : split(setup.text("events"), ';')) {
      if (std::stoi(event) == frame) perform(split(event, ':').at(1), playing);
    }
    playing.step();
    if (frame <= std::ssize(counts)) {
      ASSERT_EQ(playing.count(), counts[static_cast<std::size_t>(frame - 1)]);
    }
    if (frames.contains(frame)) expect_drawn(playing, frames.at(frame));
    if (testing::Test::HasFatalFailure()) return;
  }
}

/// The `grouped` trace without its motion: each particle in the emitter's own axes.
Trace unmoved() {
  Trace trace("grouped_translate");
  trace.move_points([&](Vec2 point, int frame, int /*birth*/) {
    const auto [emitter, parent] = pose_in(trace.motion, frame);
    return point - emitter.position - parent.position;
  });
  return trace;
}

/// A trace in which particles keep the emitter's pose at their birth, and the parent's too if they are free.
Trace as_born(const std::string& name) {
  Trace trace(name);
  trace.frames = unmoved().frames;
  trace.move_points([&](Vec2 point, int frame, int birth) {
    const Transform parent = pose_in(trace.motion, trace.setup.text("type") == "free" ? birth : frame).second;
    return placed(parent, placed(pose_in(trace.motion, birth).first, point));
  });
  return trace;
}

TEST(Traces, MatchCocos) {
  // Each of these has a test of mote's own rule below.
  const std::set<std::string> different{"flip_minus1",    "flip_zero",          "radius_configname",
                                        "free_transform", "free_own_transform", "relative_own_transform",
                                        "reset",          "loose_types"};
  int matched = 0;
  for (const Row& row : read_csv(recorded("cases.csv"))) {
    if (row.text("kind") != "trace" || different.contains(row.text("name"))) continue;
    Trace(row.text("name")).check();
    ++matched;
  }
  EXPECT_EQ(matched, 31);
}

TEST(OwnRules, AFlipOfMinusOneMirrorsYAlone) {
  Trace trace("flip_plus1");
  trace.effect_name = "flip_minus1";
  for (auto& [frame, particles] : trace.frames) {
    for (Drawn& particle : particles) {
      const float drop = 2 * particle.centre.y;
      for (Vec2* point : {&particle.centre, &particle.bottom_left, &particle.bottom_right}) point->y -= drop;
    }
  }
  trace.check();
}

TEST(OwnRules, AFlipOfZeroIsYUp) {
  Trace trace("flip_plus1");
  trace.effect_name = "flip_zero";
  trace.check();
}

TEST(OwnRules, AConfigNameTruncatesNothing) {
  Trace trace("radius_neg");
  trace.effect_name = "radius_configname";
  trace.check();
}

TEST(OwnRules, FreeParticlesStayAsTheyWereBornWhenTheParentTurns) { as_born("free_transform").check(); }
TEST(OwnRules, FreeParticlesStayAsTheyWereBornWhenTheEmitterTurns) { as_born("free_own_transform").check(); }
TEST(OwnRules, RelativeParticlesFollowTheParentAlone) { as_born("relative_own_transform").check(); }

TEST(OwnRules, ARestartIsAFreshStartAtOnce) {
  constexpr int kFramesBefore = 81;
  const Trace fresh("gravity");
  Trace trace("reset");
  trace.frames.erase(trace.frames.upper_bound(kFramesBefore), trace.frames.end());
  for (const auto& [frame, particles] : fresh.frames) trace.frames[kFramesBefore + frame] = particles;
  trace.counts.resize(kFramesBefore);
  trace.counts.insert(trace.counts.end(), fresh.counts.begin(), fresh.counts.end());
  trace.check();
}

TEST(OwnRules, NoIsFalseAndTheFilesRateAndPositionTypeAreUsed) {
  const Effect effect = load_clumped(recorded("effects/loose_types.plist"));
  Playing playing(effect);
  EXPECT_EQ(playing.step().count(), 500 / 60);
  EXPECT_EQ(playing.first().rotation, 0);
  playing.world.move_to(playing.effect, {1000, 0});
  EXPECT_GT(playing.step().first().position.x, 1000);

  Trace otherwise_alike("loose_types");
  otherwise_alike.overrides.insert(otherwise_alike.overrides.end(), {"emissionRate=0", "rotationIsDir=true"});
  otherwise_alike.check();
}

}  // namespace
}  // namespace mote::test
