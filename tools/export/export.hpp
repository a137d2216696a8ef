/// Writes an effect as a picture, an animation or a sprite sheet.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <mote/effect.hpp>
#include <mote/files.hpp>
#include <optional>
#include <span>
#include <string>

#include "common/arguments.hpp"

namespace mote::tools {

enum class PictureFormat : std::uint8_t { png, gif, webp };

/// By the extension, in any letter case.
[[nodiscard]] std::optional<PictureFormat> picture_format(const std::filesystem::path& file);

/// Whatever is left out is chosen to suit the effect.
struct ExportOptions {
  std::optional<float> time{};        ///< The moment of a still, or the length of an animation or sheet.
  std::optional<float> start{};       ///< Of an animation or sheet.
  std::optional<Extent> size{};       ///< Of one frame.
  std::optional<Extent> sheet{};      ///< Columns and rows.
  std::optional<Rect> view{};         ///< From the emitter, y up. It is widened to the frame's shape.
  std::optional<Color> background{};  ///< By default transparent, but dark for a GIF or a contact sheet.
  std::optional<float> quality{};     ///< From 0 to 100, for a lossy WebP. By default it is lossless.
  float fps = 25;
  bool seamless = false;  ///< Makes the particles of an endless effect repeat with the clip.
  std::uint32_t seed = 0;
  ReplaceCheck may_replace{};  ///< Is asked about a file that is in the way. By default any is replaced.
};

/// Is told the share of the work that is done. Returning false cancels it, and no file is written.
using Progress = std::function<bool(float done)>;

/// The extension picks the format: a .png is a still, and a .gif or .webp is animated unless it is a sheet.
/// It draws in an OpenGL context of its own, and leaves the caller's current. It writes with `write_file`.
[[nodiscard]] Result<void> export_effect(const Effect& effect, const std::filesystem::path& file,
                                         const ExportOptions& options, const Progress& progress = {});

struct LabelledEffect {
  Effect effect;
  std::string label;  ///< UTF-8.
};

/// One picture with a still of each effect, each framed by itself. `options.size` is that of a cell.
[[nodiscard]] Result<void> export_contact_sheet(std::span<const LabelledEffect> effects,
                                                const std::filesystem::path& file, const ExportOptions& options,
                                                const Progress& progress = {});

}  // namespace mote::tools
