/// Runs the real `mote` program. A test target needs `mote_tests_run_program` for this.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace mote::test {

/// An empty folder, removed with all it holds when this goes.
class ScratchFolder {
 public:
  ScratchFolder() {
    do {
      path_ = std::filesystem::temp_directory_path() / ("mote-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(path_));
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string operator/(std::string_view name) const { return (path_ / name).string(); }

  /// Makes the folders on the way too, and returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return *this / name;
  }

  [[nodiscard]] std::string read(std::string_view name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return bytes.str();
  }

 private:
  std::filesystem::path path_;
};

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

inline std::string shell_quoted(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

/// Runs with no display, in `folder` or else in an empty one.
inline Outcome run_mote(const std::vector<std::string>& arguments, const std::filesystem::path& folder = {}) {
  const ScratchFolder streams;
  std::string command = "cd " + shell_quoted((folder.empty() ? streams.path() : folder).string()) +
                        " && env -u DISPLAY -u WAYLAND_DISPLAY " + shell_quoted(MOTE_PROGRAM);
  for (const std::string& argument : arguments) command += " " + shell_quoted(argument);
  command += " >" + shell_quoted(streams / "out") + " 2>" + shell_quoted(streams / "err");
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("out"), streams.read("err")};
}

}  // namespace mote::test
