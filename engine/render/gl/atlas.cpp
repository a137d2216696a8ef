#include "render/gl/atlas.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>
#include <tuple>

namespace mote::gl {
namespace {

constexpr int kLeastPageSide = 256;
constexpr int kGreatestPageSide = 16'384;  // Beyond it a float cannot tell enough places within a texel apart.

std::size_t texel_count(int width, int height) {
  return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
}

int side_limit(const Api& gl) { return std::min(gl.max_texture_side, kGreatestPageSide); }

/// Sides are powers of two, so that the centre of a texel has exact coordinates and reads nothing of its neighbour.
int page_side(const Api& gl, std::size_t least) {
  const std::size_t side = std::bit_ceil(std::max<std::size_t>(least, kLeastPageSide));
  return static_cast<int>(std::min(side, static_cast<std::size_t>(side_limit(gl))));
}

}  // namespace

bool Atlas::Page::place(const Arrival& arrival) {
  const int wide = arrival.texture->width();
  const int tall = arrival.texture->height();
  Shelf* best = nullptr;
  for (Shelf& shelf : shelves) {
    if (shelf.height >= tall && width - shelf.used >= wide && (!best || shelf.height < best->height)) best = &shelf;
  }
  const bool room_for_shelf = wide <= width && tall <= height - used_height();
  if (!best && room_for_shelf) best = &shelves.emplace_back(Shelf{used_height(), tall, 0});
  if (!best) return false;
  arrival.placement->corner = render::to_vec2(best->used, best->top);
  best->used += wide;
  return true;
}

void Atlas::sweep() {
  if (!pictures_.sweep()) return;
  texels_in_use_ = 0;
  for (const Arrival& resident : residents()) {
    texels_in_use_ += texel_count(resident.texture->width(), resident.texture->height());
  }
}

Result<Atlas::Picture*> Atlas::require(const TextureRef& texture) {
  Picture& picture = pictures_.find_or_add(texture);
  if (picture.known) return &picture;

  if (const HostTexture* host = texture->host()) {
    const auto* name = std::get_if<GlTextureName>(host);
    if (!name || name->name == 0) return failure(Problem::graphics, "", "the game's texture is not one of OpenGL's");
    picture.placement = {.texture = name->name, .size = render::to_vec2(texture->width(), texture->height())};
  } else if (std::max(texture->width(), texture->height()) > side_limit(gl_)) {
    return failure(Problem::over_limit, "",
                   "a texture of " + std::to_string(texture->width()) + " by " + std::to_string(texture->height()) +
                       " is too large for this driver; scale it down to " + std::to_string(side_limit(gl_)));
  } else {
    arrivals_.push_back({texture, &picture.placement});
    texels_in_use_ += texel_count(texture->width(), texture->height());
  }
  picture.known = true;
  return &picture;
}

void Atlas::commit() {
  peak_texels_ = std::max(peak_texels_, texels_in_use_);
  const auto fits = [&](const Arrival& arrival) {
    const auto page = std::ranges::find_if(pages_, [&](Page& candidate) { return candidate.place(arrival); });
    if (page != pages_.end()) upload(*page, arrival);
    return page != pages_.end();
  };
  if (texels_in_use_ < (peak_texels_ + 3) / 4) {
    repack(0);
  } else if (!std::ranges::all_of(arrivals_, fits)) {
    // Doubling a crowded atlas keeps the cost of repacking in proportion to what is added.
    const std::size_t capacity = bytes() / 4;
    repack(pages_.size() == 1 && texels_in_use_ > capacity / 2 ? 2 * capacity : 0);
  }
  arrivals_.clear();
}

std::vector<Atlas::Arrival> Atlas::residents() const {
  std::vector<Arrival> all;
  for (const auto& [texture, picture] : pictures_.hold_all()) {
    if (picture->known && !texture->host()) all.push_back({texture, &picture->placement});
  }
  return all;
}

void Atlas::repack(std::size_t least_texels) {
  release();
  peak_texels_ = texels_in_use_;
  std::vector<Arrival> waiting = residents();
  std::ranges::sort(waiting, std::greater{}, [](const Arrival& arrival) {
    const Texture& texture = *arrival.texture;
    return std::tuple{texture.height(), texture.width(), texture.content_hash()};  // Never by address.
  });

  while (!waiting.empty()) {
    std::size_t texels = 0;
    int widest = 0;
    for (const Arrival& arrival : waiting) {
      texels += texel_count(arrival.texture->width(), arrival.texture->height());
      widest = std::max(widest, arrival.texture->width());
    }
    const auto square = static_cast<std::size_t>(std::sqrt(static_cast<double>(std::max(texels, least_texels))));
    Page page{page_side(gl_, std::max(square, static_cast<std::size_t>(widest))), side_limit(gl_)};
    std::vector<Arrival> placed;
    std::vector<Arrival> left_over;
    for (const Arrival& arrival : waiting) (page.place(arrival) ? placed : left_over).push_back(arrival);
    page.height = page_side(gl_, std::max(static_cast<std::size_t>(page.used_height()),
                                          least_texels / static_cast<std::size_t>(page.width)));

    gl_.GenTextures(1, &page.texture);
    gl_.BindTexture(kTexture2d, page.texture);
    gl_.TexImage2D(kTexture2d, 0, kRgba8, page.width, page.height, 0, kRgba, kUnsignedByte, nullptr);
    for (const Arrival& arrival : placed) upload(page, arrival);
    pages_.push_back(std::move(page));
    waiting = std::move(left_over);
    least_texels = 0;
  }
}

void Atlas::upload(const Page& page, const Arrival& arrival) const {
  Placement& placement = *arrival.placement;
  placement.texture = page.texture;
  placement.size = render::to_vec2(page.width, page.height);
  gl_.BindTexture(kTexture2d, page.texture);
  gl_.TexSubImage2D(kTexture2d, 0, static_cast<int>(placement.corner.x), static_cast<int>(placement.corner.y),
                    arrival.texture->width(), arrival.texture->height(), kRgba, kUnsignedByte,
                    arrival.texture->pixels().data());
}

void Atlas::release() {
  for (const Page& page : pages_) gl_.DeleteTextures(1, &page.texture);
  pages_.clear();
}

std::size_t Atlas::bytes() const {
  std::size_t total = 0;
  for (const Page& page : pages_) total += 4 * texel_count(page.width, page.height);
  return total;
}

}  // namespace mote::gl
