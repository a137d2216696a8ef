#pragma once

#include <cstdint>
#include <memory>
#include <mote/diagnostic.hpp>
#include <mote/geometry.hpp>
#include <mutex>
#include <span>
#include <variant>
#include <vector>

struct SDL_Texture;

namespace mote {

class Texture;
using TextureRef = std::shared_ptr<const Texture>;

/// Whether a texture's colours have been multiplied by its alpha.
enum class Alpha : std::uint8_t { straight, premultiplied };

/// Multiplies each pixel's colour by its alpha, with cocos2d-x's rounding. `rgba` holds four bytes a pixel.
void premultiply(std::span<std::uint8_t> rgba);
/// Gives what `premultiply` turns back into the same bytes, wherever no colour is above its alpha.
void unpremultiply(std::span<std::uint8_t> rgba);

/// The name of an OpenGL 2D texture whose first row is the picture's top.
struct GlTextureName {
  unsigned int name = 0;
  friend bool operator==(GlTextureName, GlTextureName) = default;
};

/// A texture that the game made, and keeps alive for as long as it is drawn.
using HostTexture = std::variant<GlTextureName, SDL_Texture*>;

/// An immutable picture: either pixels, which renderers upload, or a texture of the game's own.
class Texture {
 public:
  /// `rgba` holds four bytes a pixel, top row first.
  [[nodiscard]] static Result<TextureRef> from_pixels(int width, int height, std::vector<std::uint8_t> rgba,
                                                      Alpha alpha);
  [[nodiscard]] static Result<TextureRef> from_host(int width, int height, HostTexture host, Alpha alpha);
  /// What an emitter without a texture draws.
  [[nodiscard]] static TextureRef soft_dot();
  /// The same picture with its alpha in the given form. The converted copy is made once, and kept by `texture`.
  /// A host texture cannot be converted, and comes back as it is.
  [[nodiscard]] static TextureRef with_alpha(const TextureRef& texture, Alpha alpha);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Alpha alpha() const { return alpha_; }
  /// Empty for a host texture.
  [[nodiscard]] std::span<const std::uint8_t> pixels() const { return pixels_; }
  /// From 0 to 1, at `x` and `y` from the top left. They must be within the picture, which must have pixels.
  [[nodiscard]] Color texel(int x, int y) const;
  /// Null unless this is a host texture.
  [[nodiscard]] const HostTexture* host() const { return pixels_.empty() ? &host_ : nullptr; }
  /// The same for equal pictures, so that they can share memory. Not stable between builds.
  [[nodiscard]] std::size_t content_hash() const { return content_hash_; }

  friend bool operator==(const Texture& a, const Texture& b);

 private:
  /// What `with_alpha` has made. Any thread may be the first to ask.
  struct Converted {
    std::mutex mutex;
    TextureRef texture;
  };

  Texture(int width, int height, Alpha alpha) : width_(width), height_(height), alpha_(alpha) {}

  std::size_t content_hash_ = 0;
  int width_;
  int height_;
  Alpha alpha_;
  HostTexture host_;
  std::vector<std::uint8_t> pixels_;
  std::shared_ptr<Converted> converted_ = std::make_shared<Converted>();
};

}  // namespace mote
