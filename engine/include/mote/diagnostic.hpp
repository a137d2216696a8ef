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
};

/// What is wrong, where, and the mend.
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
