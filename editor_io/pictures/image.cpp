#include <fmt/format.h>

#include <algorithm>
#include <mote/files.hpp>
#include <mote/image.hpp>

#include "pictures/codecs.hpp"
#include "pictures/packing.hpp"

namespace mote::io {

PictureBudget::PictureBudget(const Limits& limits)
    : side_(static_cast<std::uint64_t>(std::max(limits.texture_side, 0))), bytes_left_(limits.file_bytes) {
  const std::uint64_t side = std::max(side_, static_cast<std::uint64_t>(Limits{}.texture_side));
  pixels_left_ = side * side;
}

Result<void> PictureBudget::claim_pixels(std::uint64_t width, std::uint64_t height) {
  if (width == 0 || height == 0) return failure(Problem::bad_picture, "", "it has no pixels");
  if (width > side_ || height > side_) {
    return failure(Problem::over_limit, "", fmt::format("it is {0}x{1}; the limit is {2}x{2}", width, height, side_));
  }
  if (width * height > pixels_left_) {
    return failure(Problem::over_limit, "",
                   "together, an effect's pictures can have the pixels of the largest one at most");
  }
  pixels_left_ -= width * height;
  return {};
}

Result<std::string> PictureBudget::unwrapped(std::string bytes) {
  const Wrapping wrapping = wrapping_of(bytes);
  if (wrapping == Wrapping::none) return bytes;
  Result<std::string> inside = unwrap(bytes, wrapping, bytes_left_);
  // Damaged data may have taken as long as any, so a file full of it must run out of budget too.
  bytes_left_ -= inside ? inside->size() : std::min(bytes_left_ / 2, kMostSwelling * bytes.size());
  return inside;
}

PictureType picture_type(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG\r\n\x1A\n")) {
    return bytes.size() >= 16 && bytes.substr(12, 4) == "CgBI" ? PictureType::apple_png : PictureType::png;
  }
  if (bytes.starts_with("\xFF\xD8")) return PictureType::jpeg;
  return bytes.starts_with("II") || bytes.starts_with("MM") ? PictureType::tiff : PictureType::unknown;
}

Result<TextureRef> decode_picture(std::string bytes, PictureBudget& budget) {
  const Result<std::string> file = budget.unwrapped(std::move(bytes));
  if (!file) return tl::make_unexpected(file.error());
  switch (picture_type(*file)) {
    case PictureType::png:
    case PictureType::apple_png: return decode_png(*file, budget);
    case PictureType::jpeg: return decode_jpeg(*file, budget);
    case PictureType::tiff: return decode_tiff(*file, budget);
    case PictureType::unknown: break;
  }
  return failure(Problem::bad_picture, "", "it is not a PNG, TIFF or JPEG");
}

}  // namespace mote::io

namespace mote {

Result<TextureRef> decode_texture(std::string_view bytes, const Limits& limits) {
  io::PictureBudget budget(limits);
  return io::decode_picture(std::string(bytes), budget);
}

Result<TextureRef> load_texture(const std::filesystem::path& path, const Limits& limits) {
  Result<TextureRef> texture = read_file(path, limits.file_bytes).and_then([&](const std::string& bytes) {
    return decode_texture(bytes, limits);
  });
  if (!texture) texture.error().path = to_utf8(path);
  return texture;
}

TextureRef TextureCache::share(TextureRef texture) {
  if (!texture) return texture;
  const std::scoped_lock lock(mutex_);
  for (auto [entry, end] = by_hash_.equal_range(texture->content_hash()); entry != end; ++entry) {
    if (TextureRef known = entry->second.lock(); known == texture || (known && *known == *texture)) return known;
  }
  if (by_hash_.size() >= sweep_at_) {
    std::erase_if(by_hash_, [](const auto& entry) { return entry.second.expired(); });
    sweep_at_ = 2 * by_hash_.size() + 1;
  }
  by_hash_.emplace(texture->content_hash(), texture);
  return texture;
}

}  // namespace mote
