// A level of 5,000 looping effects of which a camera sees about 100, beside those 100 alone.
#include <cmath>

#include "scene.hpp"

namespace mote::bench {
namespace {

constexpr std::size_t kLevelEffects = 5000;
constexpr std::size_t kColumns = 71;
constexpr float kSpacing = 144;  ///< Pixels. It puts 100 effects on a screen.
constexpr float kLevelSide = kColumns * kSpacing;
constexpr Vec2 kScreen{1920, 1080};
constexpr Vec2 kFirstCentre{kLevelSide / 2, kLevelSide / 2};

Rect view_around(Vec2 centre) { return {centre - kScreen * 0.5f, centre + kScreen * 0.5f}; }

/// A template, so that it compiles with a commit whose effects cannot sleep.
template <class AnyWorld>
void activate(AnyWorld& world, const Rect& area) {
  if constexpr (requires { world.set_active_area(area); }) world.set_active_area(area);
}

bool loops(const EmitterDef& emitter) { return emitter.emission.loop || emitter.emission.duration == kForever; }

/// The level's effects that stand in `area`.
Scene level_within(const Rect& area, float prewarm = 0) {
  const std::vector<Effect> effects = shipped_effects_with(loops);
  Scene scene;
  for (std::size_t i = 0; i < kLevelEffects; ++i) {
    const std::size_t row = i / kColumns;
    const Vec2 position = Vec2{static_cast<float>(i % kColumns), static_cast<float>(row)} * kSpacing;
    if (area.overlaps({position, position}))
      scene.world.play(effects[i % effects.size()], {.position = position, .prewarm = prewarm});
  }
  scene.view = view_around(kFirstCentre);
  return scene;
}

Scene whole_level(std::function<Vec2(int frames)> camera, float prewarm = 0) {
  Scene scene = level_within({{0, 0}, {kLevelSide, kLevelSide}}, prewarm);
  scene.before_frame = [camera = std::move(camera)](Scene& level) {
    level.view = view_around(camera(level.frames));
    activate(level.world, *level.view);
  };
  scene.least_frames = 10;  // Where nothing sleeps, a frame takes tens of milliseconds.
  return scene;
}

/// It stays near the first view, so that it sees much the same effects, while those at the edges sleep and wake.
Vec2 slow_camera(int frames) { return kFirstCentre + circling(frames, 2 * kSpacing, 60); }

constexpr int kFramesBetweenJumps = 4;

/// Steps of irrational fractions of the level, which seldom come back to a place.
Vec2 jumping_camera(int frames) {
  const int jumps = frames / kFramesBetweenJumps;
  const auto along = [&](double step, float screen) {
    return screen / 2 + static_cast<float>(std::fmod(jumps * step, 1.0)) * (kLevelSide - screen);
  };
  return {along(0.7548776662, kScreen.x), along(0.5698402910, kScreen.y)};
}

/// Times only the frames in which the camera jumps.
void time_jumps(benchmark::State& state, Scene& scene) {
  std::size_t drawn = 0;
  while (state.KeepRunning()) {
    state.PauseTiming();
    while (scene.frames % kFramesBetweenJumps != 0) scene.frame();
    state.ResumeTiming();
    drawn += scene.frame().quad_count();
  }
  count_particles(state, drawn);
}

}  // namespace

void add_level_benchmarks(Suite& suite) {
  suite.add("level/visible_alone", [] { return level_within(view_around(kFirstCentre)); });
  suite.add("level/whole", [] { return whole_level(slow_camera); });
  suite.add("level/camera_jump", [] { return whole_level(jumping_camera, 8); }, time_jumps)->Iterations(4);
  suite.add("level/camera_jump_early", [] { return whole_level(jumping_camera); }, time_jumps)->Iterations(4);
}

}  // namespace mote::bench
