/// From a FILE on the command line to an effect.
#pragma once

#include <filesystem>
#include <mote/load.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/open_options.hpp"

namespace mote::tools {

/// An effect file on disk, or one that is compiled into the program.
struct EffectSource {
  std::filesystem::path path{};  ///< For a shipped effect, a name such as `fire.plist` that only its reader knows.
  bool shipped = false;
  bool in_folder = false;  ///< A search found it, so it may well be some other kind of plist or JSON.

  /// The file's name without its folder or extension.
  [[nodiscard]] std::string name() const;
};

/// A file's bytes, or nothing if it cannot be read.
[[nodiscard]] std::optional<std::string> read_if_there(const std::filesystem::path& path);

/// By name, but with the sparse `book_*` lessons after the finished effects.
[[nodiscard]] std::vector<EffectSource> shipped_effects();

/// The file at that path or, if there is none, the shipped effect of that name.
[[nodiscard]] Result<EffectSource> find_effect(std::string_view file);

/// Each argument is a FILE, or a folder to search at any depth. No arguments give the shipped effects.
[[nodiscard]] Result<std::vector<EffectSource>> find_effects(std::span<const std::string> arguments);

/// What `load`, a Document or a Reloader needs to read `source.path`.
[[nodiscard]] LoadOptions load_options(const EffectSource& source, const OpenOptions& options = {});

/// Refuses a new picture at `path` if the effect would take it for one of its own, as `fire.plist` often does
/// `fire.png`.
[[nodiscard]] Result<void> check_spares_pictures(const std::filesystem::path& path, const EffectSource& source,
                                                 const OpenOptions& options);

/// Loads an effect, and prints its warnings. An error is left to the caller.
[[nodiscard]] Result<Effect> open_effect(const EffectSource& source, const OpenOptions& options);
[[nodiscard]] Result<Effect> open_effect(std::string_view file, const OpenOptions& options);

}  // namespace mote::tools
