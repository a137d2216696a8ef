/// The keys that a file may hold: the parameters, and a few that are about the file itself.
#pragma once

#include <array>
#include <mote/parameters.hpp>
#include <span>
#include <string>
#include <string_view>

#include "tree/node.hpp"

namespace mote::io {

/// The newest `moteVersion` that this build reads.
inline constexpr int kFormatVersion = 2;

inline constexpr std::string_view kVersionKey = "moteVersion";
inline constexpr std::string_view kFlipKey = "yCoordFlipped";
inline constexpr std::string_view kConfigNameKey = "configName";
inline constexpr std::string_view kFollowKey = "absolutePosition";
inline constexpr std::string_view kTextureNameKey = "textureFileName";
inline constexpr std::string_view kTextureDataKey = "textureImageData";
inline constexpr std::string_view kMaskNameKey = "shapeMaskFileName";
inline constexpr std::string_view kMaskDataKey = "shapeMaskImageData";

/// The keys of one kind of dict.
class KeyTable {
 public:
  /// Of a file's top level.
  KeyTable();
  /// Of a list's entries.
  explicit KeyTable(const Parameter& list);

  /// In any letter case; null if there is none. A key about the file has no binding, and so no default.
  [[nodiscard]] const Parameter* find(std::string_view key) const;
  /// The key that was probably meant, or null. Those that `beside` has already are not considered.
  [[nodiscard]] const Parameter* nearest(std::string_view key, const Node& beside = {}) const;

 private:
  std::array<std::span<const Parameter>, 3> parts_;
};

[[nodiscard]] inline bool is_about_the_file(const Parameter& parameter) { return parameter.binding.storage == nullptr; }

/// The newest version among the keys that a file holds, at any depth; at least 1.
[[nodiscard]] int version_needed(const Node& root);

/// Whether editors are known to write this key, and players to pass over it.
[[nodiscard]] bool is_bookkeeping(std::string_view key);

/// The path of an emitter's dict: empty for the first.
[[nodiscard]] std::string emitter_path(std::size_t emitter);

}  // namespace mote::io
