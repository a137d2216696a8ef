// A binary plist is a table of objects that refer to each other by number. libplist makes a copy for every reference,
// so a few hundred bytes can unfold into gigabytes. This walks the references first, and builds nothing.
// The layout is that of Apple's CFBinaryPList.c.
#include <algorithm>

#include "formats/dialects.hpp"

namespace mote::io {
namespace {

class BinaryPlistWalk {
 public:
  static constexpr std::size_t kTrailerBytes = 32;

  explicit BinaryPlistWalk(std::string_view bytes) : bytes_(bytes), trailer_(bytes.size() - kTrailerBytes) {}

  Result<void> from_the_top() { return visit(number_at(trailer_ + 16, 8), 0); }

 private:
  /// Big-endian. What lies outside the file reads as 0; libplist refuses such a file itself.
  [[nodiscard]] std::uint64_t number_at(std::uint64_t offset, std::uint64_t width) const {
    std::uint64_t number = 0;
    for (const char byte : bytes_.substr(clamped(offset), clamped(width))) {
      number = number << 8U | static_cast<unsigned char>(byte);
    }
    return number;
  }

  [[nodiscard]] std::size_t clamped(std::uint64_t offset) const {
    return static_cast<std::size_t>(std::min<std::uint64_t>(offset, bytes_.size()));
  }

  Result<void> visit(std::uint64_t object, std::size_t depth) {
    if (depth > kDeepestNesting) return too_deep(0);
    if (++values_ > 2 * kMostValues) return too_many_values(0);  // A key is an object too.
    const std::uint64_t offset_width = number_at(trailer_ + 6, 1);
    const std::uint64_t reference_width = number_at(trailer_ + 7, 1);
    std::uint64_t at = number_at(number_at(trailer_ + 24, 8) + object * offset_width, offset_width);

    enum Type : std::uint8_t { data = 4, utf16 = 6, array = 10, dict = 13 };
    const std::uint64_t marker = number_at(at++, 1);
    const std::uint64_t type = marker >> 4U;
    std::uint64_t count = marker & 15U;
    if (count == 15) {
      const std::uint64_t width = std::uint64_t{1} << (number_at(at++, 1) & 15U);
      if (width > 8) return failure(Problem::bad_syntax, "", "the binary plist is damaged");
      count = clamped(number_at(at, width));
      at += width;
    }
    if (type >= data && type <= utf16) text_bytes_ += count;
    if (text_bytes_ > bytes_.size() + Limits{}.file_bytes) {
      return failure(Problem::over_limit, "", "the binary plist repeats more text than a file may hold");
    }
    if (type < array || type > dict) return {};
    for (std::uint64_t index = 0; index < (type == dict ? 2 * count : count); ++index) {
      if (auto below = visit(number_at(at + index * reference_width, reference_width), depth + 1); !below) return below;
    }
    return {};
  }

  std::string_view bytes_;
  std::size_t trailer_;
  std::size_t values_ = 0;
  std::uint64_t text_bytes_ = 0;
};

}  // namespace

Result<void> measure_binary_plist(std::string_view bytes) {
  const auto is_width = [&](std::size_t from_end) {
    return bytes[bytes.size() - from_end] >= 1 && bytes[bytes.size() - from_end] <= 8;
  };
  if (bytes.size() < BinaryPlistWalk::kTrailerBytes || !is_width(26) || !is_width(25)) {
    return failure(Problem::bad_syntax, "", "the binary plist is damaged or cut short");
  }
  return BinaryPlistWalk(bytes).from_the_top();
}

}  // namespace mote::io
