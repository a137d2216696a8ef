/// Keeping writers of a file apart. The lock is on the file itself, so there is no lock file to leave behind.
#pragma once

#include <filesystem>
#include <system_error>
#include <tl/expected.hpp>

#include "disk/system.hpp"

namespace mote::io {

/// Opens the regular file that has this name once its lock is free, and holds the lock. An exclusive lock opens it for
/// writing. Gives `std::errc::timed_out` if another program keeps the lock for seconds on end.
[[nodiscard]] tl::expected<OpenFile, std::error_code> open_locked(const std::filesystem::path& path, Lock lock);

}  // namespace mote::io
