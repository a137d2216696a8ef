#include <gtest/gtest.h>

#include <future>

#include "support/program.hpp"

namespace mote::test {
namespace {

class FileCommands : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(run({"convert", "fire", "a.plist"}).status, 0); }

  Outcome run(const std::vector<std::string>& arguments) const { return run_mote(arguments, folder_.path()); }

  ScratchFolder folder_;
};

TEST_F(FileCommands, SetChangesWhatGetPrints) {
  const Outcome set = run({"set", "a.plist", "speed=12,5", "angle=-3", "forces[0].type=wind"});
  EXPECT_EQ(set.status, 0);
  EXPECT_EQ(set.out + set.err, "");
  EXPECT_EQ(run({"get", "a.plist", "speed", "angle", "forces", "moteVersion"}).out,
            "12.5\n-3\nforces[0].type=wind\n1\n");
  const std::string all = run({"get", "a.plist"}).out;
  EXPECT_NE(all.find("\nspeed=12.5\n"), std::string::npos);
  EXPECT_EQ(all.find("textureImageData"), std::string::npos);
}

TEST_F(FileCommands, ARefusedValueLeavesTheFileAlone) {
  const std::string before = folder_.read("a.plist");
  const Outcome refused = run({"set", "a.plist", "angle=1", "speed=fast"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_EQ(refused.err, "a.plist: error: speed: needs a number, not \"fast\"\n");
  EXPECT_EQ(folder_.read("a.plist"), before);
  EXPECT_EQ(run({"set", "fire", "speed=1"}).status, 1);
  EXPECT_EQ(run({"get", "a.plist", "sped"}).status, 1);
}

TEST_F(FileCommands, SetSaysWhenANewTextureNameFindsNoFile) {
  const std::string said = run({"set", "a.plist", "textureFileName=typo.png"}).err;
  EXPECT_NE(said.find("uses the embedded picture, as no file is called typo.png"), std::string::npos) << said;
  EXPECT_EQ(run({"set", "a.plist", "speed=1"}).err, "");
}

TEST_F(FileCommands, RenderingNeverTakesThePlaceOfTheEffectsTexture) {
  const std::string texture = run({"get", "a.plist", "textureFileName"}).out;
  const std::string name = texture.substr(0, texture.find('\n'));
  ASSERT_EQ(run({"convert", "a.plist", "b.plist", "--extract"}).status, 0);
  const std::string before = folder_.read(name);
  for (const std::vector<std::string>& files : {std::vector<std::string>{"b.plist"}, {"smoke", "."}}) {
    std::vector<std::string> command{"render", "-o", folder_ / name};
    command.insert(command.end(), files.begin(), files.end());
    EXPECT_EQ(run(command).status, 1);
    EXPECT_EQ(folder_.read(name), before);
  }

  // A file of that name would be used in place of the embedded picture.
  run({"set", "a.plist", "textureFileName=C:\\art\\Torch.png"});
  EXPECT_NE(run({"render", "a.plist", "-o", "torch.png"}).err.find("choose another name"), std::string::npos);
  EXPECT_FALSE(std::filesystem::exists(folder_ / "torch.png"));
  EXPECT_EQ(run({"render", "a.plist", "-o", "a.png", "--size", "16x16"}).status, 0);
}

TEST_F(FileCommands, ConvertReplacesAnotherFileOnlyIfForced) {
  ASSERT_EQ(run({"convert", "smoke", "b.pex", "--embed"}).status, 0);
  folder_.write("package.json", R"({"name": "game"})");
  folder_.write("empty.plist", "");
  std::filesystem::create_symlink("b.pex", folder_ / "link.pex");
  for (const char* input : {"a.plist", "fire"}) {
    for (const char* output : {"b.pex", "package.json", "empty.plist", "link.pex"}) {
      const std::string before = folder_.read(output);
      const Outcome refused = run({"convert", input, output, "--extract"});
      EXPECT_EQ(refused.status, 1);
      EXPECT_EQ(refused.err,
                std::string(output) + ": error: a file of this name exists already; --force replaces it\n");
      EXPECT_EQ(folder_.read(output), before);
    }
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 5);
  EXPECT_EQ(run({"convert", "a.plist", "b.pex", "--force"}).status, 0);
  EXPECT_EQ(run({"get", "b.pex", "speed"}).out, run({"get", "fire", "speed"}).out);
}

TEST_F(FileCommands, ConvertingAFileOntoItselfNeedsNoForceByAnyOfItsNames) {
  std::filesystem::create_symlink("a.plist", folder_ / "link.plist");
  for (const std::string& output : {std::string("./a.plist"), std::string("link.plist"), folder_ / "a.plist"}) {
    const std::size_t packed = folder_.read("a.plist").size();
    EXPECT_EQ(run({"convert", "a.plist", output, "--extract"}).status, 0);
    EXPECT_LT(folder_.read("a.plist").size(), packed);
    EXPECT_EQ(run({"convert", "a.plist", output, "--embed"}).status, 0);
  }
}

TEST_F(FileCommands, RenderReplacesOnlyAPictureOfItsFormatUnlessForced) {
  for (const char* output : {"out.png", "out.gif", "out.webp"}) {
    std::vector<std::string> command{"render", "a.plist", "-o", output, "--size", "16x16", "--time", "0.1"};
    folder_.write(output, "notes on the level");
    EXPECT_NE(run(command).err.find("--force"), std::string::npos);
    EXPECT_EQ(folder_.read(output), "notes on the level");
    command.emplace_back("--force");
    EXPECT_EQ(run(command).status, 0);
    command.pop_back();
    EXPECT_EQ(run(command).status, 0);
  }
}

TEST_F(FileCommands, SetsAtOnceAllTakeEffect) {
  const std::vector<std::string> keys{"speed", "angle", "gravityx", "gravityy", "rotationStart", "rotationEnd"};
  for (const std::string value : {"11", "12", "13", "14", "15"}) {
    std::vector<std::future<Outcome>> runs;
    runs.reserve(keys.size());
    for (const std::string& key : keys) {
      runs.push_back(
          std::async(std::launch::async, [&] { return run({"set", "a.plist", (key + '=').append(value)}); }));
    }
    for (std::future<Outcome>& each : runs) EXPECT_EQ(each.get().status, 0);
    for (const std::string& key : keys) EXPECT_EQ(run({"get", "a.plist", key}).out, value + '\n') << key;
  }
}

TEST_F(FileCommands, SetSaysWhenABurstOutgrowsItsPool) {
  EXPECT_NE(run({"set", "a.plist", "bursts[0].count=9000"}).err.find("raise maxParticles"), std::string::npos);
}

TEST_F(FileCommands, SetSaysWhenABlendWouldDrawSquares) {
  const Outcome set = run({"set", "a.plist", "blendFuncSource=one", "blendFuncDestination=zero"});
  EXPECT_NE(set.err.find("solid square"), std::string::npos) << set.err;
}

TEST_F(FileCommands, BadUsageIsStatusTwo) {
  EXPECT_EQ(run({"set", "a.plist", "speed"}).status, 2);
  EXPECT_EQ(run({"check"}).status, 2);
  EXPECT_EQ(run({"convert", "a.plist", "b.png"}).status, 2);
  EXPECT_EQ(run({"convert", "a.plist", "b.pex", "--embed", "--extract"}).status, 2);
}

TEST_F(FileCommands, CheckFailsOnWarningsOnlyIfStrict) {
  folder_.write("sheet.plist", "<plist><dict><key>frames</key><dict/></dict></plist>");
  EXPECT_EQ(run({"check", "--strict", "."}).status, 0);
  EXPECT_EQ(run({"check", "sheet.plist"}).status, 1);
  EXPECT_NE(run({"set", "a.plist", "textureImageData="}).err.find("warning: textureFileName"), std::string::npos);
  const Outcome lax = run({"check", "a.plist"});
  EXPECT_EQ(lax.status, 0);
  EXPECT_EQ(lax.out, "1 file: 0 errors, 1 warning, 0 notes\n");
  EXPECT_EQ(run({"check", "--strict", "a.plist"}).status, 1);
}

TEST_F(FileCommands, CheckGoesOnAfterABadFileAndCanPrintJson) {
  folder_.write("\"b\".pex", "<particleEmitterConfig>\n<maxParticles value='many'/></particleEmitterConfig>");
  const Outcome outcome = run({"check", "--json", "none.plist", "\"b\".pex", "a.plist"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.err, "");
  for (const char* part : {R"("errors": 2)", R"("path": "\"b\".pex")", R"("line": 2)", R"("key": "maxParticles")",
                           R"("path": "a.plist")"}) {
    EXPECT_NE(outcome.out.find(part), std::string::npos) << part;
  }
}

TEST_F(FileCommands, ConvertKeepsTheParticlesAndWarnsOfLosses) {
  EXPECT_EQ(run({"convert", "a.plist", "b.pex", "--extract"}).status, 0);
  EXPECT_EQ(run({"check", "--strict", "b.pex"}).status, 0);
  const Outcome particles = run({"dump", "b.pex", "--frames", "30"});
  EXPECT_GT(particles.out.size(), 1000U);
  EXPECT_EQ(particles.out, run({"dump", "fire", "--frames", "30"}).out);

  run({"set", "a.plist", "forces[0].type=wind"});
  const Outcome lossy = run({"convert", "a.plist", "c.pex"});
  EXPECT_EQ(lossy.status, 0);
  EXPECT_NE(lossy.err.find("warning: forces: "), std::string::npos);
}

}  // namespace
}  // namespace mote::test
