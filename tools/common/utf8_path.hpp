/// The program's strings, its arguments among them, are UTF-8.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace mote::tools {

[[nodiscard]] inline std::filesystem::path to_path(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

[[nodiscard]] inline std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace mote::tools
