#pragma once

#include <string_view>

#include "export/image.hpp"

namespace mote::tools {

inline constexpr int kLabelHeight = 22;

/// One line of light text, centred on a dark strip and cut to its width.
[[nodiscard]] Image label(std::string_view utf8, int width);

}  // namespace mote::tools
