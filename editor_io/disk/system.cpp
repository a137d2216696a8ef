#include "disk/system.hpp"

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

#include <cerrno>
#include <cstring>
#include <string>
#include <tuple>

namespace mote::io {

#ifdef _WIN32

OpenFile open_file(const std::filesystem::path& path, const char* mode) {
  return OpenFile(_wfopen(path.c_str(), std::filesystem::path(mode).c_str()));
}

bool flush_to_disk(std::FILE* file) { return std::fflush(file) == 0 && _commit(_fileno(file)) == 0; }

bool try_lock(std::FILE* file, Lock lock) {
  OVERLAPPED place{};
  place.OffsetHigh = MAXLONG;  // A locked byte cannot be read, so this one is far past the end.
  const DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (lock == Lock::exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
  return LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))), flags, 0, 1, 0, &place) != 0 ||
         GetLastError() != ERROR_LOCK_VIOLATION;
}

// A file that `_wfopen` holds can be neither removed nor replaced.
bool is_still_at(std::FILE* /*file*/, const std::filesystem::path& /*path*/) { return true; }
bool copy_ownership(std::FILE* /*from*/, std::FILE* /*to*/) { return false; }

#else

namespace {

/// Access control lists are among them. One that this user may not set, such as a security label, is passed over.
void copy_extended_attributes([[maybe_unused]] int from, [[maybe_unused]] int to) {
#ifdef __linux__
  std::string names(XATTR_LIST_MAX, '\0');
  std::string value(XATTR_SIZE_MAX, '\0');
  if (flistxattr(from, names.data(), names.size() - 1) <= 0) return;
  for (const char* name = names.c_str(); *name != '\0'; name += std::strlen(name) + 1) {
    const ssize_t size = fgetxattr(from, name, value.data(), value.size());
    if (size >= 0) fsetxattr(to, name, value.data(), static_cast<std::size_t>(size), 0);
  }
#endif
}

}  // namespace

OpenFile open_file(const std::filesystem::path& path, const char* mode) {
  // With "e", a program that this one starts does not inherit the file, and so its lock.
  return OpenFile(std::fopen(path.c_str(), (std::string(mode) + 'e').c_str()));
}

bool flush_to_disk(std::FILE* file) { return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL); }

bool try_lock(std::FILE* file, Lock lock) {
  return flock(fileno(file), (lock == Lock::exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool is_still_at(std::FILE* file, const std::filesystem::path& path) {
  struct stat opened{};
  struct stat named{};
  return fstat(fileno(file), &opened) == 0 && stat(path.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
         opened.st_ino == named.st_ino;
}

bool copy_ownership(std::FILE* from, std::FILE* to) {
  struct stat old{};
  struct stat fresh{};
  if (fstat(fileno(from), &old) != 0 || fstat(fileno(to), &fresh) != 0) return false;
  const bool is_alike = old.st_uid == fresh.st_uid && old.st_gid == fresh.st_gid;
  if (!is_alike && fchown(fileno(to), old.st_uid, old.st_gid) != 0) return false;
  copy_extended_attributes(fileno(from), fileno(to));
  std::ignore = fchmod(fileno(to), old.st_mode & ~static_cast<mode_t>(S_IFMT));  // Some file systems have no modes.
  return true;
}

#endif

}  // namespace mote::io
