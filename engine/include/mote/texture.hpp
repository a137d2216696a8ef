#pragma once

#include <cstdint>
#include <memory>
#include <mote/diagnostic.hpp>
#include <span>
#include <variant>
#include <vector>

struct SDL_Texture;

namespace mote {

class Texture;
using TextureRef = std::shared_ptr<const Texture>;

/// Whether a texture's colours have been multiplied by its alpha.
enum class Alpha : std::uint8_t { straight, premultiplied };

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

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Alpha alpha() const { return alpha_; }
  /// Empty for a host texture.
  [[nodiscard]] std::span<const std::uint8_t> pixels() const { return pixels_; }
  /// Null unless this is a host texture.
  [[nodiscard]] const HostTexture* host() const { return pixels_.empty() ? &host_ : nullptr; }
  /// The same for equal pictures, so that they can share memory. Not stable between builds.
  [[nodiscard]] std::size_t content_hash() const { return content_hash_; }

  friend bool operator==(const Texture&, const Texture&) = default;

 private:
  Texture(int width, int height, Alpha alpha) : width_(width), height_(height), alpha_(alpha) {}

  std::size_t content_hash_ = 0;
  int width_;
  int height_;
  Alpha alpha_;
  HostTexture host_;
  std::vector<std::uint8_t> pixels_;
};

}  // namespace mote
