/// How a command tells the user that something is wrong.
#pragma once

#include <cstdint>
#include <mote/diagnostic.hpp>
#include <span>

namespace mote::tools {

/// The program's exit status.
enum class Exit : std::uint8_t {
  done = 0,
  failed = 1,  ///< A bad file, or work that could not be done.
  bad_usage = 2,
};

/// Prints to standard error, one line each.
void report(const Diagnostic& diagnostic);
void report(std::span<const Diagnostic> diagnostics);

/// Reports the error that ends a command.
[[nodiscard]] Exit fail(const Diagnostic& error);

}  // namespace mote::tools
