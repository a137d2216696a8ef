#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <memory>
#include <mote/files.hpp>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "tree/text.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

using OpenFile = std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })>;

OpenFile open_file(const fs::path& path, const char* mode) {
#ifdef _WIN32
  return OpenFile(_wfopen(path.c_str(), fs::path(mode).c_str()));
#else
  return OpenFile(std::fopen(path.c_str(), mode));
#endif
}

/// Without this, a power cut soon after the rename could leave an empty file.
bool reach_the_disk(std::FILE* file) {
#ifdef _WIN32
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
  return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
#endif
}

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

std::error_code replace_file(const fs::path& target, std::string_view bytes) {
  std::error_code error;
  const fs::file_status old = fs::status(target, error);
  if (fs::exists(old)) {
    if (!fs::is_regular_file(old)) {
      return std::make_error_code(fs::is_directory(old) ? std::errc::is_a_directory : std::errc::invalid_argument);
    }
    if (!open_file(target, "r+b")) return last_error();  // A rename would replace even a read-only file.
  } else if (old.type() != fs::file_type::not_found) {
    return error;
  }

  fs::path temporary;
  OpenFile file;
  for (auto number = std::chrono::steady_clock::now().time_since_epoch().count(); !file; ++number) {
    temporary = target.parent_path() / fmt::format(".mote-{:x}.tmp", number);
    file = open_file(temporary, "wbx");
    if (!file && errno != EEXIST) return last_error();
  }
  if (fs::exists(old)) fs::permissions(temporary, old.permissions(), error);  // Some file systems have none.
  const bool is_written =
      (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) && reach_the_disk(file.get());
  error = is_written ? std::error_code() : last_error();
  file.reset();
  if (!error) fs::rename(temporary, target, error);
  if (std::error_code ignored; error) fs::remove(temporary, ignored);
  return error;
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
  const auto cannot_read = [&] {
    return file_failure(path, Problem::file_access, "cannot read it: " + last_error().message());
  };
  const auto too_long = [&] {
    return file_failure(path, Problem::over_limit, fmt::format("a file can be {} bytes long at most", max_bytes));
  };
  const OpenFile file = open_file(path, "rb");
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

Result<void> write_file(const fs::path& path, std::string_view bytes) {
  if (path.empty()) return failure(Problem::file_access, "", "there is no file name to save under");
  const std::error_code error = replace_file(link_target(path), bytes);
  if (error) return file_failure(path, Problem::file_access, "cannot write it: " + error.message());
  return {};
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
