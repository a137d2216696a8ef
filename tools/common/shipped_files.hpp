#pragma once

#include <span>
#include <string_view>

namespace mote::tools {

struct ShippedFile {
  std::string_view name;
  std::span<const unsigned char> bytes;
};

/// What effects/ held when the program was built, in alphabetical order.
[[nodiscard]] std::span<const ShippedFile> shipped_files();

}  // namespace mote::tools
