// The rows of the form and the grips on the stage.
#include <set>

#include "editor/model/guides.hpp"
#include "editor/model/plane.hpp"
#include "editor/model/rows.hpp"
#include "tools/editor/fixtures.hpp"

namespace mote::editor {
namespace {

const Parameter& parameter_named(std::string_view key) {
  return *std::ranges::find(emitter_parameters(), key, &Parameter::key);
}

/// Between them, these use every parameter, and have every kind of grip.
std::vector<EmitterDef> emitters_of_every_kind() {
  EmitterDef emitter = starter_emitter();
  emitter.offset = {7, -11};
  emitter.emission = {.duration = 1, .loop = true};
  emitter.source_position.variance = {30, 20};
  emitter.sprite.align_to_velocity = true;
  emitter.sprite.flipbook = {.columns = 2, .mode = FlipbookMode::rate};
  emitter.trail.length = 1;
  emitter.shape = {.inner_radius = 20, .arc_start = 10, .rotation = 30, .points = {{0, 50}, {40, -20}, {-40, -20}}};
  for (int type = 0; type < 7; ++type) emitter.forces.push_back(starter_force(static_cast<ForceType>(type)));
  emitter.forces[0].radius = 60;
  for (int type = 0; type < 3; ++type) emitter.colliders.push_back(starter_collider(static_cast<ColliderType>(type)));
  emitter.colliders[1].rotation = 40;
  std::vector<EmitterDef> all;
  for (const Choice& shape : parameter_named("emissionShape").choices) {
    emitter.shape.type = static_cast<ShapeType>(shape.number);
    all.push_back(emitter);
  }
  emitter.motion = Motion::radius;
  emitter.orbit = {.start_radius = {90, 0}, .finish_radius = {40, 0}};
  all.push_back(emitter);
  return all;
}

std::vector<std::string_view> keys_in_row(EmitterDef emitter, std::string_view label) {
  std::vector<std::string_view> keys;
  for (const Row& row : rows_of(fields_of(emitter))) {
    for (const Field& field : row.fields) {
      if (row.label == label) keys.push_back(field.parameter().key);
    }
  }
  return keys;
}

TEST(Rows, EveryParameterHasOneWhenItIsInUse) {
  std::set<std::string_view> seen;
  for (EmitterDef& emitter : emitters_of_every_kind()) {
    const std::vector<Field> fields = fields_of(emitter);
    std::multiset<std::string_view> shown;
    for (const Row& row : rows_of(fields)) {
      for (const Field& field : row.fields) shown.insert(field.parameter().key);
    }
    for (const Field& field : fields)
      EXPECT_EQ(shown.count(field.parameter().key), field.in_use() ? 1 : 0) << field.parameter().key;
    seen.insert(shown.begin(), shown.end());
  }
  EXPECT_EQ(seen.size(), emitter_parameters().size());
}

TEST(Rows, ParametersThatBelongTogetherShareOne) {
  using testing::ElementsAre;
  const EmitterDef emitter = starter_emitter();
  EXPECT_THAT(keys_in_row(emitter, "Radial accel."), ElementsAre("radialAcceleration", "radialAccelVariance"));
  EXPECT_THAT(keys_in_row(emitter, "Gravity"), ElementsAre("gravityx", "gravityy"));
  EXPECT_THAT(keys_in_row(emitter, "Start colour"),
              ElementsAre("startColorRed", "startColorGreen", "startColorBlue", "startColorAlpha"));
  EXPECT_THAT(keys_in_row(emitter, "Hue variance"), ElementsAre("hueVariance"));
  EXPECT_THAT(keys_in_row(emitter, "Start radius"), testing::IsEmpty());
}

TEST(Rows, DraggingGivesRoundNumbersAndStopsWhereTheyMakeSense) {
  EXPECT_EQ(scrubbed(parameter_named("particleLifespan"), 1.5, 31, false), 2.5);
  EXPECT_EQ(scrubbed(parameter_named("particleLifespan"), 1.5, 31, true), 1.6);
  EXPECT_EQ(scrubbed(parameter_named("speed"), 10, -500, false), 0);
  EXPECT_EQ(scrubbed(parameter_named("speed"), 900, 300, false), 1900);
  EXPECT_EQ(scrubbed(parameter_named("gravityy"), 0, -30, false), -200);
  EXPECT_EQ(scrubbed(parameter_named("startColorRed"), 0.5, 500, false), 1);
  EXPECT_EQ(scrubbed(parameter_named("duration"), 0.1, -10, false), kForever);
  EXPECT_EQ(scrubbed(parameter_named("flipbookRows"), 2, -500, false), 1);
}

TEST(Guides, EachGripGoesWhereItIsDragged) {
  for (const EmitterDef& emitter : emitters_of_every_kind()) {
    const std::vector<Grip> grips = guides_of(emitter, 1, true).grips;
    for (std::size_t index = 0; index < grips.size(); ++index) {
      SCOPED_TRACE(grips[index].label);
      EmitterDef still = emitter;
      grips[index].drag(still, grips[index].position);
      EXPECT_EQ(still, emitter);

      EmitterDef moved = emitter;
      const Vec2 target = grips[index].position + Vec2{7, -3};
      grips[index].drag(moved, target);
      const std::vector<Grip> after = guides_of(moved, 1, true).grips;
      ASSERT_EQ(after.size(), grips.size());
      // Some can only turn, or only slide, so they come as near as they can.
      EXPECT_LT(length_of(after[index].position - target), length_of(grips[index].position - target) + 0.01f);
      grips[index].drag(moved, grips[index].position + Vec2{5, 9});
      grips[index].drag(still, target);
      EXPECT_TRUE(moved != emitter || still != emitter);
    }
  }
}

TEST(Guides, TheLaunchGripPointsWhereParticlesGo) {
  EmitterDef emitter = starter_emitter();
  guides_of(emitter, 1, false).grips.front().drag(emitter, {-50, 50});
  EXPECT_EQ(emitter.angle.mean, 135);
  emitter.motion = Motion::radius;
  guides_of(emitter, 1, false).grips.front().drag(emitter, {-50, 0});
  EXPECT_EQ(emitter.angle.mean, 0);
}

TEST(Starters, AChoiceBringsWhatItNeedsToBeSeen) {
  EmitterDef before = starter_emitter();
  before.forces = {starter_force(ForceType::attractor)};
  EmitterDef after = before;
  after.shape.type = ShapeType::polygon;
  after.forces[0].type = ForceType::drag;
  after.trail.length = 0.5f;
  complete_choices(before, after);
  EXPECT_EQ(after.trail.width_curve.size(), 2);
  EXPECT_EQ(after.shape.points.size(), 3);
  EXPECT_EQ(after.forces[0].strength, starter_force(ForceType::drag).strength);
}

}  // namespace
}  // namespace mote::editor
