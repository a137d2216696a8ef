#include <algorithm>
#include <mote/definition.hpp>

namespace mote {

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
