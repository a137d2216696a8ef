/// The decoders behind `decode_texture`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mote/effect.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace mote::io {

/// What the pictures of one effect may still take, each alone and all together.
class PictureBudget {
 public:
  explicit PictureBudget(const Limits& limits);

  /// To be called before the memory is taken.
  [[nodiscard]] Result<void> claim_pixels(std::uint64_t width, std::uint64_t height);
  /// Takes off any gzip or zlib.
  [[nodiscard]] Result<std::string> unwrapped(std::string bytes);

 private:
  std::uint64_t side_;
  std::uint64_t pixels_left_;
  std::size_t bytes_left_;
};

[[nodiscard]] Result<TextureRef> decode_picture(std::string bytes, PictureBudget& budget);

[[nodiscard]] Result<TextureRef> decode_png(std::string_view bytes, PictureBudget& budget);
[[nodiscard]] Result<TextureRef> decode_jpeg(std::string_view bytes, PictureBudget& budget);
[[nodiscard]] Result<TextureRef> decode_tiff(std::string_view bytes, PictureBudget& budget);

[[nodiscard]] inline tl::unexpected<Diagnostic> damaged_picture() {
  return failure(Problem::bad_picture, "", "it is damaged, cut short or of a rare kind");
}

enum class PictureType : std::uint8_t { unknown, png, apple_png, jpeg, tiff };
[[nodiscard]] PictureType picture_type(std::string_view bytes);

/// Four bytes a pixel, whatever the file has.
struct Bitmap {
  int width = 0;
  int height = 0;
  int channels_in_file = 0;
  std::vector<std::uint8_t> rgba{};
};

/// Of a PNG whose size has been claimed.
[[nodiscard]] Result<Bitmap> decode_with_stb(std::string_view bytes);
[[nodiscard]] Result<std::string> encode_with_stb(int width, int height, int channels, const std::uint8_t* pixels);

}  // namespace mote::io
