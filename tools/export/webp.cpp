#include <webp/encode.h>
#include <webp/mux.h>

#include <memory>

#include "export/encoders.hpp"

namespace mote::tools {

Result<std::string> encode_webp(const Film& film, std::optional<float> quality) {
  WebPConfig config{};
  WebPAnimEncoderOptions options{};
  WebPPicture picture{};
  if (WebPConfigInit(&config) == 0 || WebPAnimEncoderOptionsInit(&options) == 0 || WebPPictureInit(&picture) == 0) {
    return failure(Problem::unsupported, {}, "this libwebp is not the one that mote was built for");
  }
  if (quality) {
    config.quality = *quality;
    config.use_sharp_yuv = 1;  // Keeps the colour of sparks that are a pixel wide.
  } else {
    WebPConfigLosslessPreset(&config, film.frames > 1 ? 0 : 4);  // Effort costs far more time than it saves bytes.
  }
  options.anim_params.bgcolor = 0;
  // Every pixel of an effect changes, so differences save little, and lossy ones leave ghosts of what has faded.
  options.kmax = 1;
  picture.use_argb = 1;
  picture.width = film.size.width;
  picture.height = film.size.height;

  const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> pixels(&picture, WebPPictureFree);
  const std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder(
      WebPAnimEncoderNew(picture.width, picture.height, &options), WebPAnimEncoderDelete);
  if (!encoder) return failure(Problem::over_limit, {}, "the picture is too large for WebP");
  const auto refused = [&] {
    return failure(Problem::bad_picture, {},
                   std::string("cannot encode WebP: ") + WebPAnimEncoderGetError(encoder.get()));
  };

  for (int index = 0; index < film.frames; ++index) {
    const Result<Image> image = film.frame(index);
    if (!image) return tl::unexpected(image.error());
    if (WebPPictureImportRGBA(&picture, image->rgba.data(), 4 * picture.width) == 0 ||
        WebPAnimEncoderAdd(encoder.get(), &picture, film.timestamp(index, 1000), &config) == 0) {
      return refused();
    }
  }
  WebPData data{};
  const std::unique_ptr<WebPData, decltype(&WebPDataClear)> bytes(&data, WebPDataClear);
  if (WebPAnimEncoderAdd(encoder.get(), nullptr, film.timestamp(film.frames, 1000), nullptr) == 0 ||
      WebPAnimEncoderAssemble(encoder.get(), &data) == 0) {
    return refused();
  }
  return std::string(data.bytes, data.bytes + data.size);
}

}  // namespace mote::tools
