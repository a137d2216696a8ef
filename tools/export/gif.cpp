#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "export/encoders.hpp"

namespace mote::tools {
namespace {

constexpr int kColors = 256;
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

std::optional<IndexedImage> quantised(const Image& image) {
  IndexedImage indexed{.indices = std::vector<GifByteType>(image.rgba.size() / 4)};
  const std::uint8_t* const corner = image.at(0, 0);

  // Only what is neither clear nor background has a say in the palette.
  std::vector<GifByteType*> places;
  std::array<std::vector<GifByteType>, 3> channels;
  GifByteType* place = indexed.indices.data();
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x, ++place) {
      const std::uint8_t* const pixel = image.at(x, y);
      if (pixel[3] < 16 * dither_at(x, y) + 8) {
        *place = kClearIndex;
        indexed.has_clear = true;
      } else if (std::equal(pixel, pixel + 3, corner)) {
        *place = kCornerIndex;
      } else {
        places.push_back(place);
        // giflib drops the three low bits, so dithering spans just those.
        for (std::size_t c = 0; c < 3; ++c) {
          channels[c].push_back(static_cast<GifByteType>(std::min(pixel[c] + dither_at(x, y) / 2, 255)));
        }
      }
    }
  }

  std::vector<GifByteType> chosen(places.size());
  int colors = kCornerIndex;
  if (!places.empty() &&
      GifQuantizeBuffer(static_cast<unsigned>(places.size()), 1, &colors, channels[0].data(), channels[1].data(),
                        channels[2].data(), chosen.data(), indexed.palette.data()) != GIF_OK) {
    return std::nullopt;
  }
  for (std::size_t i = 0; i < places.size(); ++i) *places[i] = chosen[i];
  indexed.palette[kCornerIndex] = {corner[0], corner[1], corner[2]};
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
