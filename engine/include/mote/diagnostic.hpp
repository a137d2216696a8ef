#pragma once

#include <cstdint>
#include <string>
#include <tl/expected.hpp>

namespace mote {

enum class Severity : std::uint8_t { note, warning, error };

/// The kind of a diagnostic, for programs to act on. Messages may be reworded; these stay.
enum class Problem : std::uint8_t {
  unknown_key,
  bad_value,
  over_limit,
  bad_sub_emitter,
  stale_handle,
  graphics,
  file_access,       ///< A file could not be read or written.
  bad_syntax,        ///< It is not well formed.
  not_an_effect,     ///< It is well formed, but something else, such as a sprite sheet.
  unsupported,       ///< Its format or version is not one that this build reads.
  duplicate_key,     ///< Only one of them counts.
  assumed,           ///< The file left something open, and this is how it was taken.
  missing_picture,   ///< The soft dot is drawn instead.
  bad_picture,       ///< It could not be decoded.
  picture_source,    ///< Says which picture is used.
  cannot_hold,       ///< The format has no place for it.
  no_effect,         ///< A setting does nothing.
  invisible,         ///< Nothing would show.
  differs_in_cocos,  ///< cocos2d-x would play it another way.
  solid_squares,     ///< The blend would show each particle's whole square.
  file_exists,       ///< Nothing was written, since it would have replaced a file.
  file_changed,      ///< Nothing was written, since the file has changed since it was read.
  pool_too_small,    ///< Particles that are asked for at once find no room.
};

/// What is wrong, where, and how to fix it.
struct Diagnostic {
  Severity severity = Severity::error;
  Problem problem = Problem::bad_value;
  std::string path{};  ///< The file, in UTF-8; empty if there is none.
  int line = 0;        ///< From 1; 0 if there is none.
  std::string key{};   ///< A parameter path such as `forces[0].strength`; empty if there is none.
  std::string message{};
};

/// `path:line: severity: key: message`, without the parts that are absent.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// A value, or the error that prevented it.
template <class T>
using Result = tl::expected<T, Diagnostic>;

/// An error to return from a function that gives a Result.
[[nodiscard]] tl::unexpected<Diagnostic> failure(Problem problem, std::string key, std::string message);

}  // namespace mote
