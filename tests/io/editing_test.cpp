#include <mote/document.hpp>

#include "io/samples.hpp"

namespace mote::test {
namespace {

std::string after_setting(const std::string& bytes, const Keys& assignments) {
  Document document = must(Document::parse(bytes));
  must(document.set(assignments));
  return document.bytes();
}

template <class Change>
std::string after_applying(const std::string& bytes, Change change) {
  Document document = must(Document::parse(bytes));
  EffectDef definition = definition_of(document);
  change(definition.emitters[0]);
  must(document.apply(definition));
  EXPECT_TRUE(definition_of(document) == definition) << document.bytes();
  return document.bytes();
}

const std::string kHandWritten = replaced(
    "\xEF\xBB\xBF"
    R"(junk<plist>
<dict>
  <!-- tuned by ear -->
  <key>maxParticles</key>
  <real>50.7</real>
  <key>SPEED</key>
  <real> 1,50 </real>
  <key>angle</key>
  <integer>90</integer>
  <key>gravityy</key>
  <string>3</string>
  <key>maxRadius</key>
  <real>__maxRadius__</real>
  <key>mine</key>
  <dict><key>zoom</key><integer>2</integer></dict>
  <key>forces</key>
  <array>
    <!-- first -->
    <dict><key>type</key><string>wind</string><key>note</key><string>a</string></dict>
    <!-- second -->
    <dict><key>type</key><string>drag</string><key>strength</key><real>2.0</real></dict>
  </array>
</dict>
</plist>>)",
    "\n", "\r\n");

TEST(Set, ChangesThatValueAndNoOtherByte) {
  const auto expect_change = [](const std::string& file, const char* assignment, const char* from, const char* to) {
    EXPECT_EQ(after_setting(file, {assignment}), replaced(file, from, to)) << assignment;
  };
  expect_change(kHandWritten, "speed=0,25", " 1,50 ", " 0.25 ");
  expect_change(kHandWritten, "speed=1.5", " 1,50 ", " 1,50 ");
  expect_change(kHandWritten, "angle=45", "<integer>90", "<integer>45");
  expect_change(kHandWritten, "angle=4.5", "<integer>90</integer>", "<real>4.5</real>");
  expect_change(kHandWritten, "gravityy=-1e-7", "<string>3<", "<string>-0.0000001<");
  expect_change(kHandWritten, "mine.zoom=3", "<integer>2", "<integer>3");
  expect_change(kHandWritten, "forces[1].type=6", "drag", "turbulence");
  expect_change(kSamplePex, "gravityy=7", "'30.00'", "'7'");
  expect_change(kSamplePex, "textureFileName=a\"<&.png", "dot.png", "a&quot;&lt;&amp;.png");
#ifdef MOTE_WITH_JSON
  expect_change(kSampleJson, "angle=1.25", "-90", "1.25");
  expect_change(kSampleJson, "gravityy=4", "\"30\"", "\"4\"");
  expect_change(kSampleFelgo, "gravityy=4", "1.0, 30.0", "1.0, 4");
  expect_change(kSampleFelgo, "startColorGreen=1", "#ff3300", "#ffff00");
  expect_change(kSampleFelgo, "angle=10", "270", "10");
#endif
}

TEST(Set, AddsKeysInTheFilesOwnLayoutWithAVersionForOurs) {
  EXPECT_EQ(after_setting(kHandWritten, {"emitterType=gravity"}),
            replaced(kHandWritten, "</array>", "</array>\r\n  <key>emitterType</key>\r\n  <integer>0</integer>"));
  EXPECT_EQ(after_setting(kHandWritten, {"forces[2].type=mutual"}),
            replaced(kHandWritten, "</dict>\r\n  </array>",
                     "</dict>\r\n    <dict>\r\n      <key>type</key>\r\n      <string>mutual</string>\r\n    "
                     "</dict>\r\n  </array>"));
  EXPECT_EQ(after_setting(kSamplePex, {"sourcePositiony=2", "mass=3", "textureImageData=AA"}),
            replaced(replaced(kSamplePex, "\"dot.png\"", R"("dot.png" data="AA")"), "\n</",
                     "\n  <sourcePosition x=\"0\" y=\"2\"/>\n  <moteVersion value=\"1\"/>\n  <mass value=\"3\"/>\n</"));
#ifdef MOTE_WITH_JSON
  EXPECT_EQ(after_setting(R"({"maxParticles":1,"palette":[]})", {"palette[0].red=0.5", "emitterName=\"\\"}),
            R"({"maxParticles":1,"palette":[{"red":0.5}],"moteVersion":1,"emitterName":"\"\\"})");
#endif
}

TEST(Set, RefusesWithoutChangingAnything) {
  Document document = must(Document::parse(kHandWritten));
  for (const char* assignment : {"speed=fast",
                                 "speed=",
                                 "speed=nan",
                                 "speed=1,000",
                                 "speed",
                                 "sped=1",
                                 "maxParticles=-1",
                                 "maxParticles=5000000",
                                 "emitterType=1",
                                 "blendFuncSource=5",
                                 "forces=1",
                                 "forces[0]=1",
                                 "forces[3].x=1",
                                 "forces.x=1",
                                 "speed[0]=1",
                                 "mine=1",
                                 "moteVersion=3",
                                 "subEmitters[0].emitter=nobody",
                                 "emitterName=\x01",
                                 "emitterName=\xFF"}) {
    EXPECT_FALSE(document.set(Keys{"angle=1", assignment})) << assignment;
    EXPECT_EQ(document.bytes(), kHandWritten);
  }
  EXPECT_EQ(error_of(must(Document::parse(kSamplePex)).set(Keys{"forces[0].x=1"})).problem, Problem::cannot_hold);
}

TEST(Set, MendsABadFileOneValueAtATime) {
  Document document =
      must(Document::parse(plist_with(member("speed", "x") + "<key>angle</key><dict/><key>duration</key>")));
  must(document.set(Keys{"speed=1"}));
  EXPECT_EQ(error_of(document.effect()).key, "angle");
  must(document.set(Keys{"angle=2", "duration=3"}));
  EXPECT_EQ(definition_of(document).emitters[0].emission.duration, 3);
}

TEST(Set, KeepsAnyTextAsText) {
  for (const std::string& sample : text_samples()) {
    for (const std::string text : {"", " ", " a\r\n\tb ", "]]></string><!--&#0;'\"\\", "火=1"}) {
      EXPECT_EQ(emitter_of(after_setting(sample, {"emitterName=" + text})).name, text);
    }
  }
}

TEST(Get, GivesTheFilesValueOrElseTheDefault) {
  const Document document = must(Document::parse(kHandWritten));
  using Settings = std::vector<Setting>;
  EXPECT_EQ(must(document.get("Speed")), (Settings{{"speed", "1,50"}}));
  EXPECT_EQ(must(document.get("mass")), (Settings{{"mass", "1"}}));
  EXPECT_EQ(must(document.get("emissionShape")), (Settings{{"emissionShape", "point"}}));
  EXPECT_EQ(must(document.get("forces.0.minDistance")), (Settings{{"forces[0].minDistance", "5"}}));
  EXPECT_EQ(must(document.get("forces[1]")), (Settings{{"forces[1].type", "drag"}, {"forces[1].strength", "2.0"}}));
  EXPECT_EQ(must(document.get("colliders")), Settings{});
  EXPECT_EQ(must(document.get()).size(), 10U);
  EXPECT_EQ(error_of(document.get("forces[2].x")).problem, Problem::unknown_key);
  EXPECT_EQ(must(must(Document::parse(kSamplePex)).get("yCoordFlipped")), (Settings{{"yCoordFlipped", "-1"}}));
}

TEST(Get, GivesWhatSetTakesBackWithoutAChange) {
  std::vector<std::string> samples = text_samples();
  samples.push_back(plist_with(member("maxRadius", "__maxRadius__") + member("blendFuncSource", "737", "integer") +
                               member("blendAdditive", "0.0", "real") + member("speed", "") +
                               member("// -1 = for ever", "") + member("com.studio.tag", "x") + member("7", "x")));
  for (const std::string& sample : samples) {
    Document document = must(Document::parse(sample));
    Keys assignments;
    for (const Setting& setting : must(document.get())) assignments.push_back(setting.key + "=" + setting.value);
    must(document.set(assignments));
    EXPECT_EQ(document.bytes(), sample);
  }
}

TEST(Apply, TouchesOnlyWhatDiffers) {
  for (const std::string& sample : text_samples()) EXPECT_EQ(after_applying(sample, [](EmitterDef&) {}), sample);
  EXPECT_EQ(after_applying(kHandWritten, [](EmitterDef& e) { e.forces[1].strength = 0.1f; }),
            replaced(kHandWritten, ">2.0<", ">0.1<"));
  EXPECT_EQ(after_applying(kSamplePex, [](EmitterDef& e) { e.flight.gravity.y = 4; }),
            replaced(kSamplePex, "30.00", "-4"));
}

TEST(Apply, MendsWhatTheChangeBringsIntoUse) {
  EXPECT_EQ(after_applying(kHandWritten, [](EmitterDef& e) { e.motion = Motion::radius; }).find("__"),
            std::string::npos);
  EXPECT_NE(after_applying(kSamplePex, [](EmitterDef& e) { e.shape.type = ShapeType::arc; })
                .find(R"(shapeArcSweep value="-90")"),
            std::string::npos);
  const std::string stray = plist_with(member("blendFuncSource", "771") + member("blendFuncDestination", "729"));
  EXPECT_EQ(after_applying(stray, [](EmitterDef& e) { e.sprite.blend.destination = BlendFactor::one; }),
            replaced(replaced(stray, "771", "1"), "729", "1"));
}

TEST(Apply, MovesEntriesWithTheirCommentsAndUnknownKeys) {
  const auto entry = [](const char* comment) {
    const std::size_t begin = kHandWritten.find(std::string("\r\n    <!-- ") + comment);
    return kHandWritten.substr(begin, kHandWritten.find("</dict>", begin) + 7 - begin);
  };
  const auto swap = [](EmitterDef& e) { std::swap(e.forces[0], e.forces[1]); };
  const auto drop_first = [](EmitterDef& e) { e.forces.erase(e.forces.begin()); };
  EXPECT_EQ(after_applying(kHandWritten, swap),
            replaced(kHandWritten, entry("first") + entry("second"), entry("second") + entry("first")));
  EXPECT_EQ(after_applying(kHandWritten, drop_first), replaced(kHandWritten, entry("first"), ""));
#ifdef MOTE_WITH_JSON
  const std::string json = R"({"maxParticles":1,"forces":[ /*a*/ {"x":1,"id":7}, {"x":2} ]})";
  EXPECT_EQ(after_applying(json, swap), R"({"maxParticles":1,"forces":[ {"x":2}, /*a*/ {"x":1,"id":7} ]})");
  EXPECT_EQ(after_applying(json, [](EmitterDef& e) { e.forces.clear(); }), R"({"maxParticles":1,"forces":[ ]})");
#endif
}

TEST(Apply, EmbedsNewPicturesAndKeepsThemWithTheirEmitters) {
  const ScratchFolder folder;
  folder.write("dot.png", sample_file("rgb.png"));
  Document document = must(Document::open(folder.write("a.plist", plist_with(member("textureFileName", "dot.png")))));
  EffectDef definition = definition_of(document);
  EmitterDef other{.name = "b"};
  other.sprite.texture = must(decode_texture(sample_file("rgba.png")));
  other.sprite.texture_file_name = "dot.png";
  other.shape.mask = must(decode_texture(sample_file("grey.png")));
  definition.emitters.push_back(other);
  must(document.apply(definition));
  definition.emitters[1].sprite.texture_file_name = "dot-2.png";
  EXPECT_TRUE(definition_of(document) == definition);

  std::swap(definition.emitters[0], definition.emitters[1]);
  must(document.apply(definition));
  must(document.save());
  EXPECT_TRUE(look_alike(must(load(folder / "a.plist")).definition(), definition));

  definition.emitters[0].sprite.texture_file_name = "dot.png";
  must(document.apply(definition));
  EXPECT_EQ(definition_of(document).emitters[0].sprite.texture, definition.emitters[1].sprite.texture);
}

}  // namespace
}  // namespace mote::test
