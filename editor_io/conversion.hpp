/// Working out what saving a document under another name, or in another format, must write.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "reading.hpp"

namespace mote::io {

struct Conversion {
  std::shared_ptr<const Source> source;  ///< The new file, which loads.
  std::vector<Diagnostic> warnings;      ///< Of what is left out, placed in the old file.
};

/// Writes nothing.
[[nodiscard]] Result<Conversion> convert(const Source& source, const std::filesystem::path& path, Pictures pictures);

}  // namespace mote::io
