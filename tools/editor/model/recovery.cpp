#include "editor/model/recovery.hpp"

#include <fmt/format.h>

#include <mote/files.hpp>
#include <random>
#include <utility>

namespace mote::editor {
namespace {

/// Beside each copy, a file that holds the path of its original.
std::filesystem::path note_of(std::filesystem::path copy) { return copy.replace_extension(".origin"); }

std::filesystem::path lock_of(std::filesystem::path copy) { return copy.replace_extension(".lock"); }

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
  if (kept_ == work && exists(copy_, ignored)) return {};
  if (!document_ || !document_->apply(work.definition())) {
    Result<Document> created = Document::create(work.definition());
    if (!created) return tl::make_unexpected(created.error());
    document_ = std::move(*created);
  }
  create_directories(copy_.parent_path(), ignored);
  if (!lock_) lock_ = try_to_lock(lock_of(copy_));
  return write_file(note_of(copy_), file.path().empty() ? file.name() : to_utf8(file.path()))
      .and_then([&] { return write_file(copy_, document_->bytes()); })
      .map([&] { kept_ = work; });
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
    if (!try_to_lock(lock_of(entry.path()))) continue;
    if (const auto original = read_file(note_of(entry.path()))) found.push_back({entry.path(), from_utf8(*original)});
  }
  return found;
}

Result<EditedFile> Recovery::recover(const Leftover& leftover, const tools::OpenOptions& options) {
  const Result<LoadedEffect> work = load(leftover.copy);
  if (!work) return tl::make_unexpected(work.error());
  Result<EditedFile> file = EditedFile::untitled(to_utf8(leftover.original.filename()));
  if (leftover.original.is_absolute()) {
    if (auto original = EditedFile::open({.path = leftover.original}, {.assets = options.assets})) {
      file = std::move(original);
    }
  }
  const Result<void> done = file->restore(work->definition()).and_then([&] { return keep(*file); });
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
