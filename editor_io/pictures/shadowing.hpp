/// A picture file wins over an embedded picture of the same name, so a new file can change how other effects look.
#pragma once

#include <filesystem>
#include <mote/load.hpp>

#include "pictures/loader.hpp"
#include "tree/node.hpp"

namespace mote::io {

/// Whether writing `picture` beside the effect at `path` would hide a different embedded picture: one in `root`, which
/// is that effect's tree, or in another effect of the folder.
[[nodiscard]] bool would_shadow(const Picture& picture, const Node& root, const std::filesystem::path& path,
                                const LoadOptions& options);

}  // namespace mote::io
