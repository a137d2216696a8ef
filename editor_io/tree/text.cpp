#include "tree/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <mote/parameters.hpp>
#include <optional>

namespace mote::io {
namespace {

constexpr std::string_view kDigits = "0123456789";

template <class Number, class... Base>
std::optional<Number> whole_text_as(std::string_view text, Base... base) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Whether the text is digits in groups of three, as in 12,345,678.
bool is_grouped(std::string_view text, char separator) {
  const std::size_t lead = text.find_first_not_of(kDigits);
  if (lead == 0 || lead > 3 || text.front() == '0' || (text.size() - lead) % 4 != 0) return false;
  for (std::size_t at = lead; at < text.size(); ++at) {
    if ((at - lead) % 4 == 0 ? text[at] != separator : kDigits.find(text[at]) == std::string_view::npos) return false;
  }
  return true;
}

/// An unsigned number as people and other locales write it.
std::optional<double> parse_loosely(std::string text) {
  if (text.starts_with("0x") || text.starts_with("0X")) return whole_text_as<unsigned>(text.substr(2), 16);
  if (text.ends_with('f') || text.ends_with('F')) text.pop_back();
  for (const char separator : {',', '.', ' ', '\''}) {
    const std::string_view points = separator == ',' ? "." : separator == '.' ? "," : ".,";
    const std::size_t point = std::min(text.find_first_of(points), text.size());
    if (is_grouped(std::string_view(text).substr(0, point), separator) && text.find(separator, point) == text.npos) {
      // One point alone is a decimal point.
      if (separator != '.' || point < text.size() || std::ranges::count(text, '.') > 1) std::erase(text, separator);
      break;
    }
  }
  std::ranges::replace(text, ',', '.');
  return text.starts_with('-') ? std::nullopt : whole_text_as<double>(text);
}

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

bool is_plain_number(std::string_view text) { return whole_text_as<double>(trimmed(text)).has_value(); }

Result<double> parse_number(std::string_view text) {
  text = trimmed(text);
  std::optional<double> number = whole_text_as<double>(text);
  if (!number) {
    constexpr std::string_view kMinusSign = "\xE2\x88\x92";
    const std::size_t minus = text.starts_with(kMinusSign) ? kMinusSign.size() : text.starts_with('-') ? 1 : 0;
    const std::string_view digits = text.substr(text.starts_with('+') ? 1 : minus);
    if (std::ranges::count(digits, ',') == 1 && is_grouped(digits, ',')) {
      const std::size_t comma = text.find(',');
      return failure(Problem::bad_value, "",
                     fmt::format(R"("{0},{1}" is ambiguous; write {0}{1} or {0}.{1})", text.substr(0, comma),
                                 text.substr(comma + 1)));
    }
    number = parse_loosely(std::string(digits));
    if (number && minus > 0) number = -*number;
  }
  if (number && std::isfinite(*number)) return *number;
  return failure(Problem::bad_value, "",
                 fmt::format(R"(needs a {}number, not "{}")", number ? "finite " : "", excerpt(text)));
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
