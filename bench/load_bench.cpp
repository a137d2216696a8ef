// From a file on disk, in the system's cache, to an Effect. Pictures are decoded afresh each time.
#include <mote/document.hpp>

#include "scene.hpp"

namespace mote::bench {
namespace {

/// A 64 by 64 glow with some grain, so that it compresses about as poorly as an artist's picture.
TextureRef typical_texture() {
  constexpr int kSide = 64;
  std::vector<std::uint8_t> rgba;
  for (int y = -kSide / 2; y < kSide / 2; ++y) {
    for (int x = -kSide / 2; x < kSide / 2; ++x) {
      const int grain = (x * x * 31 + y * 17 + x * y * 7) & 7;
      const auto level = static_cast<std::uint8_t>(std::max(0, 248 - (x * x + y * y) / 4 + grain));
      rgba.insert(rgba.end(), 4, level);
    }
  }
  return must(Texture::from_pixels(kSide, kSide, std::move(rgba), Alpha::premultiplied));
}

void load_embedded(benchmark::State& state, const std::string& extension) {
  EmitterDef emitter = classic(Flying::accel);
  emitter.max_particles = 120;
  emitter.sprite.texture = typical_texture();
  const auto path = std::filesystem::path(MOTE_BINARY_DIR) / ("typical." + extension);
  must(must(Document::create({.emitters = {emitter}})).save_as(path, Pictures::embed));
  while (state.KeepRunning()) {
    if (const auto effect = must(load(path)); !effect.warnings.empty()) give_up(effect.warnings.front());
  }
}

void load_folder(benchmark::State& state) {
  const auto files = effect_files();
  while (state.KeepRunningBatch(std::ssize(files))) {
    for (const auto& file : files) must(load(file));
  }
}

}  // namespace

void add_load_benchmarks() {
  for (const std::string extension : {"plist", "pex", "json"}) {
    benchmark::RegisterBenchmark(("load/embedded_texture/" + extension).c_str(), load_embedded, extension)
        ->Unit(benchmark::kMicrosecond);
  }
  benchmark::RegisterBenchmark("load/mixed_files", load_folder)->Unit(benchmark::kMicrosecond);
}

}  // namespace mote::bench
