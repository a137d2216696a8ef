#include "editor/model/recovery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <mote/files.hpp>
#include <random>
#include <utility>

namespace mote::editor {
namespace {

/// Beside each copy, a note on its original.
std::filesystem::path note_of(std::filesystem::path copy) { return copy.replace_extension(".origin"); }

std::filesystem::path lock_of(std::filesystem::path copy) { return copy.replace_extension(".lock"); }

struct Note {
  std::string original;
  BaseVersion base;
};

/// The original's path, the names of the pictures, the places and paths of the chosen ones, and the file's bytes. A
/// zero byte ends each field but the last, and one more ends each list.
std::string spell(const Note& note) {
  std::string text = note.original + '\0';
  for (const std::string& name : note.base.pictures) text += name + '\0';
  text += '\0';
  for (const auto& [place, file] : note.base.chosen) text += std::to_string(place) + '\0' + to_utf8(file) + '\0';
  return text + '\0' + note.base.bytes;
}

/// A note that is only a path matches no version of its file.
Result<Note> read_note(const std::filesystem::path& copy) {
  return read_file(note_of(copy), 2 * Limits{}.file_bytes).map([](std::string_view rest) {
    const auto next = [&] {
      const std::string_view field = rest.substr(0, rest.find('\0'));
      rest.remove_prefix(std::min(field.size() + 1, rest.size()));
      return std::string(field);
    };
    Note note{next(), {}};
    for (std::string name = next(); !name.empty(); name = next()) note.base.pictures.push_back(name);
    for (std::string place = next(); !place.empty(); place = next()) {
      note.base.chosen[std::strtoul(place.c_str(), nullptr, 10)] = from_utf8(next());
    }
    note.base.bytes = rest;
    return note;
  });
}

}  // namespace

Recovery::Recovery(const std::filesystem::path& folder)
    : copy_(folder / fmt::format("{:08x}.plist", std::random_device()())) {}

Result<void> Recovery::keep(const EditedFile& file) {
  if (!file.is_modified()) {
    release();
    return {};
  }
  std::error_code ignored;
  const Effect& work = file.draft().effect();
  std::string note = spell({file.path().empty() ? file.name() : to_utf8(file.path()), file.base_version()});
  if (kept_ == work && kept_note_ == note && exists(copy_, ignored)) return {};
  if (!document_ || !document_->apply(work.definition())) {
    Result<Document> created = Document::create(work.definition());
    if (!created) return tl::make_unexpected(created.error());
    document_ = std::move(*created);
  }
  create_directories(copy_.parent_path(), ignored);
  if (!lock_) lock_ = FileLock::try_to_take(lock_of(copy_));
  // In this order, a kill in between can only make the work seem older than it is, which costs a question.
  return write_file(copy_, document_->bytes()).and_then([&] { return write_file(note_of(copy_), note); }).map([&] {
    kept_ = work;
    kept_note_ = std::move(note);
  });
}

void Recovery::release() {
  lock_.reset();
  if (document_) discard({.copy = copy_, .original = {}});
  kept_.reset();
  document_.reset();
}

std::vector<Leftover> Recovery::leftovers() const {
  std::vector<Leftover> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(copy_.parent_path(), ignored)) {
    if (entry.path().extension() != ".plist" || entry.path() == copy_) continue;
    if (!FileLock::try_to_take(lock_of(entry.path()))) continue;
    if (const Result<Note> note = read_note(entry.path())) found.push_back({entry.path(), from_utf8(note->original)});
  }
  return found;
}

Result<EditedFile> Recovery::recover(const Leftover& leftover, const tools::OpenOptions& options) {
  const Result<LoadedEffect> work = load(leftover.copy);
  if (!work) return tl::make_unexpected(work.error());
  const Result<Note> note = read_note(leftover.copy);
  if (!note) return tl::make_unexpected(note.error());
  Result<EditedFile> file = EditedFile::untitled(to_utf8(leftover.original.filename()), options);
  if (leftover.original.is_absolute()) {
    if (auto original = EditedFile::open({.path = leftover.original}, {.assets = options.assets})) {
      file = std::move(original);
    }
  }
  const Result<void> done = file->restore(work->definition(), note->base).and_then([&] { return keep(*file); });
  if (!done) return tl::make_unexpected(done.error());
  discard(leftover);
  return file;
}

void Recovery::discard(const Leftover& leftover) {
  std::error_code ignored;
  remove(leftover.copy, ignored);
  remove(note_of(leftover.copy), ignored);
  remove(lock_of(leftover.copy), ignored);
}

}  // namespace mote::editor
