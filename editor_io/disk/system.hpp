/// The calls on files that the standard library lacks. A port to another system changes only these.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace mote::io {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

/// As `fopen`: null, with `errno` set, if it fails.
[[nodiscard]] OpenFile open_file(const std::filesystem::path& path, const char* mode);

/// Waits until what was written would outlive a power cut. Sets `errno` if it fails.
[[nodiscard]] bool flush_to_disk(std::FILE* file);

enum class Lock : std::uint8_t { shared, exclusive };

/// False only if someone else holds the lock, so true on a file system without locks. The lock stops no reading or
/// writing, and lasts until the file is closed or the process ends.
[[nodiscard]] bool try_lock(std::FILE* file, Lock lock);

/// False once the file has been removed from `path`, or another has taken its name.
[[nodiscard]] bool is_still_at(std::FILE* file, const std::filesystem::path& path);

/// Gives a new file the owner, group, permissions and extended attributes of an old one, so that it can take the old
/// one's name. False if it cannot stand in for it.
[[nodiscard]] bool copy_ownership(std::FILE* from, std::FILE* to);

}  // namespace mote::io
