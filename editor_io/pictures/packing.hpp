/// The wrappings of an embedded picture: base64 around gzip or zlib.
#pragma once

#include <cstddef>
#include <mote/diagnostic.hpp>
#include <string>
#include <string_view>

namespace mote::io {

/// Passes over white space and anything else that is not base64.
[[nodiscard]] std::string from_base64(std::string_view text);
/// On one line.
[[nodiscard]] std::string to_base64(std::string_view bytes);

/// No deflate stream unpacks to more than this many times its length.
inline constexpr std::size_t kMostSwelling = 1032;

enum class Wrapping : std::uint8_t { none, gzip, zlib, bare_deflate };

[[nodiscard]] Wrapping wrapping_of(std::string_view bytes);
/// Problem::over_limit if it swells past `max_bytes`, and Problem::bad_picture if it is damaged.
[[nodiscard]] Result<std::string> unwrap(std::string_view bytes, Wrapping wrapping, std::size_t max_bytes,
                                         std::size_t likely_bytes = 0);
/// As gzip or zlib.
[[nodiscard]] std::string wrap(std::string_view bytes, Wrapping wrapping);

}  // namespace mote::io
