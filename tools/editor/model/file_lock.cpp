#include "editor/model/file_lock.hpp"

#ifdef _WIN32
#include <share.h>
#else
#include <sys/file.h>

#include <cerrno>
#endif

namespace mote::editor {

FileLock try_to_lock(const std::filesystem::path& path) {
#ifdef _WIN32
  return FileLock(_wfsopen(path.c_str(), L"a", _SH_DENYRW));
#else
  FileLock file(std::fopen(path.c_str(), "a"));
  // Where the file system has no locks, nothing counts as taken.
  if (file && flock(fileno(file.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) file.reset();
  return file;
#endif
}

}  // namespace mote::editor
