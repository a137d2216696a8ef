#pragma once

#include <cstdint>
#include <string>

#include "common/open_options.hpp"
#include "common/report.hpp"

namespace mote::tools {

struct BenchOptions {
  std::string file{};
  OpenOptions open{};
  std::uint32_t emitters = 1;  ///< Copies of the file that play at once.
  std::uint32_t threads = 1;
  bool json = false;
};

/// `mote bench`.
[[nodiscard]] Exit run_bench(const BenchOptions& options);

}  // namespace mote::tools
