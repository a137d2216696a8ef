/// Finding the picture that a file names, and never one outside the effect's folder and the asset root.
#pragma once

#include <filesystem>
#include <mote/load.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote::io {

struct FoundFile {
  std::filesystem::path path;
  Result<std::string> bytes;
};

/// Told each path just before it is looked at, whether or not there is a file.
using PathObserver = std::function<void(const std::filesystem::path&)>;

class Finder {
 public:
  /// `options` must outlive it.
  Finder(const std::filesystem::path& effect_path, const LoadOptions& options, PathObserver observer = {});

  /// As written, then by base name: beside the effect, and then under the asset root.
  [[nodiscard]] std::optional<FoundFile> find(std::string_view name) const;

 private:
  [[nodiscard]] std::optional<FoundFile> read(const std::filesystem::path& candidate) const;

  const LoadOptions& options_;
  std::vector<std::filesystem::path> folders_;
  PathObserver observer_;
};

/// A name without its folders, whichever slash parts them.
[[nodiscard]] std::string_view base_name(std::string_view name);

/// Through the caller's file reader if there is one, and within the limit either way.
[[nodiscard]] Result<std::string> read_with(const LoadOptions& options, const std::filesystem::path& path);
[[nodiscard]] Result<void> check_length(std::string_view bytes, const Limits& limits);

}  // namespace mote::io
