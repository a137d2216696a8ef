#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include "export/encoders.hpp"

namespace mote::tools {
namespace {

constexpr int kColors = 256;
constexpr std::size_t kCells = 1U << 15U;
constexpr GifByteType kClearIndex = 255;
constexpr GifByteType kCornerIndex = 254;  // Is kept exact, because it is nearly always the background.

struct IndexedImage {
  std::array<GifColorType, kColors> palette{};
  std::vector<GifByteType> indices;
  bool has_clear = false;
};

/// From 0 to 15. An ordered dither, unlike a diffused one, stands still from frame to frame.
int dither_at(int x, int y) {
  constexpr std::array kBayer{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  return kBayer[static_cast<std::size_t>(y % 4 * 4 + x % 4)];
}

/// giflib tells colours apart by five bits a channel. Dithering spans two such cells, as a palette seldom has each.
std::uint16_t cell_of(const std::uint8_t* pixel, int dither) {
  const auto level = [&](int channel) { return std::clamp(pixel[channel] + dither - 4, 0, 255) >> 3; };
  return static_cast<std::uint16_t>(level(0) << 10 | level(1) << 5 | level(2));
}

/// The palette index for each cell, given how many pixels are in each.
std::optional<std::vector<GifByteType>> group_cells(const std::vector<int>& counts) {
  // With a vote for every pixel, a wide, dim glow would take the whole palette from a small, bright core.
  std::vector<std::size_t> votes;
  for (std::size_t cell = 0; cell < kCells; ++cell) {
    votes.insert(votes.end(), static_cast<std::size_t>(std::cbrt(counts[cell])), cell);
  }
  std::array<std::vector<GifByteType>, 3> channels;
  for (const std::size_t cell : votes) {
    for (std::size_t c = 0; c < 3; ++c) channels[c].push_back(static_cast<GifByteType>(cell >> (10 - 5 * c) << 3U));
  }
  std::vector<GifByteType> chosen(votes.size());
  std::array<GifColorType, kColors> palette{};
  int colors = kCornerIndex;
  if (!votes.empty() &&
      GifQuantizeBuffer(static_cast<unsigned>(votes.size()), 1, &colors, channels[0].data(), channels[1].data(),
                        channels[2].data(), chosen.data(), palette.data()) != GIF_OK) {
    return std::nullopt;
  }
  std::vector<GifByteType> indices(kCells);
  for (std::size_t i = 0; i < votes.size(); ++i) indices[votes[i]] = chosen[i];
  return indices;
}

/// The mean colour of the pixels that have each index.
std::array<GifColorType, kColors> palette_for(const Image& image, const std::vector<GifByteType>& indices) {
  std::array<std::array<std::int64_t, 4>, kColors> sums{};
  for (std::size_t i = 0; i < indices.size(); ++i) {
    for (std::size_t c = 0; c < 3; ++c) sums[indices[i]][c] += image.rgba[4 * i + c];
    ++sums[indices[i]][3];
  }
  std::array<GifColorType, kColors> palette{};
  std::ranges::transform(sums, palette.begin(), [](const auto& sum) {
    const auto mean = [&](std::size_t c) {
      return static_cast<GifByteType>(sum[c] / std::max<std::int64_t>(sum[3], 1));
    };
    return GifColorType{mean(0), mean(1), mean(2)};
  });
  return palette;
}

std::optional<IndexedImage> quantised(const Image& image) {
  IndexedImage indexed{.indices = std::vector<GifByteType>(image.rgba.size() / 4, kCornerIndex)};
  std::vector<std::pair<GifByteType*, std::uint16_t>> undecided;
  std::vector<int> counts(kCells);
  GifByteType* place = indexed.indices.data();
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x, ++place) {
      const std::uint8_t* const pixel = image.at(x, y);
      if (pixel[3] < 16 * dither_at(x, y) + 8) {
        *place = kClearIndex;
        indexed.has_clear = true;
      } else if (!std::equal(pixel, pixel + 3, image.at(0, 0))) {
        ++counts[undecided.emplace_back(place, cell_of(pixel, dither_at(x, y))).second];
      }
    }
  }
  const auto groups = group_cells(counts);
  if (!groups) return std::nullopt;
  for (const auto& [index, cell] : undecided) *index = (*groups)[cell];
  indexed.palette = palette_for(image, indexed.indices);
  return indexed;
}

bool put_endless_loop(GifFileType* gif) {
  constexpr std::string_view kApplication = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> kLoopForEver{1, 0, 0};
  return EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
         EGifPutExtensionBlock(gif, kApplication.size(), kApplication.data()) == GIF_OK &&
         EGifPutExtensionBlock(gif, kLoopForEver.size(), kLoopForEver.data()) == GIF_OK &&
         EGifPutExtensionTrailer(gif) == GIF_OK;
}

bool put_frame(GifFileType* gif, const Image& image, int hundredths) {
  std::optional<IndexedImage> indexed = quantised(image);
  if (!indexed) return false;
  const GraphicsControlBlock control{DISPOSE_BACKGROUND, false, hundredths,
                                     indexed->has_clear ? kClearIndex : NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  const ColorMapObject palette{kColors, 8, false, indexed->palette.data()};
  return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) == GIF_OK &&
         EGifPutImageDesc(gif, 0, 0, image.size.width, image.size.height, false, &palette) == GIF_OK &&
         EGifPutLine(gif, indexed->indices.data(), static_cast<int>(indexed->indices.size())) == GIF_OK;
}

int append_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
  static_cast<std::string*>(gif->UserData)->append(bytes, bytes + count);
  return count;
}

}  // namespace

Result<std::string> encode_gif(const Film& film) {
  const auto refused = [] { return failure(Problem::bad_picture, {}, "cannot encode GIF"); };
  const auto close = [](GifFileType* gif) { EGifCloseFile(gif, nullptr); };
  std::string bytes;
  std::unique_ptr<GifFileType, decltype(close)> gif(EGifOpen(&bytes, append_bytes, nullptr));
  if (!gif) return refused();
  EGifSetGifVersion(gif.get(), true);
  if (EGifPutScreenDesc(gif.get(), film.size.width, film.size.height, 8, 0, nullptr) != GIF_OK ||
      !put_endless_loop(gif.get())) {
    return refused();
  }
  for (int index = 0; index < film.frames; ++index) {
    const Result<Image> image = film.frame(index);
    if (!image) return tl::unexpected(image.error());
    if (!put_frame(gif.get(), *image, film.timestamp(index + 1, 100) - film.timestamp(index, 100))) return refused();
  }
  gif.reset();  // Writes the trailer.
  return bytes;
}

}  // namespace mote::tools
