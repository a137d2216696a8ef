#include <fmt/format.h>

#include <algorithm>
#include <mote/check.hpp>
#include <nlohmann/json.hpp>

#include "common/effect_source.hpp"
#include "files/commands.hpp"

namespace mote::tools {
namespace {

struct CheckResults {
  std::size_t files = 0;
  std::vector<Diagnostic> diagnostics{};

  [[nodiscard]] std::size_t count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(diagnostics, severity, &Diagnostic::severity));
  }
};

void check_path(const std::string& argument, const OpenOptions& open, CheckResults& results) {
  const Result<std::vector<EffectSource>> sources = find_effects({&argument, 1});
  if (!sources) return results.diagnostics.push_back(sources.error());

  for (const EffectSource& source : *sources) {
    ++results.files;
    for (Diagnostic& diagnostic : check_file(source.path, load_options(source, open))) {
      // A game's folders hold sprite sheets and settings too, and those are no fault.
      if (source.in_folder && diagnostic.problem == Problem::not_an_effect) diagnostic.severity = Severity::note;
      results.diagnostics.push_back(std::move(diagnostic));
    }
  }
}

void print_as_json(const CheckResults& results) {
  using Json = nlohmann::ordered_json;
  Json diagnostics = Json::array();
  for (const Diagnostic& diagnostic : results.diagnostics) {
    const Severity severity = diagnostic.severity;
    diagnostics.push_back({{"path", diagnostic.path},
                           {"line", diagnostic.line},
                           {"severity", severity == Severity::error     ? "error"
                                        : severity == Severity::warning ? "warning"
                                                                        : "note"},
                           {"key", diagnostic.key},
                           {"message", diagnostic.message}});
  }
  const Json all{{"files", results.files},
                 {"errors", results.count(Severity::error)},
                 {"warnings", results.count(Severity::warning)},
                 {"notes", results.count(Severity::note)},
                 {"diagnostics", std::move(diagnostics)}};
  fmt::print("{}\n", all.dump(2, ' ', false, Json::error_handler_t::replace));
}

void print_as_text(const CheckResults& results) {
  report(results.diagnostics);
  const auto counted = [](std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
  };
  fmt::print("{}: {}, {}, {}\n", counted(results.files, "file"), counted(results.count(Severity::error), "error"),
             counted(results.count(Severity::warning), "warning"), counted(results.count(Severity::note), "note"));
}

}  // namespace

Exit run_check(const CheckOptions& options) {
  CheckResults results;
  for (const std::string& path : options.paths) check_path(path, options.open, results);
  (options.json ? print_as_json : print_as_text)(results);
  const bool fails = results.count(Severity::error) > 0 || (options.strict && results.count(Severity::warning) > 0);
  return fails ? Exit::failed : Exit::done;
}

}  // namespace mote::tools
