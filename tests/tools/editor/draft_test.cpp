#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <mote/world.hpp>

#include "tools/editor/fixtures.hpp"

namespace mote::editor {
namespace {

using testing::ElementsAre;

Draft new_draft() { return Draft(effect_of({starter_emitter()})); }

std::vector<std::string> names_in(const Draft& draft) {
  std::vector<std::string> names;
  for (const EmitterDef& emitter : draft.definition().emitters) names.push_back(emitter.name);
  return names;
}

Result<void> rename_selected(Draft& draft, std::string name) {
  EmitterDef emitter = draft.emitter();
  emitter.name = std::move(name);
  return draft.change("Name", emitter);
}

TEST(Draft, AWholeDragIsOneStep) {
  Draft draft = new_draft();
  const EffectDef original = draft.definition();
  for (const float speed : {1.f, 2.f, 3.f}) {
    EmitterDef emitter = draft.emitter();
    emitter.flight.speed.mean = speed;
    ASSERT_TRUE(draft.change("Speed", emitter));
  }
  draft.settle();
  EXPECT_EQ(draft.undo_label(), "Speed");
  draft.undo();
  EXPECT_EQ(draft.definition(), original);
  EXPECT_EQ(draft.undo_label(), "");
  draft.redo();
  EXPECT_EQ(speed_of(draft), 3);
}

TEST(Draft, ADragThatEndsWhereItBeganLeavesTheHistoryAlone) {
  Draft draft = new_draft();
  set_speed(draft, 5);
  draft.undo();
  const EmitterDef original = draft.emitter();
  ASSERT_TRUE(rename_selected(draft, "other"));
  ASSERT_TRUE(draft.change("Name", original));
  draft.settle();
  EXPECT_EQ(draft.undo_label(), "");
  EXPECT_EQ(draft.redo_label(), "Speed");
}

TEST(Draft, AChangeAfterUndoEndsRedo) {
  Draft draft = new_draft();
  set_speed(draft, 5);
  draft.undo();
  set_speed(draft, 6);
  draft.redo();
  EXPECT_EQ(speed_of(draft), 6);
}

TEST(Draft, ARefusedChangeDoesNothing) {
  Draft draft = new_draft();
  const EmitterDef before = draft.emitter();
  EmitterDef emitter = before;
  emitter.max_particles = Limits{}.particles + 1;
  EXPECT_EQ(draft.change("Max particles", emitter).error().problem, Problem::over_limit);
  EXPECT_FALSE(draft.remove());
  EXPECT_EQ(draft.emitter(), before);
  EXPECT_EQ(draft.undo_label(), "");
}

TEST(Draft, AbandoningTakesBackOnlyTheStepInProgress) {
  Draft draft = new_draft();
  set_speed(draft, 5);
  ASSERT_TRUE(rename_selected(draft, "half typed"));
  draft.abandon();
  EXPECT_EQ(draft.emitter().name, "");
  EXPECT_EQ(speed_of(draft), 5);
}

TEST(Draft, NewEmittersGetFreeNamesAndTheSelection) {
  Draft draft = new_draft();
  ASSERT_TRUE(draft.add(starter_sub_emitter()));
  ASSERT_TRUE(draft.duplicate());
  ASSERT_TRUE(draft.duplicate());
  EXPECT_THAT(names_in(draft), ElementsAre("Emitter 1", "Sparks", "Sparks 2", "Sparks 3"));
  EXPECT_EQ(draft.selected(), 3);
}

TEST(Draft, LinksFollowARenameAndGoWithADeletion) {
  Draft draft = new_draft();
  ASSERT_TRUE(draft.add_sub_emitter(starter_sub_emitter(), starter_link()));
  ASSERT_TRUE(rename_selected(draft, "火花 %s ##"));
  EXPECT_EQ(draft.definition().emitters[0].sub_emitters.at(0).emitter, "火花 %s ##");
  EXPECT_EQ(trigger_of(draft.definition(), 1), 0);
  EXPECT_FALSE(rename_selected(draft, "Emitter 1"));
  EXPECT_FALSE(rename_selected(draft, ""));
  ASSERT_TRUE(draft.remove());
  EXPECT_TRUE(draft.emitter().sub_emitters.empty());
}

TEST(Draft, AnEmitterWithoutANameCanBeLinked) {
  Draft draft(effect_of({starter_emitter(), starter_emitter()}));
  EmitterDef emitter = draft.emitter();
  emitter.sub_emitters.push_back({.emitter = name_of(draft.definition(), 1)});
  ASSERT_TRUE(draft.change("Sub emitters", emitter));
  EXPECT_EQ(trigger_of(draft.definition(), 1), 0);
}

TEST(Draft, TheEffectKeepsItsStartPositionWhicheverEmitterIsFirst) {
  EmitterDef placed = starter_emitter();
  placed.source_position.mean = {160, 240};
  Draft draft(effect_of({placed}));
  ASSERT_TRUE(draft.add(starter_sub_emitter()));
  ASSERT_TRUE(draft.move_to(0));
  EXPECT_THAT(names_in(draft), ElementsAre("Sparks", "Emitter 1"));
  EXPECT_EQ(draft.emitter().source_position.mean, (Vec2{160, 240}));
  ASSERT_TRUE(draft.remove());
  EXPECT_EQ(draft.emitter().source_position.mean, (Vec2{160, 240}));
}

TEST(Draft, MuteFollowsItsEmitterAndIsNeitherSavedNorUndone) {
  Draft draft = new_draft();
  ASSERT_TRUE(draft.add(starter_emitter()));
  draft.settle();
  draft.toggle_mute(1);
  ASSERT_TRUE(draft.move_to(0));
  EXPECT_FALSE(draft.is_shown(0));
  EXPECT_EQ(draft.preview().definition().emitters[0].sprite.blend, kUnseen);
  EXPECT_EQ(draft.emitter().sprite.blend, starter_emitter().sprite.blend);
  draft.undo();
  EXPECT_TRUE(draft.is_shown(0));
  EXPECT_FALSE(draft.is_shown(1));
}

TEST(Draft, ASoloSubEmitterIsStillTriggered) {
  Draft draft = new_draft();
  ASSERT_TRUE(draft.add_sub_emitter(starter_sub_emitter(), starter_link()));
  draft.toggle_solo(1);
  EXPECT_FALSE(draft.is_shown(0));
  World world;
  const EffectHandle handle = world.play(draft.preview(), {.prewarm = 3});
  EXPECT_THAT(world.particles(handle), testing::Contains(testing::Field(&Particle::emitter, 1U)));
}

RC_GTEST_PROP(Draft, UndoAndRedoRetraceAnySteps, (const std::vector<std::uint8_t>& actions)) {
  Draft draft = new_draft();
  std::vector<EffectDef> versions{draft.definition()};
  for (const std::uint8_t action : std::span(actions).first(std::min<std::size_t>(actions.size(), 8))) {
    draft.select(action / 8U % draft.size());
    const Result<void> done = action % 5 == 0   ? draft.add_sub_emitter(starter_sub_emitter(), starter_link())
                              : action % 5 == 1 ? draft.duplicate()
                              : action % 5 == 2 ? draft.remove()
                              : action % 5 == 3 ? draft.move_to(0)
                                                : rename_selected(draft, std::to_string(action));
    draft.settle();
    if (!done) RC_ASSERT(draft.definition() == versions.back());
    if (draft.definition() != versions.back()) versions.push_back(draft.definition());
  }
  for (std::size_t index = versions.size(); index-- > 0; draft.undo()) RC_ASSERT(draft.definition() == versions[index]);
  for (std::size_t index = 0; index < versions.size(); ++index, draft.redo()) {
    RC_ASSERT(draft.definition() == versions[index]);
    RC_ASSERT(draft.selected() < draft.size());
  }
}

}  // namespace
}  // namespace mote::editor
