#include <algorithm>
#include <cmath>
#include <mote/definition.hpp>

namespace mote {
namespace {

/// cocos2d-x takes (ONE, ONE_MINUS_SRC_ALPHA) to mean "ordinary transparency", and adapts it to the texture.
void premultiply_as_cocos(Material& material) {
  if (material.blend != Blend{BlendFactor::one, BlendFactor::one_minus_src_alpha}) return;
  material.premultiply_color = material.texture->alpha() == Alpha::premultiplied;
  if (!material.premultiply_color) material.blend.source = BlendFactor::src_alpha;
}

/// For a host texture that is in the wrong form. (SRC_ALPHA, x) with nothing premultiplied is (ONE, x) with both, so
/// for those pairs every renderer can make up for it.
void make_up_for_host(Material& material) {
  using enum BlendFactor;
  Blend& blend = material.blend;
  const bool keeps_by_color = blend.destination == src_color || blend.destination == one_minus_src_color;
  if (material.texture->alpha() == Alpha::premultiplied) {
    if (keeps_by_color || blend.source != src_alpha || material.premultiply_color) return;
    blend.source = one;
    material.premultiply_color = true;
  } else if (!keeps_by_color && blend.source == one && material.premultiply_color) {
    blend.source = src_alpha;
    material.premultiply_color = false;
  } else {
    material.premultiply_texel = true;
  }
}

void premultiply_as_told(Material& material, Premultiply what) {
  const Alpha wanted =
      what == Premultiply::texture || what == Premultiply::both ? Alpha::premultiplied : Alpha::straight;
  material.premultiply_color = what == Premultiply::color || what == Premultiply::both;
  material.texture = Texture::with_alpha(material.texture, wanted);
  if (material.texture->alpha() != wanted) make_up_for_host(material);
}

}  // namespace

Rect Material::frame(int index) const {
  const int across = std::max(columns, 1);
  const int row = index / across;
  const Vec2 size{region.size().x / static_cast<float>(across),
                  region.size().y / static_cast<float>(std::max(rows, 1))};
  const Vec2 corner = region.min + Vec2{size.x * static_cast<float>(index % across), size.y * static_cast<float>(row)};
  return {corner, corner + size};
}

Color Material::texel(int frame, Vec2 point) const {
  const Rect area = this->frame(frame);
  const auto index = [&](float Vec2::* axis, int count) {
    const auto texels = static_cast<float>(count);
    // Half a texel inside the frame, so that its edges do not read the next one.
    const float at =
        std::min(std::lerp(area.min.*axis, area.max.*axis, point.*axis) * texels, area.max.*axis * texels - 0.5f);
    return std::clamp(static_cast<int>(std::max(at, area.min.*axis * texels + 0.5f)), 0, count - 1);
  };
  return texture->texel(index(&Vec2::x, texture->width()), index(&Vec2::y, texture->height()));
}

Material material_of(const Sprite& sprite) {
  Material material{.texture = sprite.texture ? sprite.texture : Texture::soft_dot(),
                    .blend = sprite.blend,
                    .filter = sprite.filter,
                    .columns = sprite.flipbook.columns,
                    .rows = sprite.flipbook.rows,
                    .aspect = sprite.aspect};

  if (sprite.premultiply == Premultiply::automatic) {
    premultiply_as_cocos(material);
  } else {
    premultiply_as_told(material, sprite.premultiply);
  }

  const auto span = [](float origin, float size, int texels) {
    const auto whole = static_cast<float>(texels);
    return std::pair{std::min(origin / whole, 1.0f), size > 0 ? std::min((origin + size) / whole, 1.0f) : 1.0f};
  };
  const auto [left, right] = span(sprite.region_origin.x, sprite.region_size.x, material.texture->width());
  const auto [top, bottom] = span(sprite.region_origin.y, sprite.region_size.y, material.texture->height());
  material.region = {{left, top}, {right, bottom}};
  return material;
}

}  // namespace mote
