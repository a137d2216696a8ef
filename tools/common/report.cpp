#include "common/report.hpp"

#include <fmt/format.h>

namespace mote::tools {

void report(const Diagnostic& diagnostic) { fmt::print(stderr, "{}\n", to_string(diagnostic)); }

void report(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
}

Exit fail(const Diagnostic& error) {
  report(error);
  return Exit::failed;
}

}  // namespace mote::tools
