#include <algorithm>
#include <mote/definition.hpp>

namespace mote {

Rect Material::frame(int index) const {
  const int across = std::max(columns, 1);
  const int row = index / across;
  const Vec2 size{region.size().x / static_cast<float>(across),
                  region.size().y / static_cast<float>(std::max(rows, 1))};
  const Vec2 corner = region.min + Vec2{size.x * static_cast<float>(index % across), size.y * static_cast<float>(row)};
  return {corner, corner + size};
}

Material material_of(const Sprite& sprite) {
  Material material{.texture = sprite.texture ? sprite.texture : Texture::soft_dot(),
                    .blend = sprite.blend,
                    .filter = sprite.filter,
                    .columns = sprite.flipbook.columns,
                    .rows = sprite.flipbook.rows,
                    .aspect = sprite.aspect};

  // cocos2d-x takes (ONE, ONE_MINUS_SRC_ALPHA) to mean "ordinary transparency", and adapts it to the texture.
  if (sprite.blend == Blend{BlendFactor::one, BlendFactor::one_minus_src_alpha}) {
    material.premultiply_color = material.texture->alpha() == Alpha::premultiplied;
    if (!material.premultiply_color) material.blend.source = BlendFactor::src_alpha;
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
