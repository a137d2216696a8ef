#include <gtest/gtest.h>

#include "support/program.hpp"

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

}  // namespace
}  // namespace mote::test
