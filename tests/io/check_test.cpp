#include <mote/check.hpp>
#include <mote/world.hpp>
#include <utility>

#include "io/samples.hpp"

namespace mote::test {
namespace {

/// A plain, visible effect with `members` after its own, which they override.
Document visible_with(const std::string& members) {
  return must(Document::parse(plist_with(member("particleLifespan", "1") + member("duration", "-1") +
                                         member("startParticleSize", "9") + member("startColorRed", "1") +
                                         member("startColorAlpha", "1") + member("blendFuncSource", "770") +
                                         member("blendFuncDestination", "1") + embedded("rgba.png") + members)));
}

TEST(Check, HasNothingAgainstAWellMadeFile) {
  const Document document =
      visible_with(member("moteVersion", "1") + member("// a remark", "") + member("blendAdditive", "1"));
  EXPECT_EQ(keys_of(document.check()), Keys{"textureImageData"});
}

TEST(Check, SuggestsTheKeyThatWasMeant) {
  for (const auto& [typed, meant] : {std::pair{"sped", "speed"},
                                     {"agnle", "angle"},
                                     {"finishColourRed", "finishColorRed"},
                                     {"radialAccelerationVariance", "radialAccelVariance"},
                                     {"tangentialAccelVariation", "tangentialAccelVariance"}}) {
    const auto found =
        found_in(visible_with(member("tangentialAcceleration", "1") + member(typed, "1")), Problem::unknown_key);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].severity, Severity::warning) << typed;
    EXPECT_TRUE(found[0].message.ends_with(std::string("did you mean ") + meant + "?")) << found[0].message;
  }
  EXPECT_EQ(found_in(visible_with(member("author", "me")), Problem::unknown_key).at(0).severity, Severity::note);
}

TEST(Check, ReportsEveryErrorAndEachKeyGivenTwice) {
  EXPECT_EQ(keys_of(found_in(visible_with(member("speed", "x") + "\n" + member("angle", "y")), Problem::bad_value)),
            (Keys{"speed", "angle"}));
  const Document twice = visible_with("\n" + member("maxParticles", "7"));
  EXPECT_EQ(found_in(twice, Problem::duplicate_key).at(0).line, 3);
  EXPECT_EQ(definition_of(twice).emitters[0].max_particles, 7);
}

TEST(Check, SaysWhyNothingWouldShow) {
  for (const auto& [key, value] : {std::pair{"maxParticles", "0"},
                                   {"particleLifespan", "0"},
                                   {"duration", "0"},
                                   {"enabled", "false"},
                                   {"continuousEmission", "false"},
                                   {"startParticleSize", "0"},
                                   {"startColorAlpha", "0"},
                                   {"startColorRed", "0"},
                                   {"blendFuncSource", "0"}}) {
    EXPECT_EQ(keys_of(found_in(visible_with(member(key, value)), Problem::invisible)), Keys{key});
  }
  for (const std::string& rescued : {member("particleLifespan", "0") + member("particleLifespanVariance", "-1"),
                                     member("startColorAlpha", "0") + member("blendFuncSource", "1"),
                                     member("startParticleSize", "0") + member("finishParticleSize", "4")}) {
    EXPECT_EQ(keys_of(found_in(visible_with(rescued), Problem::invisible)), Keys{}) << rescued;
  }
}

TEST(Check, CallsADurationTooShortOnlyIfTheWorldAgrees) {
  int silent = 0;
  for (int count = 1; count < 70; ++count) {
    for (const char* duration : {"0", "0.05", "0.1", "0.3"}) {
      const Document document =
          visible_with(member("maxParticles", std::to_string(count)) + member("duration", duration));
      if (found_in(document, Problem::invisible).empty()) continue;
      ++silent;
      World world;
      world.play(must(document.effect()));
      for (int tick = 0; tick < 30; ++tick) world.update(1 / 60.0f);
      EXPECT_EQ(world.particle_count(), 0U) << count << " for " << duration;
    }
  }
  EXPECT_GT(silent, 50);
}

TEST(Check, NotesWhatCocosWouldPlayDifferently) {
  for (const auto& [key, value] : {std::pair{"emissionRate", "5"},
                                   {"positionType", "1"},
                                   {"yCoordFlipped", "-1"},
                                   {"yCoordFlipped", "0"},
                                   {"rotationIsDir", "NO"},
                                   {"speed", "0,5"},
                                   {"mass", "2"},
                                   {"maxParticles", "20000"}}) {
    const auto found = found_in(visible_with(member(key, value)), Problem::differs_in_cocos);
    ASSERT_EQ(keys_of(found), Keys{key});
    EXPECT_EQ(found[0].severity, Severity::note);
    EXPECT_EQ(found[0].line, 4);
  }
  EXPECT_EQ(
      keys_of(found_in(visible_with(member("emissionRate", "50") + member("mass", "1")), Problem::differs_in_cocos)),
      Keys{});
  const std::string orbit = member("emitterType", "1") + member("maxRadius", "1.5") + member("configName", "a");
  EXPECT_EQ(keys_of(found_in(visible_with(orbit), Problem::differs_in_cocos)), Keys{"configName"});
}

TEST(Check, NotesHowManyParticlesCocosLoses) {
  const auto notes_for = [](const char* pool, const char* life, const char* variance) {
    return found_in(visible_with(member("maxParticles", pool) + member("particleLifespan", life) +
                                 member("particleLifespanVariance", variance)),
                    Problem::differs_in_cocos);
  };
  const auto stillborn = notes_for("20", "1", "10");
  ASSERT_EQ(keys_of(stillborn), Keys{"particleLifespanVariance"});
  EXPECT_EQ(stillborn[0].severity, Severity::note);
  EXPECT_TRUE(stillborn[0].message.starts_with(
      "cocos2d-x shows about 8 particles after 3 s, not 20, and 13 once it has settled"))
      << stillborn[0].message;
  EXPECT_EQ(keys_of(notes_for("20", "1", "0.5")), Keys{});
  // A third are born dead, but recordings of cocos2d-x settle at 194.4 particles, for 194.6 without the loss.
  EXPECT_EQ(keys_of(notes_for("200", "0.513", "1.2")), Keys{});
}

TEST(Check, NotesEveryBlendThatReadsTheTargetsAlpha) {
  for (const auto& [key, factor] : {std::pair{"blendFuncSource", "772"},
                                    {"blendFuncSource", "773"},
                                    {"blendFuncSource", "776"},
                                    {"blendFuncDestination", "772"},
                                    {"blendFuncDestination", "773"}}) {
    EXPECT_EQ(keys_of(found_in(visible_with(member(key, factor)), Problem::differs_in_cocos)), Keys{key}) << factor;
  }
  EXPECT_EQ(keys_of(found_in(visible_with(member("blendFuncSource", "774")), Problem::differs_in_cocos)), Keys{});
}

TEST(Check, NeverCallsAFileThatCocosCannotLoadTheSameThere) {
  EXPECT_EQ(found_in(must(Document::parse(kSamplePex)), Problem::differs_in_cocos).at(0).key, "");
#ifdef MOTE_WITH_JSON
  const Document curved = must(Document::parse(R"({"maxParticles": 50, "particleLifespan": 1, "duration": -1,
                                                   "sizeCurve": [{"time": 0, "value": 2}]})"));
  EXPECT_EQ(keys_of(found_in(curved, Problem::differs_in_cocos)), (Keys{"", "sizeCurve"}));
#endif
}

TEST(Check, NotesATextureThatCocosWouldNotFind) {
  const ScratchFolder folder;
  for (const auto& [name, expected] : {std::pair{"dot.png", Keys{}}, {"art/spark.png", Keys{"textureFileName"}}}) {
    folder.write(name, sample_file("rgba.png"));
    const std::string bytes = visible_with(member("textureImageData", "") + member("textureFileName", name)).bytes();
    EXPECT_EQ(keys_of(found_in(must(Document::parse(bytes, folder / "a.plist")), Problem::differs_in_cocos)), expected);
  }
}

Keys pool_notes(const EffectDef& definition) {
  std::vector<Diagnostic> found = check_definition(definition);
  std::erase_if(found, [](const Diagnostic& each) { return each.problem != Problem::pool_too_small; });
  return keys_of(found);
}

TEST(Check, NotesBurstsExactlyWhenTheWorldHasNoRoomForThem) {
  EffectDef definition = definition_of(visible_with(member("continuousEmission", "false")));
  for (const int count : {16, 17, 25, 26, 50, 51}) {
    for (const int repeats : {0, 1, 2}) {
      definition.emitters[0].emission.bursts = {{.time = 0.1f, .count = count, .repeats = repeats, .interval = 0.2f}};
      World world;
      world.play(must(Effect::create(definition)));
      for (int tick = 0; tick < 40; ++tick) world.update(1 / 60.0f);
      const bool all_were_born = std::cmp_equal(world.particle_count(), count * (repeats + 1));
      EXPECT_EQ(pool_notes(definition), all_were_born ? Keys{} : Keys{"bursts[0].count"}) << count << " " << repeats;
    }
  }
  definition.emitters[0].emission.bursts = {{.count = 50, .repeats = 9, .interval = 1.5f}};
  EXPECT_EQ(pool_notes(definition), Keys{});
}

TEST(Check, NotesABurstIntoAFullPoolAndATriggerLargerThanItsPool) {
  EffectDef definition = definition_of(visible_with(""));
  definition.emitters.push_back({.name = "child", .max_particles = 5});
  definition.emitters[0].sub_emitters = {{.emitter = "child", .count = 5}};
  EXPECT_EQ(pool_notes(definition), Keys{});
  definition.emitters[0].sub_emitters[0].count = 6;
  definition.emitters[0].emission.bursts = {{.time = 2, .count = 30}};
  EXPECT_EQ(pool_notes(definition), (Keys{"bursts[0].count", "subEmitters[0].count"}));
}

TEST(Check, NotesForcesOnOrbitsInADefinition) {
  EffectDef definition = definition_of(visible_with(""));
  EmitterDef orbiting = definition.emitters[0];
  orbiting.motion = Motion::radius;
  orbiting.forces.resize(1);
  orbiting.colliders.resize(1);
  definition.emitters.push_back(orbiting);
  EXPECT_EQ(keys_of(check_definition(definition)),
            (Keys{"extraEmitters[0].forces", "extraEmitters[0].colliders", "extraEmitters"}));
}

}  // namespace
}  // namespace mote::test
