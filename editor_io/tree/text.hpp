/// Numbers and booleans as files spell them. Nothing here depends on the locale.
#pragma once

#include <cstddef>
#include <mote/numbers.hpp>
#include <string>
#include <string_view>

namespace mote::io {

inline constexpr std::string_view kSpaces = " \t\r\n";

/// A view into `text`, even when empty.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Whether any program would read this text as `parse_number` does.
[[nodiscard]] bool is_plain_number(std::string_view text);
/// true, yes, on, false, no, off, or a number.
[[nodiscard]] Result<bool> parse_boolean(std::string_view text);

/// The shortest digits that give the number back, with no exponent: cocos2d-x cuts off long ones.
[[nodiscard]] std::string spell_number(float number);
[[nodiscard]] std::string spell_number(double number);

/// Valid UTF-8 with no control characters but tabs and line ends, which is what every format can hold.
[[nodiscard]] bool is_plain_text(std::string_view text);

/// Text from a file, made short and safe for one line of a message.
[[nodiscard]] std::string excerpt(std::string_view text);

/// Line numbers of rising offsets, whichever line ends the text has.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text);
  [[nodiscard]] int line_of(std::size_t offset);

 private:
  std::string_view text_;
  char line_end_;
  std::size_t next_end_;
  int line_ = 1;
};

}  // namespace mote::io
