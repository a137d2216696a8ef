#include "reference/recordings.hpp"

#include <fstream>
#include <mote/load.hpp>
#include <sstream>
#include <stdexcept>

namespace mote::test {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::vector<Row> read_csv(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  const std::vector<std::string> header = split(line, ',');
  std::vector<Row> rows;
  while (std::getline(file, line)) {
    std::vector<std::string> cells = split(line, ',');
    cells.resize(header.size());
    Row& row = rows.emplace_back();
    for (std::size_t column = 0; column < header.size(); ++column) row.cells[header[column]] = cells[column];
  }
  if (rows.empty()) throw std::runtime_error("no rows in " + path.string());
  return rows;
}

std::filesystem::path recorded(const std::string& name) {
  return std::filesystem::path(MOTE_SOURCE_DIR) / "tests/reference/data" / name;
}

Effect load_clumped(const std::filesystem::path& path, std::vector<std::string> overrides) {
  overrides.emplace_back("smoothEmission=false");
  const Result<LoadedEffect> loaded = load(path, {.overrides = std::move(overrides)});
  if (!loaded) throw std::runtime_error(to_string(loaded.error()));
  return *loaded;
}

}  // namespace mote::test
