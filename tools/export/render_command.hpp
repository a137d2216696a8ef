#pragma once

#include <string>
#include <vector>

#include "common/open_options.hpp"
#include "common/report.hpp"
#include "export/export.hpp"

namespace mote::tools {

struct RenderOptions {
  std::vector<std::string> files{};  ///< One FILE gives its picture; anything else a contact sheet.
  std::string output{};
  OpenOptions open{};
  ExportOptions picture{};
  bool force = false;  ///< The output may replace a file that is no picture of its format.
};

/// `mote render`.
[[nodiscard]] Exit run_render(const RenderOptions& given);

}  // namespace mote::tools
