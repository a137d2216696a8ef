#include "export/export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mote/files.hpp>
#include <mote/image.hpp>

#include "export/encoders.hpp"
#include "export/label.hpp"
#include "export/shoot.hpp"

namespace mote::tools {
namespace {

namespace fs = std::filesystem;

constexpr Color kClear{0, 0, 0, 0};
constexpr Color kNight{13 / 255.0f, 15 / 255.0f, 22 / 255.0f};
constexpr std::int64_t kLongestSide = 16383;  // WebP's.
constexpr std::int64_t kMostPixels = std::int64_t{8192} * 8192;
constexpr int kMostFrames = 10'000;

/// An effect that only multiplies what is behind it shows nothing on a clear or dark ground.
Color ground_for(const Effect& effect, Color usual) {
  const bool multiplies = std::ranges::all_of(effect.definition().emitters, [](const EmitterDef& emitter) {
    return emitter.sprite.blend.source == BlendFactor::dst_color || emitter.sprite.blend.source == BlendFactor::zero;
  });
  return multiplies ? Color{0.4f, 0.4f, 0.4f} : usual;
}

/// The size of a grid of cells, if that is not too large a picture.
Result<Extent> grid_size(Extent grid, Extent cell) {
  const std::int64_t width = std::int64_t{grid.width} * cell.width;
  const std::int64_t height = std::int64_t{grid.height} * cell.height;
  if (std::min(width, height) >= 1 && std::max(width, height) <= kLongestSide && width * height <= kMostPixels) {
    return Extent{static_cast<int>(width), static_cast<int>(height)};
  }
  return failure(Problem::over_limit, {},
                 fmt::format("the picture would be {}x{}; the most is {} pixels a side and 8192x8192 in all", width,
                             height, kLongestSide));
}

/// Reports progress before each frame.
Film watched(Film film, const Progress& progress) {
  if (!progress) return film;
  film.frame = [&progress, frames = film.frames, frame = std::move(film.frame)](int index) -> Result<Image> {
    if (progress(static_cast<float>(index) / static_cast<float>(frames))) return frame(index);
    return failure(Problem::file_access, {}, "cancelled");
  };
  return film;
}

/// Lays out a film's frames in rows, as the one frame of another.
Result<Film> as_sheet(const Film& cells, Extent grid, Color background) {
  return grid_size(grid, cells.size).map([&](Extent size) {
    const auto lay_out = [=](int /*index*/) -> Result<Image> {
      Image sheet(size, background);
      for (int i = 0; i < cells.frames; ++i) {
        const Result<Image> cell = cells.frame(i);
        if (!cell) return cell;
        paste(sheet, *cell, i % grid.width * cells.size.width, i / grid.width * cells.size.height);
      }
      return sheet;
    };
    return Film{.size = size, .frame = lay_out};
  });
}

Result<std::string> encode(const Film& film, PictureFormat format, const ExportOptions& options) {
  if (format == PictureFormat::gif) return encode_gif(film);
  if (format == PictureFormat::webp) return encode_webp(film, options.quality);
  return film.frame(0).and_then(
      [](const Image& image) { return encode_png(image.size.width, image.size.height, image.rgba); });
}

/// Finds the format, starts a Canvas, and saves the Film that `shoot` gives for the two.
Result<void> produce(const fs::path& file, const ExportOptions& options,
                     const std::function<Result<Film>(PictureFormat, Canvas&)>& shoot) {
  const auto work = [&]() -> Result<void> {
    const std::optional<PictureFormat> format = picture_format(file);
    if (!format) return failure(Problem::unsupported, {}, "name a .png, .gif or .webp file");
    Result<Canvas> canvas = Canvas::create();
    if (!canvas) return tl::unexpected(canvas.error());
    return shoot(*format, *canvas)
        .and_then([&](const Film& film) { return encode(film, *format, options); })
        .and_then([&](const std::string& bytes) { return write_file(file, bytes, options.may_replace); });
  };
  return work().map_error([&](Diagnostic error) {
    error.path = to_utf8(file);
    return error;
  });
}

}  // namespace

std::optional<PictureFormat> picture_format(const fs::path& file) {
  const std::string extension = to_utf8(file.extension());
  if (same_name(extension, ".png")) return PictureFormat::png;
  if (same_name(extension, ".gif")) return PictureFormat::gif;
  if (same_name(extension, ".webp")) return PictureFormat::webp;
  return std::nullopt;
}

Result<void> export_effect(const Effect& effect, const fs::path& file, const ExportOptions& options,
                           const Progress& progress) {
  return produce(file, options, [&](PictureFormat format, Canvas& canvas) -> Result<Film> {
    const Extent grid = options.sheet.value_or(Extent{1, 1});
    const bool still = format == PictureFormat::png && !options.sheet;
    const Extent frame = options.sheet ? Extent{128, 128} : Extent{512, 512};
    if (const auto size = grid_size(grid, options.size.value_or(frame)); !size) return tl::unexpected(size.error());

    // A GIF's pixel is either clear or not, which suits few effects.
    const Color background = ground_for(effect, format == PictureFormat::gif ? kNight : kClear);
    ExportOptions chosen = options;
    if (format == PictureFormat::gif) chosen.fps = std::min(options.fps, kGifMostFps);
    const Plan plan = (still ? plan_still : plan_clip)(frame_effect(effect, options.seed), chosen, frame, background);
    if (plan.frames > kMostFrames) {
      return failure(Problem::over_limit, {},
                     fmt::format("that is {} frames; the most is {}", plan.frames, kMostFrames));
    }

    const auto shoot = std::make_shared<Shoot>(effect, plan);
    const auto take = [shoot, &canvas](int index) { return shoot->frame(index, canvas); };
    const Film film = watched({plan.size, plan.frames, chosen.fps, take}, progress);
    return options.sheet ? as_sheet(film, grid, kClear) : film;
  });
}

Result<void> export_contact_sheet(std::span<const LabelledEffect> effects, const fs::path& file,
                                  const ExportOptions& options, const Progress& progress) {
  return produce(file, options, [&](PictureFormat /*format*/, Canvas& canvas) -> Result<Film> {
    const Extent picture = options.size.value_or(Extent{200, 200});
    if (const auto size = grid_size({1, 1}, picture); !size) return tl::unexpected(size.error());
    const Extent cell{picture.width, picture.height + kLabelHeight};
    const auto take = [&, picture, cell](int index) {
      const auto& [effect, text] = effects[static_cast<std::size_t>(index)];
      const Framing framing = frame_effect(effect, options.seed, std::min(picture.width, picture.height));
      const Plan plan = plan_still(framing, options, picture, ground_for(effect, kNight));
      Image labelled(cell);
      paste(labelled, label(text, cell.width), 0, picture.height);
      return Shoot(effect, plan).frame(0, canvas).map([&](const Image& still) {
        paste(labelled, still, 0, 0);
        return labelled;
      });
    };
    const auto count = static_cast<int>(effects.size());
    const int rows = std::max(static_cast<int>(std::sqrt(count * 0.7)), 1);
    return as_sheet(watched({.size = cell, .frames = count, .frame = take}, progress),
                    {(count + rows - 1) / rows, rows}, options.background.value_or(kNight));
  });
}

}  // namespace mote::tools
