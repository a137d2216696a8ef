#include <fmt/format.h>

#include <algorithm>
#include <mote/document.hpp>
#include <mote/files.hpp>
#include <mote/parameters.hpp>

#include "common/effect_source.hpp"
#include "files/commands.hpp"

namespace mote::tools {
namespace {

Result<Document> open_document(std::string_view file, const OpenOptions& open) {
  return find_effect(file).and_then(
      [&](const EffectSource& source) { return Document::open(source.path, load_options(source, open)); });
}

/// Whether a path gave its own value, rather than those inside it.
bool is_single_value(std::string_view path, const std::vector<Setting>& settings) {
  return settings.size() == 1 && !path.empty() && split_path(path)->size() == split_path(settings.front().key)->size();
}

}  // namespace

Exit run_get(const GetOptions& options) {
  const Result<Document> document = open_document(options.file, {});
  if (!document) return fail(document.error());
  std::string lines;
  for (const std::string& key : options.keys.empty() ? std::vector<std::string>{""} : options.keys) {
    const Result<std::vector<Setting>> settings = document->get(key);
    if (!settings) return fail(settings.error());
    for (const Setting& setting : *settings) {
      lines += (is_single_value(key, *settings) ? "" : setting.key + '=') + setting.value + '\n';
    }
  }
  fmt::print("{}", lines);
  return Exit::done;
}

Exit run_set(const SetOptions& options) {
  if (const Result<EffectSource> source = find_effect(options.file); source && source->shipped) {
    return fail({.problem = Problem::file_access,
                 .path = options.file,
                 .message = fmt::format("a shipped effect cannot be changed; copy it with: mote convert {} {}.plist",
                                        options.file, source->name())});
  }
  const Result<Document> before = open_document(options.file, {.assets = options.assets});
  if (!before) return fail(before.error());
  Document after = *before;
  if (const Result<void> done = after.set(options.assignments); !done) return fail(done.error());
  if (after.bytes() == before->bytes()) return Exit::done;
  if (const Result<void> saved = after.save(); !saved) return fail(saved.error());

  // What the change has brought about, and any error that is still to mend.
  const std::vector<Diagnostic> known = before->check();
  for (const Diagnostic& found : after.check()) {
    // A new name for a picture may find no file, and leave the embedded one in use.
    const bool is_source = found.problem == Problem::picture_source;
    const auto is_same = [&](const Diagnostic& old) {
      return old.key == found.key && old.problem == found.problem && (!is_source || old.message == found.message);
    };
    const bool matters = found.severity == Severity::warning || is_source || found.problem == Problem::invisible ||
                         found.problem == Problem::no_effect;
    if (found.severity == Severity::error || (matters && std::ranges::none_of(known, is_same))) report(found);
  }
  return Exit::done;
}

Exit run_convert(const ConvertOptions& options) {
  const std::filesystem::path output = from_utf8(options.output);
  if (!format_for(output)) {
    report({.problem = Problem::unsupported,
            .path = options.output,
            .message = "the name must end in .plist, .pex or .json"});
    return Exit::bad_usage;
  }
  Result<Document> document = open_document(options.input, {.assets = options.assets});
  if (!document) return fail(document.error());
  if (!document->effect()) return fail(document->effect().error());
  report(document->effect()->warnings);
  const Pictures pictures = options.embed ? Pictures::embed : options.extract ? Pictures::extract : Pictures::keep;
  const Result<std::vector<Diagnostic>> losses = document->save_as(output, pictures);
  if (!losses) return fail(losses.error());
  report(*losses);
  return Exit::done;
}

}  // namespace mote::tools
