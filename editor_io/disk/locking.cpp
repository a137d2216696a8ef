#include "disk/locking.hpp"

#include <cerrno>
#include <chrono>
#include <thread>

namespace mote::io {

tl::expected<OpenFile, std::error_code> open_locked(const std::filesystem::path& path, Lock lock) {
  constexpr std::chrono::seconds kLongestWait(10);
  constexpr std::chrono::milliseconds kPause(2);
  // A writer that held the lock may have put a new file under the name. That one's lock is then the one to take.
  for (;;) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error) return tl::make_unexpected(error);
    if (!is_regular_file(status)) {
      return tl::make_unexpected(
          std::make_error_code(is_directory(status) ? std::errc::is_a_directory : std::errc::invalid_argument));
    }
    OpenFile file = open_file(path, lock == Lock::exclusive ? "r+b" : "rb");
    if (!file) return tl::make_unexpected(std::error_code(errno, std::generic_category()));
    const auto deadline = std::chrono::steady_clock::now() + kLongestWait;
    while (!try_lock(file.get(), lock)) {
      if (std::chrono::steady_clock::now() > deadline) {
        return tl::make_unexpected(std::make_error_code(std::errc::timed_out));
      }
      std::this_thread::sleep_for(kPause);
    }
    if (is_still_at(file.get(), path)) return file;
  }
}

}  // namespace mote::io
