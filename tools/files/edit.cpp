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

/// Runs a read, a change and a save again whenever another program saved in between, so that both changes are kept.
template <class Attempt>
Exit until_undisturbed(Attempt attempt) {
  constexpr int kMostAttempts = 10'000;
  Result<void> done = attempt();
  for (int count = 1; !done && done.error().problem == Problem::file_changed && count < kMostAttempts; ++count) {
    done = attempt();
  }
  return done ? Exit::done : fail(done.error());
}

/// What a change has brought about, and any error that is still to mend.
void report_news(const Document& before, const Document& after) {
  const std::vector<Diagnostic> known = before.check();
  for (const Diagnostic& found : after.check()) {
    // A new name for a picture may find no file, and leave the embedded one in use.
    const bool is_source = found.problem == Problem::picture_source;
    const auto is_same = [&](const Diagnostic& old) {
      return old.key == found.key && old.problem == found.problem && (!is_source || old.message == found.message);
    };
    const bool matters = found.severity == Severity::warning || is_source || found.problem == Problem::invisible ||
                         found.problem == Problem::no_effect || found.problem == Problem::pool_too_small ||
                         found.problem == Problem::solid_squares;
    if (found.severity == Severity::error || (matters && std::ranges::none_of(known, is_same))) report(found);
  }
}

Result<void> set_once(const SetOptions& options) {
  const Result<Document> before = open_document(options.file, {.assets = options.assets});
  if (!before) return tl::make_unexpected(before.error());
  Document after = *before;
  if (Result<void> done = after.set(options.assignments); !done || after.bytes() == before->bytes()) return done;
  return after.save(replace_only(before->bytes())).map([&] { report_news(*before, after); });
}

Result<void> convert_once(const EffectSource& source, const ConvertOptions& options) {
  const std::filesystem::path output = from_utf8(options.output);
  const Result<Document> input = Document::open(source.path, load_options(source, {.assets = options.assets}));
  if (!input) return tl::make_unexpected(input.error());
  const Pictures pictures = options.embed ? Pictures::embed : options.extract ? Pictures::extract : Pictures::keep;
  const Result<Converted> converted = input->converted(output, pictures);
  if (!converted) return tl::make_unexpected(converted.error());

  ReplaceCheck check = options.force ? ReplaceCheck() : never_replace;
  if (!source.shipped && is_same_file(source.path, output)) check = replace_only(input->bytes());
  if (Result<void> saved = converted->document.save(check); !saved) {
    if (saved.error().problem == Problem::file_exists) saved.error().message += "; --force replaces it";
    return saved;
  }
  report(input->effect()->warnings);
  report(converted->warnings);
  for (const PictureFile& picture : converted->document.picture_files()) {
    if (!picture.is_new || options.extract) continue;
    report({.severity = Severity::note,
            .problem = Problem::picture_source,
            .path = options.output,
            .message = fmt::format("its picture is beside it, as {}", to_utf8(picture.path.filename()))});
  }
  return {};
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
  return until_undisturbed([&] { return set_once(options); });
}

Exit run_convert(const ConvertOptions& options) {
  if (!format_for(from_utf8(options.output))) {
    report({.problem = Problem::unsupported,
            .path = options.output,
            .message = "the name must end in .plist, .pex or .json"});
    return Exit::bad_usage;
  }
  const Result<EffectSource> source = find_effect(options.input);
  if (!source) return fail(source.error());
  return until_undisturbed([&] { return convert_once(*source, options); });
}

}  // namespace mote::tools
