/// The one way from a parsed file to an effect, which loading, checking, editing and reloading all take.
#pragma once

#include <filesystem>
#include <mote/load.hpp>
#include <span>
#include <string>
#include <vector>

#include "formats/format.hpp"
#include "pictures/loader.hpp"

namespace mote::io {

struct Reading {
  EffectDef definition;                 ///< With defaults in place of bad values.
  std::vector<Picture> pictures;        ///< Each that the definition uses.
  std::vector<Diagnostic> diagnostics;  ///< In the order of the file's lines.
  Result<LoadedEffect> effect;
};

/// Parses a file, and makes sure that it is an effect.
[[nodiscard]] Result<ParsedFile> parse_effect(std::string_view bytes, const std::filesystem::path& path,
                                              const Limits& limits);
/// The same with `options.overrides` carried out.
[[nodiscard]] Result<ParsedFile> parse_overridden(std::string_view bytes, const std::filesystem::path& path,
                                                  const LoadOptions& options);

[[nodiscard]] Reading read_effect(const ParsedFile& file, const std::filesystem::path& path, const LoadOptions& options,
                                  std::span<const Picture> known = {}, PathObserver observer = {});

/// The reading's diagnostics, with the notes that only a check takes the time for.
[[nodiscard]] std::vector<Diagnostic> diagnose(const ParsedFile& file, const std::filesystem::path& path,
                                               const Reading& reading);

/// Gives diagnostics their file, and a line if they have only a key, and puts them in the order of their lines.
void place_in_file(std::vector<Diagnostic>& diagnostics, const Node& root, const std::filesystem::path& path);
[[nodiscard]] tl::unexpected<Diagnostic> failure_in(const std::filesystem::path& path, Diagnostic error);

/// All that a Document holds.
struct Source {
  std::filesystem::path path;
  LoadOptions options;
  std::string bytes;
  ParsedFile file;
  Reading reading;
};

[[nodiscard]] Result<std::shared_ptr<const Source>> make_source(std::string bytes, const std::filesystem::path& path,
                                                                LoadOptions options,
                                                                std::span<const Picture> known = {});

}  // namespace mote::io
