#include "scene.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <mote/load.hpp>

namespace mote::bench {
namespace {

constexpr const char* kShippedFolder = MOTE_SOURCE_DIR "/effects";

/// The effect files that load, in the order of their names.
std::vector<std::filesystem::path> files_in(const std::string& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, unreadable)) {
    const auto extension = entry.path().extension();
    if ((extension == ".plist" || extension == ".pex" || extension == ".json") && load(entry.path())) {
      files.push_back(entry.path());
    }
  }
  if (files.empty()) give_up({.path = folder, .message = "no effect file here loads"});
  std::ranges::sort(files);
  return files;
}

}  // namespace

EmitterDef classic(Flying flying, bool spin) {
  EmitterDef emitter;
  emitter.emission.duration = kForever;
  emitter.life = {2, 0.5f};
  emitter.angle = {90, 180};
  emitter.start_size = {24, 8};
  emitter.finish_size = {6, 3};
  emitter.start_color = {{0.3f, 0.7f, 0.9f, 0.9f}, {0.1f, 0.1f, 0.1f, 0.1f}};
  emitter.finish_color = {{0.8f, 0.2f, 0.5f, 0}, {0.15f, 0.15f, 0.15f, 0}};
  emitter.sprite.blend = {BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha};
  if (spin) {
    emitter.start_rotation = {0, 180};
    emitter.finish_rotation = {270, 270};
  }
  if (flying == Flying::radius) {
    emitter.motion = Motion::radius;
    emitter.orbit = {.start_radius = {120, 40}, .finish_radius = {15, 0}, .degrees_per_second = {150, 50}};
    return emitter;
  }
  emitter.source_position.variance = {25, 15};
  emitter.flight.speed = {110, 45};
  emitter.flight.gravity = {20, -180};
  if (flying == Flying::accel) {
    emitter.flight.radial_acceleration = {-50, 25};
    emitter.flight.tangential_acceleration = {45, 15};
  }
  return emitter;
}

std::string Size::name() const { return std::to_string(effects) + "x" + std::to_string(particles); }

void give_up(const Diagnostic& diagnostic) {
  std::cerr << to_string(diagnostic) << '\n';
  std::exit(1);
}

Effect effect_of(EmitterDef emitter, int particles) {
  emitter.max_particles = particles;
  return must(Effect::create({.emitters = {std::move(emitter)}}));
}

std::vector<std::filesystem::path> effect_files() {
  if (const char* list = std::getenv("MOTE_BENCH_FILE_LIST")) {
    std::vector<std::filesystem::path> files;
    std::ifstream lines(list);
    for (std::string line; std::getline(lines, line);) files.emplace_back(line);
    if (files.empty()) give_up({.path = list, .message = "this lists no effect files"});
    return files;
  }
  const char* named = std::getenv("MOTE_BENCH_EFFECTS");
  return files_in(named != nullptr ? named : kShippedFolder);
}

Effect shipped_effect(const std::string& name) {
  return must(load(std::filesystem::path(kShippedFolder) / (name + ".plist")));
}

std::vector<Effect> shipped_effects_with(bool (*wanted)(const EmitterDef&)) {
  // One that does not load is an error, since leaving it out would give two commits different scenes.
  std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(kShippedFolder), {});
  std::ranges::sort(files);
  std::vector<Effect> effects;
  for (const auto& file : files) {
    if (file.extension() != ".plist") continue;
    const Effect effect = must(load(file));
    if (std::ranges::any_of(effect.definition().emitters, wanted)) effects.push_back(effect);
  }
  if (effects.empty()) give_up({.path = kShippedFolder, .message = "no effect here suits the scene"});
  return effects;
}

Vec2 circling(int frames, float radius, float speed) {
  const float angle = static_cast<float>(frames) * kFrame * speed / radius;
  return Vec2{std::cos(angle), std::sin(angle)} * radius;
}

Vec2 place(std::size_t index) {
  return {static_cast<float>((960 + index * 733) % 1920), static_cast<float>((540 + index * 419) % 1080)};
}

void Scene::play(std::span<const Effect> effects, int count, PlayOptions options) {
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    options.position = place(handles.size());
    handles.push_back(world.play(effects[i % effects.size()], options));
  }
}

DrawList Scene::frame() {
  if (before_frame) before_frame(*this);
  ++frames;
  world.update(step);
  return world.draw_list(view);
}

void Scene::warm_up() {
  while (static_cast<float>(frames) * step < warm_seconds) frame();
}

Scene scene_of(const EmitterDef& emitter, Size size, const PlayOptions& options) {
  Scene scene;
  scene.play(std::array{effect_of(emitter, size.particles)}, size.effects, options);
  return scene;
}

void count_particles(benchmark::State& state, std::size_t drawn) {
  using benchmark::Counter;
  if (drawn == 0) state.SkipWithError("nothing was drawn");
  state.counters["per_particle"] = Counter(static_cast<double>(drawn), Counter::kIsRate | Counter::kInvert);
  state.counters["particles"] = Counter(static_cast<double>(drawn), Counter::kAvgIterations);
}

benchmark::internal::Benchmark* Suite::add(const std::string& name, Make make, Measure measure) {
  const auto run = [this, name, make = std::move(make), measure = std::move(measure)](benchmark::State& state) {
    if (kept_name_ != name) {
      kept_.reset();
      kept_ = std::make_unique<Scene>(make());
      kept_->warm_up();
      kept_name_ = name;
    }
    measure(state, *kept_);
  };
  return benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMicrosecond);
}

benchmark::internal::Benchmark* Suite::add(const std::string& name, Make make) {
  return add(name, std::move(make), [](benchmark::State& state, Scene& scene) {
    std::size_t drawn = 0;
    while (state.KeepRunningBatch(scene.least_frames)) {
      for (int i = 0; i < scene.least_frames; ++i) drawn += scene.frame().quad_count();
    }
    count_particles(state, drawn);
    state.counters["bytes"] = static_cast<double>(scene.world.memory_bytes());
  });
}

void add_portable_benchmarks(Suite& suite) {
  add_classic_benchmarks(suite);
  add_game_benchmarks(suite);
  add_level_benchmarks(suite);
  add_feature_benchmarks(suite);
  add_control_benchmarks(suite);
  add_load_benchmarks();
}

}  // namespace mote::bench
