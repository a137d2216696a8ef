/// Pictures: PNG (Apple's CgBI too), TIFF and JPEG in, and PNG out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mote/effect.hpp>
#include <mote/texture.hpp>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

namespace mote {

/// Decodes a picture, which may be wrapped in gzip or zlib. As in cocos2d-x, TIFFs and PNGs with colour and alpha
/// come out premultiplied, and all else straight.
[[nodiscard]] Result<TextureRef> decode_texture(std::string_view bytes, const Limits& limits = {});
[[nodiscard]] Result<TextureRef> load_texture(const std::filesystem::path& path, const Limits& limits = {});

/// The bytes of a PNG file. `rgba` holds four bytes a pixel, top row first, not premultiplied.
[[nodiscard]] Result<std::string> encode_png(int width, int height, std::span<const std::uint8_t> rgba);
/// The PNG file that decodes to `texture`, or as near as a PNG can come.
[[nodiscard]] Result<std::string> encode_png(const Texture& texture);

/// Shares textures by content. It keeps none alive, and is safe to use from several threads.
class TextureCache {
 public:
  /// An equal texture that is still in use, or else `texture` itself.
  [[nodiscard]] TextureRef share(TextureRef texture);

 private:
  std::mutex mutex_;
  std::unordered_multimap<std::size_t, std::weak_ptr<const Texture>> by_hash_;
  std::size_t sweep_at_ = 0;
};

}  // namespace mote
