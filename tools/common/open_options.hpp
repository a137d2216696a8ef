#pragma once

#include <string>
#include <vector>

namespace mote::tools {

/// The flags of every command that plays an effect.
struct OpenOptions {
  std::vector<std::string> overrides{};  ///< Each `key=value`.
  std::string assets{};                  ///< A further folder that textures may be under; empty for none.
};

}  // namespace mote::tools
