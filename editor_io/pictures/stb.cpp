// A private copy of stb_image and stb_image_write, which cannot clash with a game's own.
#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <memory>

#include "pictures/codecs.hpp"
#include "pictures/packing.hpp"

namespace mote::io {
namespace {

/// libdeflate is several times faster than stb's own compressor, and packs tighter. stb frees the result.
[[maybe_unused]] unsigned char* compress_for_stb(const unsigned char* data, int length, int* packed_length,
                                                 int /*quality*/) {
  const std::string packed =
      wrap({reinterpret_cast<const char*>(data), static_cast<std::size_t>(length)}, Wrapping::zlib);
  auto* copy = static_cast<unsigned char*>(packed.empty() ? nullptr : std::malloc(packed.size()));
  if (copy != nullptr) std::ranges::copy(packed, copy);
  *packed_length = static_cast<int>(packed.size());
  return copy;
}

}  // namespace
}  // namespace mote::io

#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

#ifndef __clang_analyzer__  // stb's code is not ours to lint.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif

#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_MALLOC(size) std::calloc(size, 1)  // A damaged file must not show what the heap held.
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free
#include <stb_image.h>

#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS mote::io::compress_for_stb
#include <stb_image_write.h>

namespace mote::io {
Result<Bitmap> decode_with_stb(std::string_view bytes) {
  const auto length = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
  Bitmap bitmap;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), length, &bitmap.width, &bitmap.height,
                            &bitmap.channels_in_file, 4),
      stbi_image_free);
  if (!pixels) return damaged_picture();
  bitmap.rgba.assign(pixels.get(), pixels.get() + std::ptrdiff_t{4} * bitmap.width * bitmap.height);
  return bitmap;
}

Result<std::string> encode_with_stb(int width, int height, int channels, const std::uint8_t* pixels) {
  if ((std::int64_t{width} * channels + 1) * height > INT_MAX) {
    return failure(Problem::over_limit, "", fmt::format("{}x{} is too large for a PNG", width, height));
  }
  std::string png;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &png, width, height, channels, pixels, width * channels) == 0) {
    return failure(Problem::over_limit, "", "there is not enough memory to make the PNG");
  }
  return png;
}

}  // namespace mote::io
