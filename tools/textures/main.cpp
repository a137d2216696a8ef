// Paints the shipped textures into a folder.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_PERLIN_IMPLEMENTATION
#include <stb_image_write.h>
#include <stb_perlin.h>

#include <cstdint>
#include <cstdio>
#include <string>

#include "paint.hpp"

namespace mote::textures {

float noise(Vec2 p, float z, int octaves) { return 1.4f * stb_perlin_fbm_noise3(p.x, p.y, z, 2, 0.5f, octaves); }

float chance(int a, int b) {
  auto bits = static_cast<std::uint32_t>(a * 1009 + b + 1);
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 15U)) * 0x9E3779B1U;
  return static_cast<float>(bits >> 8U) / (1U << 24U);
}

namespace {

/// Colours are weighted by their alpha, so that what cannot be seen does not tint an edge.
Color texel(const Recipe& recipe, int x, int y) {
  const int index = y / recipe.height * recipe.columns + x / recipe.width;
  const Frame frame{index, static_cast<float>(index) / static_cast<float>(recipe.columns * recipe.rows)};
  const auto place = [&](int texel, int sample, int size) {
    return static_cast<float>(2 * (texel % size * recipe.samples + sample) + 1) /
               static_cast<float>(size * recipe.samples) -
           1;
  };
  const int count = recipe.samples * recipe.samples;
  Color sum{0, 0, 0, 0};
  float weights = 0;
  for (int i = 0; i < count; ++i) {
    const Vec2 p{place(x, i % recipe.samples, recipe.width), -place(y, i / recipe.samples, recipe.height)};
    const Color color = recipe.paint(p, frame);
    const float weight = saturate(color.a) + 1e-6f;
    sum = {sum.r + color.r * weight, sum.g + color.g * weight, sum.b + color.b * weight, sum.a + saturate(color.a)};
    weights += weight;
  }
  return {sum.r / weights, sum.g / weights, sum.b / weights, sum.a / static_cast<float>(count)};
}

bool write(const Recipe& recipe, const std::string& path) {
  const int width = recipe.width * recipe.columns;
  const int height = recipe.height * recipe.rows;
  std::vector<std::uint8_t> bytes;
  const auto add = [&](float level) { bytes.push_back(static_cast<std::uint8_t>(std::lround(255 * saturate(level)))); };
  for (int i = 0; i < width * height; ++i) {
    Color color = texel(recipe, i % width, i / width);
    if (recipe.colored && color.a < 0.002f) color = {0, 0, 0, 0};
    add(color.r);
    if (recipe.colored) {
      add(color.g);
      add(color.b);
    }
    add(color.a);
  }
  return stbi_write_png(path.c_str(), width, height, recipe.colored ? 4 : 2, bytes.data(), 0) != 0;
}

}  // namespace
}  // namespace mote::textures

int main(int argc, char** argv) {
  using namespace mote::textures;
  if (argc != 2) {
    std::fputs("usage: make_textures FOLDER\n", stderr);
    return 2;
  }
  for (const auto& recipes : {lights(), vapours(), shapes()}) {
    for (const Recipe& recipe : recipes) {
      const std::string path = std::string(argv[1]) + "/" + std::string(recipe.name) + ".png";
      if (write(recipe, path)) continue;
      std::perror(path.c_str());
      return 1;
    }
  }
}
