#include "tree/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <mote/parameters.hpp>

namespace mote::io {
namespace {

/// The length of the UTF-8 character at the start of `text`; 0 if it is not a valid one.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if (std::countl_one(static_cast<unsigned char>(next)) != 1) return 0;
    code = code << 6U | (static_cast<unsigned char>(next) & 0x3FU);
  }
  constexpr std::array<char32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
  return code >= kLeast[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }

template <class Number>
std::string shortest_digits(Number number) {
  std::array<char, 400> text{};
  const Number unsigned_zero = number == 0 ? 0 : number;
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), unsigned_zero, std::chars_format::fixed).ptr};
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

Result<bool> parse_boolean(std::string_view text) {
  const auto is = [&](std::string_view word) { return same_name(trimmed(text), word); };
  if (is("true") || is("yes") || is("on")) return true;
  if (is("false") || is("no") || is("off")) return false;
  if (const Result<double> number = parse_number(text)) return *number != 0;
  return failure(Problem::bad_value, "", fmt::format(R"(needs true or false, not "{}")", excerpt(text)));
}

std::string spell_number(float number) { return shortest_digits(number); }
std::string spell_number(double number) { return shortest_digits(number); }

bool is_plain_text(std::string_view text) {
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    if (length == 0 || (is_control(text.front()) && kSpaces.find(text.front()) == kSpaces.npos)) return false;
    text.remove_prefix(length);
  }
  return true;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::string shown;
  while (!text.empty() && shown.size() < kLongest) {
    const std::size_t length = character_length(text);
    shown += length == 0 || is_control(text.front()) ? "?" : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text.empty() ? shown : shown + "...";
}

LineCounter::LineCounter(std::string_view text)
    : text_(text), line_end_(text.find('\n') == text.npos ? '\r' : '\n'), next_end_(text.find(line_end_)) {}

int LineCounter::line_of(std::size_t offset) {
  for (; next_end_ < offset; ++line_) next_end_ = text_.find(line_end_, next_end_ + 1);
  return line_;
}

}  // namespace mote::io
