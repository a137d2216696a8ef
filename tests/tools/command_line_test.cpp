#include <gtest/gtest.h>

#include "samples.hpp"

namespace mote::test {
namespace {

TEST(CommandLine, HelpIsAResult) {
  const Outcome outcome = run_mote({"--help"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_NE(outcome.out.find("Usage: mote"), std::string::npos);
  EXPECT_EQ(outcome.err, "");
}

TEST(CommandLine, NoCommandOrAnUnknownOneIsBadUsage) {
  for (const Outcome& outcome : {run_mote({}), run_mote({"frobnicate"})}) {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_NE(outcome.err.find("--help"), std::string::npos);
  }
}

TEST(CommandLine, EachCommandHasHelp) {
  for (const std::string command : {"render", "dump", "bench"}) {
    const Outcome outcome = run_mote({command, "--help"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.out.find("--set"), std::string::npos) << command;
  }
}

TEST(CommandLine, ABadValueIsBadUsageThatNamesItsFlag) {
  const std::vector<std::vector<std::string>> misuses{{"render", "fire", "-o", "a.png", "--time", "nan"},
                                                      {"render", "fire", "-o", "a.png", "--time", "-1"},
                                                      {"render", "fire", "-o", "a.png", "--size", "0x9"},
                                                      {"render", "fire", "-o", "a.png", "--background", "dusk"},
                                                      {"render", "fire", "--output", "a.bmp"},
                                                      {"render", "fire", "sun", "-o", "a.png", "--sheet", "2x2"},
                                                      {"dump", "fire", "--frames", "9-1"},
                                                      {"dump", "fire", "--frames", "1", "--fps", "0"},
                                                      {"dump", "fire", "--frames", "1", "--set", "speed"},
                                                      {"bench", "fire", "--emitters", "0"}};
  for (const auto& arguments : misuses) {
    const Outcome outcome = run_mote(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments.back();
    EXPECT_EQ(outcome.out, "");
    EXPECT_NE(outcome.err.find(arguments[arguments.size() - 2]), std::string::npos) << outcome.err;
  }
}

TEST(CommandLine, ABadFileFailsWithItsLineAndKey) {
  const ScratchFolder folder;
  folder.write("bad.plist", "<plist><dict>\n<key>maxParticles</key><string>many</string>\n</dict></plist>");
  const Outcome outcome = run_mote({"dump", "bad.plist", "--frames", "1"}, folder.path());
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
  EXPECT_TRUE(outcome.err.starts_with("bad.plist:2: error: maxParticles: ")) << outcome.err;
}

TEST(CommandLine, AnUnknownNameListsTheShippedEffects) {
  const Outcome outcome = run_mote({"bench", "fier"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_NE(outcome.err.find(" fire,"), std::string::npos) << outcome.err;
}

TEST(CommandLine, AFileWinsOverAShippedEffectOfItsName) {
  const ScratchFolder folder;
  write_dots(folder, {{"sourcePositionx", 1234}}, "fire");
  EXPECT_NE(run_mote({"dump", "fire", "--frames", "1"}, folder.path()).out.find(",1234,"), std::string::npos);
}

}  // namespace
}  // namespace mote::test
