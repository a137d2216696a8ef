// TIFF, which is what Particle Designer embeds, whatever the texture's name.
#include <tiffio.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <memory>

#include "pictures/codecs.hpp"

namespace mote::io {
namespace {

/// Bytes in memory, as libtiff wants a file.
struct TiffStream {
  std::string_view bytes;
  toff_t at = 0;

  static TiffStream& of(thandle_t handle) { return *static_cast<TiffStream*>(handle); }

  static tmsize_t read(thandle_t handle, void* to, tmsize_t count) {
    TiffStream& stream = of(handle);
    if (stream.at >= stream.bytes.size()) return 0;
    const std::size_t copied =
        stream.bytes.copy(static_cast<char*>(to), static_cast<std::size_t>(count), static_cast<std::size_t>(stream.at));
    stream.at += copied;
    return static_cast<tmsize_t>(copied);
  }
  static toff_t seek(thandle_t handle, toff_t offset, int from) {
    TiffStream& stream = of(handle);
    return stream.at = offset + (from == SEEK_CUR ? stream.at : from == SEEK_END ? stream.bytes.size() : 0);
  }
  static toff_t size(thandle_t handle) { return of(handle).bytes.size(); }
  static tmsize_t write(thandle_t /*handle*/, void* /*from*/, tmsize_t /*count*/) { return -1; }
  static int close(thandle_t /*handle*/) { return 0; }
};

int keep_tiff_quiet(TIFF* /*tiff*/, void* /*data*/, const char* /*module*/, const char* /*format*/, va_list /*list*/) {
  return 1;
}

using OpenTiff = std::unique_ptr<TIFF, decltype(&TIFFClose)>;

OpenTiff open_tiff(TiffStream& stream, std::uint64_t largest_allocation) {
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  if (!options) return {nullptr, TIFFClose};
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_tiff_quiet, nullptr);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_tiff_quiet, nullptr);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), static_cast<tmsize_t>(largest_allocation));
  stream.at = 0;
  return {TIFFClientOpenExt("texture", "rm", &stream, TiffStream::read, TiffStream::write, TiffStream::seek,
                            TiffStream::close, TiffStream::size, nullptr, nullptr, options.get()),
          TIFFClose};
}

}  // namespace

Result<TextureRef> decode_tiff(std::string_view bytes, PictureBudget& budget) {
  TiffStream stream{bytes};
  const std::uint64_t overhead = 2 * bytes.size() + (std::uint64_t{16} << 20U);  // Tables, and tiles beyond the edge.
  OpenTiff tiff = open_tiff(stream, overhead);
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  if (!tiff || TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width) != 1 ||
      TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height) != 1) {
    return damaged_picture();
  }
  if (auto claimed = budget.claim_pixels(width, height); !claimed) return tl::make_unexpected(claimed.error());
  const std::size_t pixels = std::size_t{width} * height;
  // One strip may hold the whole picture, at 16 bits a channel.
  if (8 * pixels > overhead) tiff = open_tiff(stream, overhead + 8 * pixels);

  std::vector<std::uint8_t> rgba(4 * pixels);
  if (!tiff || TIFFReadRGBAImageOriented(tiff.get(), width, height, reinterpret_cast<std::uint32_t*>(rgba.data()),
                                         ORIENTATION_TOPLEFT, 1) != 1) {
    return damaged_picture();
  }
  if constexpr (std::endian::native == std::endian::big) {
    TIFFSwabArrayOfLong(reinterpret_cast<std::uint32_t*>(rgba.data()), static_cast<tmsize_t>(pixels));
  }
  return Texture::from_pixels(static_cast<int>(width), static_cast<int>(height), std::move(rgba), Alpha::premultiplied);
}

}  // namespace mote::io
