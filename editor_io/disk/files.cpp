#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <mote/files.hpp>
#include <utility>

#include "disk/locking.hpp"
#include "tree/text.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

tl::unexpected<Diagnostic> file_failure(const fs::path& path, Problem problem, std::string message) {
  return tl::make_unexpected(Diagnostic{.problem = problem, .path = to_utf8(path), .message = std::move(message)});
}

/// The file at the end of any symbolic links, whether or not it exists.
fs::path link_target(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

/// Writes at the file's present position.
bool put_bytes(std::FILE* file, std::string_view bytes) {
  return (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1) && io::flush_to_disk(file);
}

/// The new bytes, whole and on the disk under a hidden name, before the target is touched.
class StagedFile {
 public:
  StagedFile() = default;
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile() {
    if (std::error_code ignored; !path_.empty()) fs::remove(path_, ignored);
  }

  /// `old` is the file at `target`, or null.
  std::error_code write(const fs::path& target, std::FILE* old, std::string_view bytes) {
    io::OpenFile file;
    for (auto number = std::chrono::steady_clock::now().time_since_epoch().count(); !file; ++number) {
      fs::path name = target.parent_path() / fmt::format(".mote-{:x}.tmp", number);
      file = io::open_file(name, "wbx");
      if (!file && errno != EEXIST) return last_error();
      if (file) path_ = std::move(name);
    }
    if (std::error_code ignored; old != nullptr) {
      fs::permissions(path_, fs::perms::owner_read | fs::perms::owner_write, ignored);  // The old may be private.
      can_stand_in_ = io::copy_ownership(old, file.get());
    }
    return put_bytes(file.get(), bytes) ? std::error_code() : last_error();
  }

  /// Whether it has the old file's owner and group, and so may be renamed over it.
  [[nodiscard]] bool can_stand_in() const { return can_stand_in_; }

  std::error_code rename_to(const fs::path& target) {
    std::error_code error;
    fs::rename(path_, target, error);
    if (!error) path_.clear();
    return error;
  }

  /// Gives `std::errc::file_exists` rather than replace a file.
  std::error_code add_as(const fs::path& target) {
    std::error_code error;
    fs::create_hard_link(path_, target, error);
    if (!error || error == std::errc::file_exists) return error;
    // FAT, for one, has no hard links.
    return fs::exists(target, error) ? std::make_error_code(std::errc::file_exists) : rename_to(target);
  }

  /// Leaves it on the disk, and gives its name.
  fs::path keep() { return std::exchange(path_, {}); }

 private:
  fs::path path_;
  bool can_stand_in_ = false;
};

tl::unexpected<Diagnostic> cannot_write(const fs::path& path, std::error_code error, std::string_view advice = "") {
  const std::string reason = error == std::errc::timed_out ? "another program keeps it locked" : error.message();
  return file_failure(path, Problem::file_access, fmt::format("cannot write it: {}{}", reason, advice));
}

/// What goes past the old end is written first, so that a full disk is met while the old bytes are still whole.
Result<void> overwrite(const fs::path& path, std::FILE* file, std::string_view bytes, StagedFile& spare) {
  std::error_code error;
  const std::uintmax_t old_size = fs::file_size(path, error);
  if (error) return cannot_write(path, error);
  const auto overlap = static_cast<std::size_t>(std::min<std::uintmax_t>(old_size, bytes.size()));
  std::setvbuf(file, nullptr, _IONBF, 0);
  if (std::fseek(file, 0, SEEK_END) != 0 || !put_bytes(file, bytes.substr(overlap))) {
    const std::error_code cause = last_error();
    fs::resize_file(path, old_size, error);
    return cannot_write(path, cause);
  }
  const bool is_written = std::fseek(file, 0, SEEK_SET) == 0 && std::fwrite(bytes.data(), 1, overlap, file) == overlap;
  if (is_written) fs::resize_file(path, bytes.size(), error);
  if (!is_written || (!error && !io::flush_to_disk(file))) error = last_error();
  if (!error) return {};
  return cannot_write(path, error, "; it may be damaged, and the new version is in " + to_utf8(spare.keep()));
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
  const auto cannot_read = [&] {
    return file_failure(path, Problem::file_access, "cannot read it: " + last_error().message());
  };
  const auto too_long = [&] {
    return file_failure(path, Problem::over_limit, fmt::format("a file can be {} bytes long at most", max_bytes));
  };
  const io::OpenFile file = io::open_file(path, "rb");
  if (!file) return cannot_read();
  std::error_code is_unknown;  // As of a pipe.
  const std::uintmax_t size = fs::file_size(path, is_unknown);
  if (!is_unknown && size > max_bytes) return too_long();

  std::string bytes;
  for (std::size_t wanted = is_unknown ? BUFSIZ : static_cast<std::size_t>(size) + 1;; wanted = bytes.size()) {
    const std::size_t had = bytes.size();
    bytes.resize(had + wanted);
    const std::size_t got = std::fread(bytes.data() + had, 1, wanted, file.get());
    bytes.resize(had + got);
    if (std::ferror(file.get()) != 0) return cannot_read();
    if (bytes.size() > max_bytes) return too_long();
    if (got < wanted) return bytes;
  }
}

Result<void> write_file(const fs::path& path, std::string_view bytes, const ReplaceCheck& check) {
  if (path.empty()) return failure(Problem::file_access, "", "there is no file name to save under");
  const fs::path target = link_target(path);
  if (std::error_code unknown; !fs::exists(target, unknown) && !unknown) {
    StagedFile staged;
    std::error_code error = staged.write(target, nullptr, bytes);
    if (!error) error = staged.add_as(target);
    if (!error) return {};
    if (error != std::errc::file_exists) return cannot_write(path, error);  // Or else another program was quicker.
  }
  const auto old = io::open_locked(target, io::Lock::exclusive);
  if (!old) return cannot_write(path, old.error());
  if (Result<void> allowed = check ? check(path) : Result<void>(); !allowed) return allowed;

  StagedFile staged;
  if (const std::error_code error = staged.write(target, old->get(), bytes)) return cannot_write(path, error);
  if (!staged.can_stand_in()) return overwrite(path, old->get(), bytes, staged);
  if (const std::error_code error = staged.rename_to(target)) return cannot_write(path, error);
  return {};
}

Result<void> never_replace(const fs::path& path) {
  return file_failure(path, Problem::file_exists, "a file of this name exists already");
}

ReplaceCheck replace_only(std::string bytes) {
  return [expected = std::move(bytes)](const fs::path& path) -> Result<void> {
    if (read_file(path, expected.size()) == expected) return {};
    return file_failure(path, Problem::file_changed, "another program has changed it");
  };
}

std::optional<FileLock> FileLock::try_to_take(const fs::path& path) {
  io::OpenFile file = io::open_file(path, "ab");
  if (!file || !io::try_lock(file.get(), io::Lock::exclusive)) return std::nullopt;
  return FileLock(std::move(file));
}

bool is_same_file(const fs::path& one, const fs::path& other) {
  // By name first: a save that replaced the file between two looks at it would make it seem to be two.
  std::error_code error;
  const fs::path name = fs::canonical(one, error);
  return !error && (name == fs::canonical(other, error) || fs::equivalent(one, other, error));
}

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path from_utf8(std::string_view text) {
#ifdef _WIN32
  if (!io::is_plain_text(text)) return {};  // The conversion would throw.
#endif
  return std::u8string(text.begin(), text.end());
}

}  // namespace mote
