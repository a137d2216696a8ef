#include <clocale>
#include <locale>
#include <mote/load.hpp>

#include "io/samples.hpp"

namespace mote::test {
namespace {

float speed_from(const std::string& text) { return emitter_of(plist_with(member("speed", text))).flight.speed.mean; }

TEST(Numbers, AreReadAsPeopleAndOtherLocalesWriteThem) {
  const std::vector<std::pair<std::string, float>> spellings{
      {"1.5", 1.5f},   {" \n1.5\t", 1.5f}, {"+1.5", 1.5f},       {".5", 0.5f},         {"5.", 5.0f},
      {"15E-1", 1.5f}, {"0,5", 0.5f},      {"-0,500", -0.5f},    {"12,25", 12.25f},    {"1234,500", 1234.5f},
      {"1.000", 1.0f}, {"1.5f", 1.5f},     {"1,000.5", 1000.5f}, {"1.000,5", 1000.5f}, {"1,000,000", 1e6f},
      {"1 000", 1e3f}, {"0x10", 16.0f},    {"\u22122", -2.0f},   {"007", 7.0f},        {"1,5e2", 150.0f}};
  for (const auto& [text, number] : spellings) EXPECT_EQ(speed_from(text), number) << text;
}

TEST(Numbers, ThatAreAmbiguousOrNoneAreRefusedWithTheirPlace) {
  for (const char* text :
       {"1,000", "-12,345", "fast", "nan", "inf", "-Infinity", "1e999", "1e39", "1.2.3", "--1", "5px"}) {
    const Diagnostic error = error_of(load_from_memory(plist_with(member("speed", text, "real")), "a.plist"));
    EXPECT_EQ(error.problem, Problem::bad_value) << text;
    EXPECT_TRUE(to_string(error).starts_with("a.plist:4: error: speed: ")) << to_string(error);
  }
  EXPECT_EQ(error_of(load_from_memory(plist_with(member("speed", "1,000")))).message,
            R"("1,000" is ambiguous; write 1000 or 1.000)");
}

TEST(Numbers, DoNotFollowTheLocale) {
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Comma));
  std::setlocale(LC_NUMERIC, "de_DE.UTF-8");  // Where the system has it.
  Document document = must(Document::parse(plist_with(member("speed", "1.5"))));
  const Result<void> done = document.set(Keys{"angle=2.5"});
  std::locale::global(before);
  ASSERT_TRUE(done);
  EXPECT_EQ(definition_of(document).emitters[0].flight.speed.mean, 1.5f);
  EXPECT_NE(document.bytes().find("<real>2.5</real>"), std::string::npos);
}

TEST(Plist, TakesAnyScalarForAnyKeyInAnyCase) {
  const EmitterDef emitter = emitter_of(plist_with(
      member("MAXPARTICLES", "9") + member("emitterType", "1.0", "real") + member("MaxRadius", "7", "integer") +
      member("rotationIsDir", "NO") + member("sizeFromMass", "1", "integer") + "<key>angle</key><true/>" +
      member("flipbookRows", "2.9", "real") + member("emissionShape", " Ring ") +
      member("emitterName", "&lt;火&#x21;")));
  EXPECT_EQ(emitter.max_particles, 50);  // The exact spelling wins.
  EXPECT_EQ(emitter.motion, Motion::radius);
  EXPECT_EQ(emitter.orbit.start_radius.mean, 7);
  EXPECT_FALSE(emitter.flight.rotation_is_direction);
  EXPECT_TRUE(emitter.size_from_mass);
  EXPECT_EQ(emitter.angle.mean, 1);
  EXPECT_EQ(emitter.sprite.flipbook.rows, 2);
  EXPECT_EQ(emitter.shape.type, ShapeType::ring);
  EXPECT_EQ(emitter.name, "<火!");
}

TEST(Plist, PlaceholdersFailOnlyInTheModeThatUsesThem) {
  const std::string placeholder = member("maxRadius", "__maxRadius__", "real");
  EXPECT_TRUE(load_from_memory(plist_with(placeholder)));
  EXPECT_EQ(error_of(load_from_memory(plist_with(placeholder + member("emitterType", "1")))).key, "maxRadius");
}

TEST(Plist, StrayBlendNumbersAreCreatorsOrElseVoidThePair) {
  const auto blend_of = [](const char* source, const char* destination) {
    const Document document = must(
        Document::parse(plist_with(member("blendFuncSource", source) + member("blendFuncDestination", destination))));
    EXPECT_FALSE(found_in(document, Problem::assumed).empty());
    return definition_of(document).emitters[0].sprite.blend;
  };
  EXPECT_EQ(blend_of("2", "4"), (Blend{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha}));
  EXPECT_EQ(blend_of("2", "1"), (Blend{BlendFactor::src_alpha, BlendFactor::one}));
  EXPECT_EQ(blend_of("771", "729"), Blend{});
}

TEST(Plist, NestedListsAndEmittersAreReadAndTheirErrorsPlaced) {
  const std::string file = plist_with("<key>extraEmitters</key><array><dict>" + member("emitterName", "b") +
                                      "\n<key>forces</key><array><dict/><dict>\n" + member("type", "drag") +
                                      member("strength", "3") + "</dict></array></dict></array>");
  const EffectDef effect = must(load_from_memory(file)).definition();
  ASSERT_EQ(effect.emitters.size(), 2U);
  EXPECT_EQ(effect.emitters[0].max_particles, 50);
  EXPECT_EQ(effect.emitters[1].forces, (std::vector<Force>{{}, {.type = ForceType::drag, .strength = 3}}));

  const Diagnostic error = error_of(load_from_memory(replaced(file, "drag", "darg")));
  EXPECT_EQ(error.key, "extraEmitters[0].forces[1].type");
  EXPECT_EQ(error.line, 6);
  const Diagnostic over = error_of(load_from_memory(plist_with(""), {}, {.limits = {.particles = 10}}));
  EXPECT_EQ(over.problem, Problem::over_limit);
  EXPECT_EQ(over.line, 3);
}

TEST(Plist, YDownIsMirroredOnImport) {
  const std::string keys = member("yCoordFlipped", "-1") + member("angle", "30") + member("gravityx", "2") +
                           member("gravityy", "9") + member("sourcePositiony", "7") + member("rotationStart", "5") +
                           "<key>forces</key><array><dict>" + member("type", "vortex") + member("y", "4") +
                           member("strength", "8") + "</dict><dict>" + member("strength", "8") + "</dict></array>";
  const EmitterDef emitter = emitter_of(plist_with(keys));
  EXPECT_EQ(emitter.angle.mean, -30);
  EXPECT_EQ(emitter.flight.gravity, (Vec2{2, -9}));
  EXPECT_EQ(emitter.source_position.mean.y, 7);
  EXPECT_EQ(emitter.start_rotation.mean, 5);
  EXPECT_EQ(emitter.forces,
            (std::vector<Force>{{.type = ForceType::vortex, .vector = {0, -4}, .strength = -8}, {.strength = 8}}));
  EXPECT_EQ(emitter.shape, Shape{});
  EXPECT_EQ(emitter_of(plist_with(keys + member("emissionShape", "arc"))).shape.arc_sweep, -90);
  EXPECT_EQ(emitter_of(plist_with(member("yCoordFlipped", "0") + member("angle", "30"))).angle.mean, 30);
}

TEST(Plist, ANewerVersionAndASpriteSheetAreCalledThat) {
  for (const char* known : {"1", "2"}) EXPECT_TRUE(load_from_memory(plist_with(member("moteVersion", known))));
  const Diagnostic newer = error_of(load_from_memory(plist_with(member("moteVersion", "3") + member("speed", "warp"))));
  EXPECT_EQ(newer.problem, Problem::unsupported);
  EXPECT_EQ(newer.key, "moteVersion");
  const Diagnostic sheet = error_of(load_from_memory("<plist><dict><key>frames</key><dict/></dict></plist>"));
  EXPECT_EQ(sheet.problem, Problem::not_an_effect);
  EXPECT_NE(sheet.message.find("sprite sheet"), std::string::npos);
}

TEST(Pex, IsYDownAndEndlessUnlessItSaysOtherwise) {
  const EmitterDef emitter = emitter_of(kSamplePex);
  EXPECT_EQ(emitter.life.mean, 2);
  EXPECT_EQ(emitter.finish_size.variance, 3);
  EXPECT_EQ(emitter.start_color.mean, (Color{1, 0.25f, 0, 0.5f}));
  EXPECT_EQ(emitter.sprite.texture_file_name, "dot.png");
  EXPECT_EQ(emitter.emission.duration, kForever);
  EXPECT_EQ(emitter.flight.gravity, (Vec2{1, -30}));
  EXPECT_EQ(emitter.flight.tangential_acceleration.mean, -5);
  EXPECT_EQ(keys_of(found_in(must(Document::parse(kSamplePex)), Problem::assumed)), Keys{"yCoordFlipped"});
  EXPECT_EQ(emitter_of(replaced(kSamplePex, "editorZoom value=\"2", "yCoordFlipped value=\"1")).flight.gravity,
            (Vec2{1, 30}));
}

#ifdef MOTE_WITH_JSON
TEST(Json, IsYDownAndMayFollowTheEmitter) {
  EXPECT_EQ(emitter_of(kSampleJson).angle.mean, 90);
  EXPECT_EQ(emitter_of(kSampleJson).flight.gravity.y, -30);
  EXPECT_EQ(emitter_of(kSampleJson).position_type, PositionType::free);
  EXPECT_EQ(emitter_of(R"({"maxParticles":1,"absolutePosition":true})").position_type, PositionType::grouped);
  EXPECT_EQ(emitter_of(plist_with("<key>absolutePosition</key><true/>")).position_type, PositionType::free);
}

TEST(Json, TakesCommentsAndTrailingCommasButNoNullOrNan) {
  EXPECT_EQ(emitter_of(R"({"maxParticles":1,"emitterName":"\",}//","palette":[{},], /**/ })").name, "\",}//");
  for (const char* value : {"null", "NaN", "1e999"}) {
    const Diagnostic error = error_of(load_from_memory(replaced(kSampleJson, "-90", value)));
    EXPECT_EQ(error.key, "angle");
    EXPECT_EQ(error.line, 5);
  }
}

TEST(Json, MayGroupItsKeysAsPexDoes) {
  const std::string file =
      R"({"maxParticles":9,"gravity":{"x":1,"y":2},"startColor":{"red":0.5},"finishColor":{"r":9}})";
  Document document = must(Document::parse(file));
  EXPECT_EQ(emitter_of(file).flight.gravity, (Vec2{1, -2}));
  EXPECT_EQ(emitter_of(file).start_color.mean.r, 0.5f);
  EXPECT_TRUE(found_in(document, Problem::unknown_key).at(0).message.ends_with("did you mean finishColorRed?"));
  must(document.set(Keys{"gravityy=7", "speed=3"}));
  EXPECT_EQ(document.bytes(), replaced(replaced(file, ":2}", ":7}"), "9}}", R"(9},"speed":3})"));
}

TEST(Json, InsideANameIsNotFelgosIfItHasThePlistsColours) {
  const std::string file =
      R"({"a":{"maxParticles":9,"duration":0,"startColorRed":1},"by":"me","b":{"maxParticles":1}})";
  Document document = must(Document::parse(file));
  EXPECT_EQ(document.format(), Format::json);
  EXPECT_EQ(emitter_of(file).emission.duration, 0);
  EXPECT_EQ(keys_of(found_in(document, Problem::duplicate_key)), Keys{"b"});
  const ScratchFolder folder;
  EXPECT_EQ(keys_of(must(document.save_as(folder / "a.plist"))), (Keys{"b", "by"}));
}

TEST(Felgo, WithinARotatedItemYIsUp) {
  const std::string snow = R"({"S":{"maxParticles":9,"rotation":0,"gravity":"2, -60","tangentialAcceleration":5}})";
  EXPECT_EQ(emitter_of(snow).flight.gravity, (Vec2{2, -60}));
  EXPECT_EQ(emitter_of(snow).flight.tangential_acceleration.mean, 5);
  EXPECT_EQ(emitter_of(replaced(snow, ":0", ":90")).flight.gravity, (Vec2{-60, -2}));

  Document document = must(Document::parse(snow));
  EffectDef definition = definition_of(document);
  definition.emitters[0].flight.gravity.y = -50;
  must(document.apply(definition));
  EXPECT_EQ(document.bytes(), replaced(snow, "-60", "-50"));
}

TEST(Felgo, TheItemsRotationTurnsGravityAndTheBoxButAnAngleDoesNot) {
  const std::string fountain =
      R"({"F":{"maxParticles":9,"rotation":270,"gravity":"-300, 0","sourcePositionVariance":"1, 20"}})";
  EXPECT_EQ(emitter_of(fountain).flight.gravity, (Vec2{0, -300}));
  EXPECT_EQ(emitter_of(fountain).source_position.variance, (Vec2{20, 1}));
  EXPECT_EQ(emitter_of(replaced(fountain, "rotation", "angle")).flight.gravity, (Vec2{-300, 0}));

  Document document = must(Document::parse(fountain));
  EffectDef definition = definition_of(document);
  definition.emitters[0].flight.gravity.y = -50;
  must(document.apply(definition));
  EXPECT_EQ(document.bytes(), replaced(fountain, "-300", "-50"));
  Document askew = must(Document::parse(replaced(fountain, "270", "281")));
  must(askew.apply(definition_of(askew)));
  EXPECT_EQ(askew.bytes(), replaced(fountain, "270", "281"));
}

TEST(Felgo, HasColoursVectorsAndDefaultsOfItsOwn) {
  const EmitterDef emitter = emitter_of(kSampleFelgo);
  EXPECT_EQ(emitter.start_color.mean, (Color{1, 0.2f, 0, 1}));
  EXPECT_EQ(emitter.angle.mean, -270);
  EXPECT_EQ(emitter.emission.duration, kForever);
  EXPECT_EQ(error_of(load_from_memory(replaced(kSampleFelgo, "#ff3300", "#ff33"))).line, 6);
}
#endif

#ifdef MOTE_WITH_BINARY_PLIST
TEST(BinaryPlist, IsReadAndEditedWithNothingLost) {
  Document document = must(Document::parse(sample_file("binary.plist")));
  EffectDef expected = definition_of(document);
  EmitterDef& emitter = expected.emitters[0];
  EXPECT_EQ(emitter.emission.duration, kForever);
  EXPECT_EQ(emitter.name, "火");
  EXPECT_EQ(emitter.forces, (std::vector<Force>{{.type = ForceType::wind, .vector = {2, 0}}}));
  ASSERT_TRUE(emitter.sprite.texture);

  must(document.set(Keys{"maxParticles=7", "forces[0].y=-1.5"}));
  emitter.max_particles = 7;
  emitter.forces[0].vector.y = -1.5f;
  EXPECT_EQ(document.format(), Format::binary_plist);
  EXPECT_TRUE(definition_of(document) == expected);
  EXPECT_EQ(keys_of(found_in(document, Problem::unknown_key)), Keys{"saved"});

  Document damaged = must(Document::parse(replaced(sample_file("binary.plist"), "saved",
                                                   "s\x9E\x96"
                                                   "ed")));
  EXPECT_EQ(error_of(damaged.set(Keys{"maxParticles=7"})).problem, Problem::cannot_hold);
}
#endif

TEST(Formats, AreReadHoweverTheyWereSaved) {
  for (const std::string& sample : text_samples()) {
    const EffectDef expected = must(load_from_memory(sample)).definition();
    for (const std::string& variant :
         {"\xEF\xBB\xBF" + sample, replaced(sample, "\n", "\r\n"), replaced(sample, "\n", "\r"),
          replaced(sample, "\n", "  \n\n\t "), "max" + sample + ">", sample + std::string(3, '\0'), sample + sample,
          "<!-- <dict> {\"a\" -->" + sample, replaced(sample, "maxParticles", "MaxParticles")}) {
      EXPECT_TRUE(look_alike(must(load_from_memory(variant, "火 é.txt")).definition(), expected)) << variant;
    }
  }
  for (const char* line_end : {"\r\n", "\r"}) {
    EXPECT_EQ(error_of(load_from_memory(replaced(plist_with(member("speed", "x")), "\n", line_end))).line, 4);
  }
}

TEST(Overrides, CountAsTheFilesOwnValues) {
  const LoadOptions options{.overrides = {"gravityy=8", "forces[0].type=wind", "forces.0.y=2", "editorZoom=3"}};
  const EmitterDef emitter = must(load_from_memory(kSamplePex, {}, options)).definition().emitters[0];
  EXPECT_EQ(emitter.flight.gravity.y, -8);
  EXPECT_EQ(emitter.forces, (std::vector<Force>{{.type = ForceType::wind, .vector = {0, -2}}}));
  EXPECT_EQ(
      must(load_from_memory(kSamplePex, {}, {.overrides = {"yCoordFlipped=1"}})).definition().emitters[0].angle.mean,
      270);
  EXPECT_EQ(error_of(load_from_memory(kSamplePex, {}, {.overrides = {"sped=1"}})).message,
            "unknown key; did you mean speed?");
}

}  // namespace
}  // namespace mote::test
