#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <mote/numbers.hpp>
#include <optional>

#include "tree/text.hpp"

namespace mote {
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

}  // namespace

bool io::is_plain_number(std::string_view text) { return whole_text_as<double>(trimmed(text)).has_value(); }

Result<double> parse_number(std::string_view text) {
  text = io::trimmed(text);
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
                 fmt::format(R"(needs a {}number, not "{}")", number ? "finite " : "", io::excerpt(text)));
}

}  // namespace mote
