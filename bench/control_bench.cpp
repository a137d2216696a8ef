// Calls that a game makes now and then.
#include "scene.hpp"

namespace mote::bench {
namespace {

/// All that an effect costs beyond its particles: one with a pool of 100 is played, draws one particle, and ends.
void play_and_finish(benchmark::State& state, Scene& scene) {
  constexpr std::size_t kAtOnce = 100;
  EmitterDef emitter = classic(Flying::gravity);
  emitter.life = {1.5f * kFrame, 0};
  emitter.emission = {.duration = 0, .rate = 1.5f / kFrame};
  const Effect effect = effect_of(emitter, 100);
  std::size_t drawn = 0;
  while (state.KeepRunningBatch(kAtOnce)) {
    for (std::size_t i = 0; i < kAtOnce; ++i) scene.world.play(effect, {.position = place(i)});
    while (scene.world.effect_count() > 0) drawn += scene.frame().quad_count();
  }
  count_particles(state, drawn);
}

Suite::Measure seek_to(float seconds) {
  return [=](benchmark::State& state, Scene& scene) {
    while (state.KeepRunning()) {
      scene.world.restart(scene.handles.front());
      scene.world.seek(scene.handles.front(), seconds);
    }
  };
}

void save_snapshot(benchmark::State& state, Scene& scene) {
  Snapshot snapshot;
  scene.world.save(snapshot);
  while (state.KeepRunning()) scene.world.save(snapshot);
}

void restore_snapshot(benchmark::State& state, Scene& scene) {
  Snapshot snapshot;
  scene.world.save(snapshot);
  while (state.KeepRunning()) scene.world.restore(snapshot);
}

void set_one_parameter(benchmark::State& state, Scene& scene) {
  double gravity = 100;
  while (state.KeepRunning()) {
    gravity = -gravity;
    if (const auto set = scene.world.set(scene.handles.front(), "gravityx", gravity); !set) give_up(set.error());
  }
}

void set_the_rate(benchmark::State& state, Scene& scene) {
  float rate = 40;
  while (state.KeepRunning()) scene.world.set_rate(scene.handles.front(), rate = 100 - rate);
}

Suite::Make accel_scene(Size size) {
  return [=] { return scene_of(classic(Flying::accel), size); };
}

}  // namespace

void add_control_benchmarks(Suite& suite) {
  suite.add("call/play_and_finish", [] { return Scene(); }, play_and_finish);
  suite.add("call/set_parameter/1x100", accel_scene({1, 100}), set_one_parameter);
  suite.add("call/set_rate/1x100", accel_scene({1, 100}), set_the_rate);
  suite.add("call/seek_5_seconds/1x100", accel_scene({1, 100}), seek_to(5));
  suite.add("call/seek_5_seconds/" + kOneLarge.name(), accel_scene(kOneLarge), seek_to(5));
  suite.add("call/seek_10_minutes/1x100", accel_scene({1, 100}), seek_to(600));
  suite.add("call/save_snapshot/" + kManySmall.name(), accel_scene(kManySmall), save_snapshot);
  suite.add("call/restore_snapshot/" + kManySmall.name(), accel_scene(kManySmall), restore_snapshot);
}

}  // namespace mote::bench
