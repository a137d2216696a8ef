/// What the benchmarks play, and how a frame of it is timed.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mote/world.hpp>
#include <optional>
#include <string>
#include <vector>

namespace mote::bench {

inline constexpr float kFrame = 1.f / 60;

/// The three ways in which a classic effect moves. `accel` adds radial and tangential acceleration to gravity.
enum class Flying : std::uint8_t { gravity, accel, radius };

/// An endless fountain in which everything that can vary does, so that nothing can be optimised away.
/// love/main.lua has the same settings.
[[nodiscard]] EmitterDef classic(Flying flying, bool spin = true);

/// So many playing effects, each with a pool of so many particles.
struct Size {
  int effects = 1;
  int particles = 0;

  [[nodiscard]] std::string name() const;
};
inline constexpr Size kOneLarge{1, 10'000};
inline constexpr Size kManySmall{1000, 100};

/// The value, or else the end of the program: a benchmark of something that failed would mislead.
[[noreturn]] void give_up(const Diagnostic& diagnostic);
template <class T>
T must(Result<T> result) {
  if (!result) give_up(result.error());
  return *std::move(result);
}

[[nodiscard]] Effect effect_of(EmitterDef emitter, int particles);

/// The effect files in the folder that the environment variable MOTE_BENCH_EFFECTS names, or else the shipped ones.
/// If MOTE_BENCH_FILE_LIST names a file, they are its lines instead, so that two commits play the same effects.
[[nodiscard]] std::vector<std::filesystem::path> effect_files();
[[nodiscard]] Effect shipped_effect(const std::string& name);
/// The shipped effects that have such an emitter, in the order of their names.
[[nodiscard]] std::vector<Effect> shipped_effects_with(bool (*wanted)(const EmitterDef&));

/// A World, and what a game does to it each frame.
struct Scene {
  explicit Scene(WorldOptions options = {}) : world(std::move(options)) {}

  /// Plays `count` effects, taking those given in turn, spread over a 1920 by 1080 screen.
  void play(std::span<const Effect> effects, int count, PlayOptions options = {});
  /// One update, and its DrawList.
  DrawList frame();
  /// Plays until births and deaths balance.
  void warm_up();

  World world;
  std::vector<EffectHandle> handles;
  std::function<void(Scene&)> before_frame;
  std::optional<Rect> view;  ///< What is drawn; by default, everything.
  float step = kFrame;
  float warm_seconds = 3;
  int least_frames = 40;  ///< Timed together, to take in the work that only some frames do.
  int frames = 0;
};

/// The place on the screen of a scene's nth effect.
[[nodiscard]] Vec2 place(std::size_t index);
/// Where something is after so many frames on a circle about the origin. `speed` is in pixels a second.
[[nodiscard]] Vec2 circling(int frames, float radius, float speed);

[[nodiscard]] Scene scene_of(const EmitterDef& emitter, Size size, const PlayOptions& options = {});
/// `count` effects from effect_files(), of which a third move. Each is played again when it finishes.
[[nodiscard]] Scene mixed_scene(int count);

/// Reports the time for each particle drawn, over all iterations, and how many an iteration drew.
void count_particles(benchmark::State& state, std::size_t drawn);

/// Registers benchmarks. Warming a scene up takes longer than timing it, so the last is kept between repetitions.
class Suite {
 public:
  using Make = std::function<Scene()>;
  using Measure = std::function<void(benchmark::State&, Scene&)>;

  /// Times `measure` on a warm scene.
  benchmark::internal::Benchmark* add(const std::string& name, Make make, Measure measure);
  /// Times frames of a warm scene.
  benchmark::internal::Benchmark* add(const std::string& name, Make make);

 private:
  std::string kept_name_;
  std::unique_ptr<Scene> kept_;
};

void add_classic_benchmarks(Suite& suite);
void add_game_benchmarks(Suite& suite);
void add_level_benchmarks(Suite& suite);
void add_feature_benchmarks(Suite& suite);
void add_control_benchmarks(Suite& suite);
void add_load_benchmarks();
/// All of the above, which need no renderer and no threads, and can be built with another commit.
void add_portable_benchmarks(Suite& suite);

void add_thread_benchmarks(Suite& suite);
void add_render_benchmarks(Suite& suite);

}  // namespace mote::bench
