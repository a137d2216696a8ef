/// Reads what was recorded from cocos2d-x; data/README.md describes it.
#pragma once

#include <filesystem>
#include <map>
#include <mote/effect.hpp>
#include <string>
#include <vector>

namespace mote::test {

/// A line of a CSV file, by the names in its header.
struct Row {
  [[nodiscard]] const std::string& text(const std::string& column) const { return cells.at(column); }
  [[nodiscard]] float operator[](const std::string& column) const { return std::stof(text(column)); }

  std::map<std::string, std::string> cells;
};

std::vector<std::string> split(const std::string& text, char separator);
/// Throws if there are no rows.
std::vector<Row> read_csv(const std::filesystem::path& path);
/// The path of a file in data/.
std::filesystem::path recorded(const std::string& name);

/// Loads an effect to emit in clumps, as cocos2d-x does. Throws if it cannot.
Effect load_clumped(const std::filesystem::path& path, std::vector<std::string> overrides = {});

}  // namespace mote::test
