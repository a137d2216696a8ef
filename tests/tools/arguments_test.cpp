#include "common/arguments.hpp"

#include <gtest/gtest.h>

namespace mote::tools {
namespace {

TEST(Arguments, Extents) {
  EXPECT_EQ(parse_extent("640x360"), (Extent{640, 360}));
  EXPECT_EQ(parse_extent("8X4"), (Extent{8, 4}));
  for (const char* bad : {"", "640", "640x", "x360", "0x1", "-1x5", "1x2x3", "1.5x2", "99999999999x1"}) {
    EXPECT_FALSE(parse_extent(bad)) << bad;
  }
}

TEST(Arguments, Rects) {
  EXPECT_EQ(parse_rect("-100, 0.5, 200, 300"), (Rect{{-100, 0.5f}, {100, 300.5f}}));
  for (const char* bad : {"1,2,3", "0,0,0,5", "0,0,5,-5", "0,0,inf,5", "1e30,0,1,1"})
    EXPECT_FALSE(parse_rect(bad)) << bad;
}

TEST(Arguments, Colours) {
  EXPECT_EQ(parse_color("#ff0033"), (Color{1, 0, 0.2f, 1}));
  EXPECT_EQ(parse_color("F03"), (Color{1, 0, 0.2f, 1}));
  EXPECT_EQ(parse_color("#00ff0033"), (Color{0, 1, 0, 0.2f}));
  EXPECT_EQ(parse_color("Black"), (Color{0, 0, 0, 1}));
  EXPECT_EQ(parse_color("transparent"), (Color{0, 0, 0, 0}));
  for (const char* bad : {"", "#", "#12345", "#ggg", "#-1-1-1"}) EXPECT_FALSE(parse_color(bad)) << bad;
}

TEST(Arguments, IntervalsAreSortedAndMerged) {
  EXPECT_EQ(parse_intervals("30,1-5,4-9,2,30"), (std::vector<Interval>{{1, 9}, {30, 30}}));
  EXPECT_EQ(parse_intervals("4294967295"), (std::vector<Interval>{{UINT32_MAX, UINT32_MAX}}));
  for (const char* bad : {"", "1,", "-1", "5-1", "1-2-3", "1.5", "4294967296"})
    EXPECT_FALSE(parse_intervals(bad)) << bad;
}

}  // namespace
}  // namespace mote::tools
