#include <algorithm>
#include <cstdlib>
#include <map>
#include <mote/parameters.hpp>
#include <random>

#include "io/samples.hpp"

namespace mote::test {
namespace {

const Keys kNewNames{"b.plist", "b.pex",
#ifdef MOTE_WITH_JSON
                     "b.json"
#endif
};

/// Gives about half of the fields a value that the table allows.
void scramble(const std::vector<Field>& fields, std::mt19937& random) {
  for (const Field& field : fields) {
    const Parameter& parameter = field.parameter();
    if (random() % 2 == 0 || parameter.key == "subEmitters") continue;
    const double share = static_cast<double>(random()) / std::mt19937::max();
    switch (parameter.type) {
      case ParameterType::boolean: must(field.set(share < 0.5)); break;
      case ParameterType::choice:
        must(field.set(std::string(parameter.choices[random() % parameter.choices.size()].name)));
        break;
      case ParameterType::text: must(field.set(" <é & \"" + std::to_string(random()))); break;
      case ParameterType::list:
        if (field.size() > 0) field.erase(random() % field.size());
        for (auto count = random() % 3; count > 0; --count) {
          const std::size_t index = random() % (field.size() + 1);
          must(field.insert(index));
          scramble(field.entry(index), random);
        }
        break;
      default: must(field.set(parameter.typical.min + share * (parameter.typical.max - parameter.typical.min)));
    }
  }
}

TEST(RoundTrip, GeneratedEffectsComeBackFromEveryFormatAndEveryEdit) {
  const ScratchFolder folder;
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    EffectDef definition;
    scramble(fields_of(definition), random);
    Document document = must(Document::create(definition, folder / "a.plist"));
    ASSERT_TRUE(definition_of(document) == definition) << document.bytes();
#ifdef MOTE_WITH_JSON
    if (round % 2 == 0) {
      EXPECT_TRUE(must(document.save_as(folder / "b.json")).empty());
      ASSERT_TRUE(look_alike(definition_of(document), definition)) << document.bytes();
    }
#endif
    scramble(fields_of(definition), random);
    must(document.apply(definition));
    ASSERT_TRUE(definition_of(document) == definition) << document.bytes();
    must(document.save_as(folder / "c.plist"));
    ASSERT_TRUE(look_alike(must(load(folder / "c.plist")).definition(), definition)) << document.bytes();
  }
}

TEST(Convert, WritesAPlistThatCocosReadsAsWeDo) {
  const ScratchFolder folder;
  std::vector<std::string> samples = text_samples();
  samples.push_back(plist_with(member("yCoordFlipped", "-1") + member("gravityy", "0,5") +
                               member("rotationIsDir", "NO") + member("blendFuncSource", "2") +
                               member("textureImageData", base64_of(sample_file("apple.png")))));
  samples.push_back("max" + plist_with("") + ">");
  samples.push_back(plist_with(member("SPEED", "3") + member("Speed", "4")));
  for (const std::string& sample : samples) {
    Document document = must(Document::parse(sample));
    const EffectDef before = definition_of(document);
    must(document.save_as(folder / "b.plist"));
    EXPECT_TRUE(look_alike(definition_of(document), before)) << document.bytes();
    EXPECT_EQ(must(document.get("yCoordFlipped"))[0].value, "1");
    EXPECT_TRUE(document.bytes().starts_with('<') && document.bytes().ends_with("</plist>\n"));
    for (const Parameter& parameter : emitter_parameters()) {
      const bool is_there = document.bytes().find("<key>" + std::string(parameter.key) + "</key>") != std::string::npos;
      EXPECT_TRUE(is_there || parameter.origin != Origin::cocos) << parameter.key;
    }
    EXPECT_EQ(keys_of(found_in(document, Problem::differs_in_cocos)),
              before.emitters[0].forces.empty() ? Keys{} : Keys{"forces"});
  }
}

TEST(Convert, KeepsUnknownKeysAndWarnsOfEachLoss) {
  const ScratchFolder folder;
  const Document original =
      must(Document::parse(text_samples()[0].insert(29, member("author", "me") + member("my key", "1"))));
  Document document = original;
  EXPECT_TRUE(must(document.save_as(folder / "b.plist")).empty());
  EXPECT_NE(document.bytes().find("<!-- x -->"), std::string::npos);
  const std::vector<Diagnostic> losses = must(document.save_as(folder / "b.pex"));
  EXPECT_EQ(keys_of(losses), (Keys{"", "my key", "forces"}));
  EXPECT_EQ(must(document.get("author"))[0].value, "me");
  EXPECT_EQ(must(document.get("angle"))[0].value, "-90");  // Starling plays every file y-down.
  EXPECT_EQ(error_of(document.save_as(folder / "b.txt")).problem, Problem::unsupported);
}

TEST(Convert, SaysWhatOtherProgramsWouldNotReadAsMeant) {
  const ScratchFolder folder;
  const std::string file = plist_with(member("finishParticleSize", "-1") + member("textureFileName", "\xE9.png"));
  EXPECT_EQ(keys_of(must(must(Document::parse(file)).save_as(folder / "a.pex"))),
            (Keys{"finishParticleSize", "textureFileName"}));
  EXPECT_TRUE(must(must(Document::parse(file)).save_as(folder / "a.plist")).empty());
}

TEST(Convert, EmbedsAndExtractsWithoutOverwritingOrChangingTheLook) {
  for (const char* picture : {"rgba.png", "straight.tiff", "glowing.tiff", "orange.jpg"}) {
    for (const std::string& name : kNewNames) {
      const ScratchFolder folder;
      folder.write("dot.png", sample_file("grey.png"));
      Document document =
          must(Document::parse(plist_with(member("textureFileName", "../dot.png") + embedded(picture))));
      const EffectDef before = definition_of(document);
      must(document.save_as(folder / name));
      EXPECT_TRUE(look_alike(definition_of(document), before));
      must(document.save_as(folder / name, Pictures::extract));
      EXPECT_TRUE(look_alike(must(load(folder / name)).definition(), before));
      EXPECT_EQ(must(document.get("textureImageData"))[0].value, "");
      EXPECT_EQ(folder.read("dot.png"), sample_file("grey.png"));
      EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 3);
      must(document.save_as(folder / name, Pictures::embed));
      EXPECT_TRUE(look_alike(must(load_from_memory(document.bytes())).definition(), before));
    }
  }
}

TEST(Convert, EmbedsAnExternalPictureOnlyIfItWouldBeLost) {
  const ScratchFolder folder;
  const ScratchFolder elsewhere;
  folder.write("dot.png", sample_file("rgba.png"));
  Document document = must(Document::open(folder.write("a.pex", kSamplePex)));
  must(document.save_as(folder / "b.plist"));
  EXPECT_EQ(must(document.get("textureImageData"))[0].value, "");
  must(document.save_as(elsewhere / "b.plist"));
  EXPECT_TRUE(must(document.effect()).warnings.empty());
  EXPECT_EQ(keys_of(found_in(document, Problem::picture_source)), Keys{"textureImageData"});
}

TEST(Convert, WritesNothingUntilItIsSavedAndNoPictureIfThatIsRefused) {
  const ScratchFolder folder;
  folder.write("b.pex", "theirs");
  const Document original =
      must(Document::parse(plist_with(member("textureFileName", "dot.png") + embedded("rgba.png"))));
  const Document converted = must(original.converted(folder / "b.pex")).document;
  EXPECT_TRUE(look_alike(definition_of(converted), definition_of(original)));
  EXPECT_EQ(error_of(converted.save(never_replace)).problem, Problem::file_exists);
  EXPECT_EQ(folder.read("b.pex"), "theirs");
  EXPECT_FALSE(std::filesystem::exists(folder / "dot.png"));
}

TEST(Convert, PutsThePictureBesideAFileWhosePlayersIgnoreEmbeddedOnes) {
  for (const std::string& name : kNewNames) {
    const ScratchFolder folder;
    Document document = must(Document::parse(plist_with(member("textureFileName", "dot.png") + embedded("rgba.png"))));
    must(document.save_as(folder / name));
    const bool is_beside = document.format() != Format::plist;
    EXPECT_EQ(must(document.get("textureImageData"))[0].value.empty(), is_beside) << name;
    EXPECT_EQ(folder.read("dot.png"), is_beside ? sample_file("rgba.png") : "") << name;
  }
}

TEST(Convert, AnExtractedPictureDoesNotTakeOverAnotherEffectOfTheFolder) {
  const ScratchFolder folder;
  const std::string neighbour =
      folder.write("other.plist", plist_with(member("textureFileName", "dot.png") + embedded("grey.png")));
  const EffectDef before = must(load(neighbour)).definition();
  Document document = must(Document::parse(plist_with(member("textureFileName", "dot.png") + embedded("rgba.png"))));
  must(document.save_as(folder / "b.pex"));
  EXPECT_EQ(folder.read("dot-2.png"), sample_file("rgba.png"));
  EXPECT_TRUE(look_alike(must(load(neighbour)).definition(), before));
}

/// Real files, from the folder that MOTE_CORPUS names.
class Corpus : public testing::Test {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("MOTE_CORPUS");
    if (folder == nullptr) GTEST_SKIP() << "MOTE_CORPUS is not set";
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (format_for(entry.path())) files_.emplace(to_utf8(entry.path().filename()), entry.path());
    }
    ASSERT_FALSE(files_.empty());
  }

  EffectDef named(const std::string& name) { return must(load(files_.find(name)->second)).definition(); }

  std::multimap<std::string, std::filesystem::path> files_;
};

TEST_F(Corpus, EveryFileLoadsAndSurvivesSavingInEveryFormat) {
  for (const auto& [name, path] : files_) {
    const ScratchFolder folder;  // A file whose picture is missing would find another's of the same name.
    const Document original = must(Document::open(path));
    const EffectDef definition = definition_of(original);
    Document same = original;
    must(same.apply(definition));
    EXPECT_TRUE(same.bytes() == original.bytes() || same.format() == Format::binary_plist) << path;
    for (const std::string& new_name : kNewNames) {
      must(Document(original).save_as(folder / new_name));
      EXPECT_TRUE(look_alike(must(load(folder / new_name)).definition(), definition)) << path << new_name;
    }
  }
}

TEST_F(Corpus, TwinsMoveAlike) {
  for (const auto& [one, other] : {std::pair{"ButterFly.plist", "ButterFlyYFlipped.plist"},
                                   {"my_galaxy.json", "galaxy.pex"},
                                   {"real_popcorn.json", "Real Popcorn.pex"},
                                   {"crazy_blue.json", "Crazy Blue.pex"}}) {
    const EmitterDef a = named(one).emitters[0];
    const EmitterDef b = named(other).emitters[0];
    EXPECT_NEAR(a.angle.mean, b.angle.mean, 0.01) << one;
    EXPECT_NEAR(a.flight.gravity.x, b.flight.gravity.x, 0.01) << one;
    EXPECT_NEAR(a.flight.gravity.y, b.flight.gravity.y, 0.01) << one;
    EXPECT_NEAR(a.flight.tangential_acceleration.mean, b.flight.tangential_acceleration.mean, 0.01) << one;
  }

  // Apple's tools round differently when they premultiply.
  EffectDef apple = named("apple.plist");
  const EffectDef plain = named("plain.plist");
  const TextureRef texture = std::exchange(apple.emitters[0].sprite.texture, plain.emitters[0].sprite.texture);
  EXPECT_TRUE(look_alike(apple, plain));
  EXPECT_TRUE(std::ranges::equal(texture->pixels(), plain.emitters[0].sprite.texture->pixels(),
                                 [](int a, int b) { return std::abs(a - b) <= 1; }));
}

}  // namespace
}  // namespace mote::test
