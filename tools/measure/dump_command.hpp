#pragma once

#include <string>
#include <vector>

#include "common/arguments.hpp"
#include "common/open_options.hpp"
#include "common/report.hpp"

namespace mote::tools {

struct DumpOptions {
  std::string file{};
  OpenOptions open{};
  std::vector<Interval> frames{};  ///< In rising order.
  std::vector<Interval> seeds{{0, 0}};
  float fps = 60;
};

/// `mote dump`.
[[nodiscard]] Exit run_dump(const DumpOptions& options);

}  // namespace mote::tools
