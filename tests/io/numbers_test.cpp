#include <gtest/gtest.h>

#include <mote/numbers.hpp>

namespace mote::test {
namespace {

TEST(Numbers, TypedOnesAreExactOrRefused) {
  EXPECT_EQ(parse_number(" +1.25e2 "), 125);
  EXPECT_EQ(parse_number("0,5"), 0.5);
  EXPECT_EQ(parse_number("-0,125"), -0.125);
  EXPECT_EQ(parse_number("1 000"), 1000);
  for (const char* text : {"", "-", "1,000", "1.2.3", "1 2", "12px", "nan", "inf", "1e999"}) {
    EXPECT_FALSE(parse_number(text)) << text;
  }
}

}  // namespace
}  // namespace mote::test
