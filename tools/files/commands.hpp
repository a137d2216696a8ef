/// The commands that work on files without playing them: check, get, set and convert.
#pragma once

#include <string>
#include <vector>

#include "common/open_options.hpp"
#include "common/report.hpp"

namespace mote::tools {

struct CheckOptions {
  std::vector<std::string> paths{};
  OpenOptions open{};
  bool strict = false;
  bool json = false;
};
[[nodiscard]] Exit run_check(const CheckOptions& options);

struct GetOptions {
  std::string file{};
  std::vector<std::string> keys{};
};
[[nodiscard]] Exit run_get(const GetOptions& options);

struct SetOptions {
  std::string file{};
  std::vector<std::string> assignments{};
  std::string assets{};
};
[[nodiscard]] Exit run_set(const SetOptions& options);

struct ConvertOptions {
  std::string input{};
  std::string output{};
  std::string assets{};
  bool embed = false;
  bool extract = false;
  bool force = false;  ///< The output may replace a file other than the input.
};
[[nodiscard]] Exit run_convert(const ConvertOptions& options);

}  // namespace mote::tools
