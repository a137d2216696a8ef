/// Reading and writing whole files.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <mote/effect.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace mote {

/// Refuses a file longer than `max_bytes` before reading it.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path,
                                            std::size_t max_bytes = Limits{}.file_bytes);

/// Is asked before an existing file is replaced, while no other `write_file` can change it. An error stops the write.
using ReplaceCheck = std::function<Result<void>(const std::filesystem::path&)>;

/// Keeps the file's owner, group and permissions, and writes through symbolic links. Writers of one file take turns,
/// across threads and processes. Without a `check`, any file is replaced.
///
/// A failure or a kill leaves the old file whole, since a new one takes its name. If a new file cannot be given the old
/// one's owner and group, the old one is overwritten instead, once a whole copy lies beside it as `.mote-*.tmp`.
[[nodiscard]] Result<void> write_file(const std::filesystem::path& path, std::string_view bytes,
                                      const ReplaceCheck& check = {});

/// A ReplaceCheck that always fails, with Problem::file_exists.
[[nodiscard]] Result<void> never_replace(const std::filesystem::path& path);
/// Fails with Problem::file_changed unless the file holds exactly these bytes.
[[nodiscard]] ReplaceCheck replace_only(std::string bytes);

/// A claim on a file that the system drops when the last copy of this goes, or when its process ends in any way.
class FileLock {
 public:
  /// Creates the file if need be. Nothing if it cannot be opened, or is locked already, even by this process.
  [[nodiscard]] static std::optional<FileLock> try_to_take(const std::filesystem::path& path);

 private:
  explicit FileLock(std::shared_ptr<std::FILE> file) : file_(std::move(file)) {}

  std::shared_ptr<std::FILE> file_;
};

/// Whether both paths lead to one existing file, by any spelling or link.
[[nodiscard]] bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);

/// Between paths and UTF-8, on every platform.
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path from_utf8(std::string_view text);

}  // namespace mote
