// Scenes as games have them: many different effects, which start, move, change and end.
#include <algorithm>
#include <cmath>
#include <mote/load.hpp>
#include <numeric>
#include <random>

#include "scene.hpp"

namespace mote::bench {
namespace {

/// One of 16 classic effects, which differ in motion, spin, size, colour, blending and life.
EmitterDef classic_kind(int kind) {
  EmitterDef emitter = classic(static_cast<Flying>(kind % 3), /*spin=*/(kind & 1) != 0);
  if ((kind & 2) != 0) emitter.finish_size = {kSameAsStart, 0};
  if ((kind & 4) != 0) {
    emitter.start_color.variance = {0, 0, 0, 0};
    emitter.finish_color.variance = {0, 0, 0, 0};
  }
  if ((kind & 8) != 0) emitter.sprite.blend = {BlendFactor::src_alpha, BlendFactor::one};
  const float life = 1 + 0.25f * static_cast<float>(kind % 5);
  emitter.life = {life, life / 4};
  return emitter;
}

/// Half of the effects are killed and replaced in a random order, several times over, so that neither the order in
/// memory nor the order of drawing is that of a fresh World.
Scene many_kinds_scene(Size size) {
  constexpr int kKinds = 16;
  constexpr int kChurns = 6;
  constexpr int kFramesBetween = 7;
  std::vector<Effect> kinds;
  kinds.reserve(kKinds);
  for (int kind = 0; kind < kKinds; ++kind) kinds.push_back(effect_of(classic_kind(kind), size.particles));
  Scene scene;
  scene.play(kinds, size.effects);

  std::mt19937 random(1);
  std::vector<std::size_t> order(scene.handles.size());
  std::iota(order.begin(), order.end(), 0);
  const std::span half = std::span(order).first(order.size() / 2);
  for (int churn = 0; churn < kChurns; ++churn) {
    for (int i = 0; i < kFramesBetween; ++i) scene.frame();
    std::ranges::shuffle(order, random);
    for (const std::size_t i : half) scene.world.kill(scene.handles[i]);
    scene.frame();
    std::ranges::shuffle(half, random);
    for (const std::size_t i : half) scene.handles[i] = scene.world.play(kinds[i % kKinds], {.position = place(i)});
  }
  scene.frames = 0;  // The newest need a whole warm-up.
  return scene;
}

/// Plays anew each effect that has ended. The scene's nth handle is of `effects[n % effects.size()]`.
void replay_finished(Scene& scene, std::span<const Effect> effects) {
  const std::vector finished(scene.world.finished().begin(), scene.world.finished().end());
  for (const EffectHandle handle : finished) {
    const auto i = static_cast<std::size_t>(std::ranges::find(scene.handles, handle) - scene.handles.begin());
    scene.handles[i] = scene.world.play(effects[i % effects.size()], {.position = place(i)});
  }
}

std::vector<Effect> mixed_effects() {
  std::vector<Effect> effects;
  for (const auto& file : effect_files()) effects.push_back(must(load(file)));
  return effects;
}

Scene mixed_scene_of(const std::vector<Effect>& effects, int count) {
  Scene scene;
  scene.play(effects, count);
  scene.before_frame = [effects](Scene& mixed) {
    replay_finished(mixed, effects);
    const Vec2 offset = circling(mixed.frames, 100, 200);
    for (std::size_t i = 0; i < mixed.handles.size(); i += 3) mixed.world.move_to(mixed.handles[i], place(i) + offset);
  };
  return scene;
}

Scene every_file_scene() {
  const std::vector<Effect> effects = mixed_effects();
  return mixed_scene_of(effects, std::max(300, static_cast<int>(effects.size())));
}

/// A hundred effects, started one after another so that they do not all burst in the same frame.
Scene staggered_scene(const std::vector<Effect>& effects) {
  Scene scene;
  scene.before_frame = [effects](Scene& staggered) { replay_finished(staggered, effects); };
  for (std::size_t i = 0; i < 100; ++i) {
    scene.play(std::array{effects[i % effects.size()]}, 1);
    for (int frame = 0; frame < 3; ++frame) scene.frame();
  }
  scene.frames = 0;
  return scene;
}

bool has_trails(const EmitterDef& emitter) { return emitter.trail.length > 0; }

/// Fifty bursts of 50 particles start each frame, and each is over in about half a second.
Scene one_shot_scene() {
  EmitterDef emitter = classic(Flying::gravity);
  emitter.life = {0.4f, 0.1f};
  emitter.emission = {.duration = 0, .rate = 1e6};
  Scene scene;
  scene.before_frame = [effect = effect_of(emitter, 50)](Scene& shots) {
    for (std::size_t i = 0; i < 50; ++i) shots.world.play(effect, {.position = place(i)});
  };
  return scene;
}

Scene campfire_scene() {
  Scene scene;
  scene.play(std::array{shipped_effect("campfire")}, 100);
  return scene;
}

Scene changing_campfire_scene() {
  Scene scene = campfire_scene();
  scene.before_frame = [](Scene& fires) {
    for (std::size_t i = 0; i < fires.handles.size(); ++i) {
      const double speed = 52 + 10 * std::sin(fires.frames / 20.0 + static_cast<double>(i));
      if (const auto set = fires.world.set(fires.handles[i], "speed", speed); !set) give_up(set.error());
    }
  };
  return scene;
}

}  // namespace

Scene mixed_scene(int count) { return mixed_scene_of(mixed_effects(), count); }

void add_game_benchmarks(Suite& suite) {
  for (const Size size : {Size{10'000, 10}, kManySmall}) {
    suite.add("game/many_kinds/" + size.name(), [=] { return many_kinds_scene(size); });
  }
  suite.add("game/mixed_files", every_file_scene);
  suite.add("game/trails", [] { return staggered_scene(shipped_effects_with(has_trails)); });
  suite.add("game/rockets", [] { return staggered_scene({shipped_effect("rocket")}); });
  suite.add("game/one_shots", one_shot_scene);
  suite.add("campfires/unchanged", campfire_scene);
  suite.add("campfires/set_speed", changing_campfire_scene);
}

}  // namespace mote::bench
