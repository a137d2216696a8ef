// What a cocos2d-x effect can do, at each size and in each way that a game plays it.
#include <cmath>

#include "scene.hpp"

namespace mote::bench {
namespace {

void add_fixed(Suite& suite, const std::string& name, const EmitterDef& emitter, std::initializer_list<Size> sizes) {
  for (const Size size : sizes) suite.add(name + "/" + size.name(), [=] { return scene_of(emitter, size); });
}

void add_motions(Suite& suite) {
  for (const auto& [name, flying] :
       {std::pair{"gravity", Flying::gravity}, {"accel", Flying::accel}, {"radius", Flying::radius}}) {
    for (const bool spin : {false, true}) {
      add_fixed(suite, std::string("classic/") + name + (spin ? "_spin" : ""), classic(flying, spin),
                {kOneLarge, kManySmall, {10'000, 10}, {1, 1'000'000}});
    }
  }
  add_fixed(
      suite, "classic/accel_spin", classic(Flying::accel),
      {{10, 1000}, {100, 100}, {1000, 10}, {1, 100'000}, {10'000, 100}, {1000, 1000}, {100'000, 100}, {10, 1'000'000}});
}

void add_lives(Suite& suite) {
  EmitterDef emitter = classic(Flying::gravity);
  emitter.life = {0.25f, 0.0625f};
  add_fixed(suite, "life/short", emitter, {kOneLarge, kManySmall, {1, 1'000'000}});
  emitter.life = {0, 1};
  add_fixed(suite, "life/zero", emitter, {kOneLarge, kManySmall});
}

void add_moving(Suite& suite, const std::string& name, PositionType type, float degrees_a_frame) {
  suite.add("moving/" + name + "/" + kManySmall.name(), [=] {
    Scene scene = scene_of(classic(Flying::gravity), kManySmall, {.position_type = type});
    scene.before_frame = [=](Scene& moving) {
      const auto frames = static_cast<float>(moving.frames);
      const Vec2 offset = Vec2{std::cos(frames / 30), std::sin(frames / 30)} * 100;
      for (std::size_t i = 0; i < moving.handles.size(); ++i) {
        moving.world.set_transform(moving.handles[i], {place(i) + offset, frames * degrees_a_frame});
        if (type == PositionType::relative) moving.world.set_parent(moving.handles[i], Transform{.position = offset});
      }
    };
    return scene;
  });
}

void add_frame_rate(Suite& suite, int fps) {
  for (const Size size : {kOneLarge, kManySmall}) {
    suite.add("fps/" + std::to_string(fps) + "/" + size.name(), [=] {
      Scene scene = scene_of(classic(Flying::accel), size);
      scene.step = 1 / static_cast<float>(fps);
      return scene;
    });
  }
}

}  // namespace

void add_classic_benchmarks(Suite& suite) {
  add_motions(suite);
  add_lives(suite);
  add_moving(suite, "free", PositionType::free, 0);
  add_moving(suite, "free_turning", PositionType::free, 2);
  add_moving(suite, "relative", PositionType::relative, 0);
  add_moving(suite, "grouped", PositionType::grouped, 2);
  add_frame_rate(suite, 30);
  add_frame_rate(suite, 144);
}

}  // namespace mote::bench
