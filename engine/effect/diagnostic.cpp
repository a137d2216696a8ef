#include <mote/diagnostic.hpp>

namespace mote {
namespace {

const char* name_of(Severity severity) {
  switch (severity) {
    case Severity::note: return "note";
    case Severity::warning: return "warning";
    case Severity::error: break;
  }
  return "error";
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
  std::string text = diagnostic.path;
  if (!text.empty()) text += (diagnostic.line > 0 ? ":" + std::to_string(diagnostic.line) : "") + ": ";
  text += name_of(diagnostic.severity);
  if (!diagnostic.key.empty()) text += ": " + diagnostic.key;
  return text + ": " + diagnostic.message;
}

tl::unexpected<Diagnostic> failure(Problem problem, std::string key, std::string message) {
  return tl::make_unexpected(Diagnostic{.problem = problem, .key = std::move(key), .message = std::move(message)});
}

}  // namespace mote
