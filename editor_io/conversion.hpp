/// Working out what saving a document under another name, or in another format, must write.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pictures/placer.hpp"
#include "reading.hpp"

namespace mote::io {

struct Conversion {
  std::string bytes;
  std::vector<NewFile> pictures;
  std::vector<Diagnostic> warnings;  ///< Of what is left out, placed in the source.
};

/// Writes nothing. `options` are those that the new file will be read with.
[[nodiscard]] Result<Conversion> convert(const Source& source, const std::filesystem::path& path,
                                         const LoadOptions& options, Pictures pictures);

}  // namespace mote::io
