// JPEG, through libjpeg: a damaged Huffman table makes stb_image 2.27 write outside its arrays.
#include <algorithm>
#include <csetjmp>
#include <cstdio>

// clang-format off: libjpeg's headers must come in this order, and after <cstdio>.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "pictures/codecs.hpp"

namespace mote::io {
namespace {

/// libjpeg leaves an error by longjmp, so the methods that call it hold nothing that has a destructor.
class JpegDecoder {
 public:
  JpegDecoder() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = give_up;
    errors_.emit_message = [](j_common_ptr jpeg, int /*level*/) {
      if (jpeg->err->msg_code == JWRN_JPEG_EOF) give_up(jpeg);
    };
    progress_.progress_monitor = [](j_common_ptr jpeg) {
      constexpr int kMostScans = 100;  // Each one can pass over the whole picture.
      if (static_cast<JpegDecoder*>(jpeg->client_data)->jpeg_.input_scan_number > kMostScans) give_up(jpeg);
    };
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

  bool read_header(std::string_view bytes) {
    if (setjmp(way_out_) != 0) return false;
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()),
                 static_cast<unsigned long>(bytes.size()));
    return jpeg_read_header(&jpeg_, TRUE) == JPEG_HEADER_OK;
  }

  [[nodiscard]] std::size_t width() const { return jpeg_.image_width; }
  [[nodiscard]] std::size_t height() const { return jpeg_.image_height; }

  /// Fills in all but the alpha.
  bool read_pixels(std::uint8_t* rgba, std::uint8_t* rgb_row) {
    if (setjmp(way_out_) != 0) return false;
    jpeg_.out_color_space = JCS_RGB;
    jpeg_start_decompress(&jpeg_);
    while (jpeg_.output_scanline < jpeg_.output_height) {
      std::uint8_t* const row = rgba + 4 * width() * jpeg_.output_scanline;
      JSAMPROW from = rgb_row;
      if (jpeg_read_scanlines(&jpeg_, &from, 1) != 1) return false;
      for (std::size_t x = 0; x < width(); ++x) std::copy_n(from + 3 * x, 3, row + 4 * x);
    }
    return true;
  }

 private:
  static void give_up(j_common_ptr jpeg) { std::longjmp(static_cast<JpegDecoder*>(jpeg->client_data)->way_out_, 1); }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf way_out_{};
};

}  // namespace

Result<TextureRef> decode_jpeg(std::string_view bytes, PictureBudget& budget) {
  JpegDecoder decoder;
  if (!decoder.read_header(bytes)) return damaged_picture();
  if (auto claimed = budget.claim_pixels(decoder.width(), decoder.height()); !claimed)
    return tl::make_unexpected(claimed.error());
  std::vector<std::uint8_t> rgba(4 * decoder.width() * decoder.height(), 255);
  std::vector<std::uint8_t> row(3 * decoder.width());
  if (!decoder.read_pixels(rgba.data(), row.data())) return damaged_picture();
  return Texture::from_pixels(static_cast<int>(decoder.width()), static_cast<int>(decoder.height()), std::move(rgba),
                              Alpha::straight);
}

}  // namespace mote::io
