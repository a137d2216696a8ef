/// Reading and writing whole files.
#pragma once

#include <filesystem>
#include <mote/effect.hpp>
#include <string>
#include <string_view>

namespace mote {

/// Refuses a file longer than `max_bytes` before reading it.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path,
                                            std::size_t max_bytes = Limits{}.file_bytes);

/// Atomic: a failure or a kill leaves the old file whole. Keeps its permissions, and writes through symbolic links.
[[nodiscard]] Result<void> write_file(const std::filesystem::path& path, std::string_view bytes);

/// Between paths and UTF-8, on every platform.
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path from_utf8(std::string_view text);

}  // namespace mote
