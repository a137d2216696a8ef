/// Getting and setting by path, in the file's own values.
#pragma once

#include <string_view>
#include <vector>

#include "formats/format.hpp"

namespace mote::io {

/// As Document::get.
[[nodiscard]] Result<std::vector<Setting>> settings_at(const ParsedFile& file, std::string_view path);

/// Carries out `path=value`. A refusal may leave empty entries in the tree.
[[nodiscard]] Result<void> assign(ParsedFile& file, std::string_view assignment);

}  // namespace mote::io
