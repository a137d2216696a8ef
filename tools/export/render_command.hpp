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
};

/// `mote render`.
[[nodiscard]] Exit run_render(const RenderOptions& options);

}  // namespace mote::tools
