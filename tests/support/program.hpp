/// Runs the real `mote` program. A test target needs `mote_tests_run_program` for this.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/scratch_folder.hpp"

namespace mote::test {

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
