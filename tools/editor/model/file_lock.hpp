#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

namespace mote::editor {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
/// The system lets go of it when its process ends, however that happens.
using FileLock = std::unique_ptr<std::FILE, CloseFile>;

/// Creates the file if need be. Null if it is locked already, even by this process, or cannot be opened.
[[nodiscard]] FileLock try_to_lock(const std::filesystem::path& path);

}  // namespace mote::editor
