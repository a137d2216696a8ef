// PNG, and the CgBI variant that Xcode puts in apps: no zlib header or checksum, blue before red, and premultiplied.
#include <algorithm>
#include <array>
#include <mote/image.hpp>
#include <utility>

#include "pictures/codecs.hpp"
#include "pictures/packing.hpp"

namespace mote::io {
namespace {

constexpr std::size_t kPngSignatureBytes = 8;
constexpr std::size_t kChunkFrameBytes = 12;  // Length, type and checksum.

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t number = 0;
  for (const char byte : bytes.substr(0, 4)) number = number << 8U | static_cast<unsigned char>(byte);
  return number;
}

/// With a checksum of 0, which stb does not read.
std::string png_chunk(std::string_view type, std::string_view data) {
  std::string chunk;
  for (const unsigned shift : {24U, 16U, 8U, 0U}) chunk += static_cast<char>(data.size() >> shift);
  return chunk.append(type).append(data).append(4, '\0');
}

/// The chunks that decide the pixels.
struct PngParts {
  std::string_view header{};
  std::string palette_chunks{};
  std::string compressed{};
};

Result<PngParts> split_png(std::string_view bytes) {
  PngParts parts;
  for (bytes.remove_prefix(kPngSignatureBytes); bytes.size() >= kChunkFrameBytes;) {
    const std::size_t length = big_endian(bytes);
    if (length > bytes.size() - kChunkFrameBytes) break;
    const std::string_view type = bytes.substr(4, 4);
    if (type == "IHDR") parts.header = bytes.substr(8, length);
    if (type == "PLTE" || type == "tRNS") parts.palette_chunks += bytes.substr(0, length + kChunkFrameBytes);
    if (type == "IDAT") parts.compressed += bytes.substr(8, length);
    if (type == "IEND" && parts.header.size() == 13 && parts.compressed.size() > 2) return parts;
    bytes.remove_prefix(length + kChunkFrameBytes);
  }
  return damaged_picture();
}

/// stb would inflate a small picture's data without end, so this tries it first.
Result<void> check_swelling(const PngParts& parts, std::string_view deflated) {
  constexpr std::array<std::size_t, 8> kChannelsOfColorType{1, 1, 3, 1, 2, 1, 4, 1};
  const std::size_t bits = std::min<std::size_t>(static_cast<unsigned char>(parts.header[8]), 16) *
                           kChannelsOfColorType[static_cast<unsigned char>(parts.header[9]) % 8];
  constexpr std::size_t kRowSlack = 4;  // For filter bytes and interlacing.
  const std::size_t bytes = (big_endian(parts.header) * bits / 8 + kRowSlack) * big_endian(parts.header.substr(4));
  constexpr std::size_t kSpareBytes = 1U << 16U;  // Some encoders write too much, and libpng lets them.
  return unwrap(deflated, Wrapping::bare_deflate, bytes + kSpareBytes, bytes).map([](const std::string&) {});
}

std::vector<std::uint8_t> channels_of(std::span<const std::uint8_t> rgba, std::initializer_list<std::size_t> wanted) {
  std::vector<std::uint8_t> pixels;
  for (std::size_t at = 0; at < rgba.size(); at += 4) {
    for (const std::size_t channel : wanted) pixels.push_back(rgba[at + channel]);
  }
  return pixels;
}

}  // namespace

Result<TextureRef> decode_png(std::string_view bytes, PictureBudget& budget) {
  Result<PngParts> parts = split_png(bytes);
  if (!parts) return tl::make_unexpected(parts.error());
  const bool is_apples = picture_type(bytes) == PictureType::apple_png;
  if (is_apples) parts->compressed = "\x78\x01" + parts->compressed + std::string(4, '\0');

  Result<Bitmap> bitmap =
      budget.claim_pixels(big_endian(parts->header), big_endian(parts->header.substr(4)))
          .and_then([&] { return check_swelling(*parts, std::string_view(parts->compressed).substr(2)); })
          .and_then([&] {
            return decode_with_stb(std::string(bytes.substr(0, kPngSignatureBytes)) + png_chunk("IHDR", parts->header) +
                                   parts->palette_chunks + png_chunk("IDAT", parts->compressed) +
                                   png_chunk("IEND", ""));
          });
  if (!bitmap) return tl::make_unexpected(bitmap.error());

  std::vector<std::uint8_t>& rgba = bitmap->rgba;
  const bool has_color_and_alpha = bitmap->channels_in_file == 4;
  if (is_apples) {
    for (std::size_t at = 0; at < rgba.size(); at += 4) std::swap(rgba[at], rgba[at + 2]);
  } else if (has_color_and_alpha) {
    premultiply(rgba);
  }
  return Texture::from_pixels(bitmap->width, bitmap->height, std::move(rgba),
                              has_color_and_alpha ? Alpha::premultiplied : Alpha::straight);
}

}  // namespace mote::io

namespace mote {

Result<std::string> encode_png(int width, int height, std::span<const std::uint8_t> rgba) {
  if (width <= 0 || height <= 0 ||
      rgba.size() != 4 * static_cast<std::size_t>(width) * static_cast<std::size_t>(height)) {
    return failure(Problem::bad_value, "", "a picture needs at least one pixel, and four bytes for each");
  }
  return io::encode_with_stb(width, height, 4, rgba.data());
}

Result<std::string> encode_png(const Texture& texture) {
  const std::span<const std::uint8_t> rgba = texture.pixels();
  if (texture.alpha() == Alpha::premultiplied) {
    std::vector<std::uint8_t> straight(rgba.begin(), rgba.end());
    unpremultiply(straight);
    return encode_png(texture.width(), texture.height(), straight);
  }
  // Only a PNG that lacks colour or alpha is read as straight.
  bool is_opaque = !rgba.empty();
  bool is_grey = !rgba.empty();
  for (std::size_t at = 0; at < rgba.size(); at += 4) {
    is_opaque = is_opaque && rgba[at + 3] == 255;
    is_grey = is_grey && rgba[at] == rgba[at + 1] && rgba[at] == rgba[at + 2];
  }
  if (is_grey) return io::encode_with_stb(texture.width(), texture.height(), 2, io::channels_of(rgba, {0, 3}).data());
  if (is_opaque)
    return io::encode_with_stb(texture.width(), texture.height(), 3, io::channels_of(rgba, {0, 1, 2}).data());
  return encode_png(texture.width(), texture.height(), rgba);
}

}  // namespace mote
