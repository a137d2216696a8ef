// Each force and feature, added to the plain effect that classic/gravity_spin plays.
#include <algorithm>

#include "scene.hpp"

namespace mote::bench {
namespace {

using Edit = std::function<void(EmitterDef&)>;

void add_feature(Suite& suite, const std::string& name, const Edit& edit) {
  EmitterDef emitter = classic(Flying::gravity);
  edit(emitter);
  for (const Size size : {kOneLarge, kManySmall})
    suite.add(name + "/" + size.name(), [=] { return scene_of(emitter, size); });
}

/// A feature that the game adds to the World.
void add_world_feature(Suite& suite, const std::string& name, const std::function<void(World&)>& add,
                       const PlayOptions& options = {}) {
  for (const Size size : {kOneLarge, kManySmall}) {
    suite.add(name + "/" + size.name(), [=] {
      Scene scene = scene_of(classic(Flying::gravity), size, options);
      add(scene.world);
      return scene;
    });
  }
}

Edit with(const Force& force) {
  return [=](EmitterDef& emitter) { emitter.forces = {force}; };
}

Edit with(const Collider& collider) {
  return [=](EmitterDef& emitter) { emitter.colliders = {collider}; };
}

void add_forces(Suite& suite) {
  using enum ForceType;
  add_feature(suite, "force/attractor", with(Force{.type = attractor, .vector = {60, -80}, .strength = 1e5}));
  add_feature(suite, "force/repeller", with(Force{.type = repeller, .vector = {60, -80}, .strength = 1e5}));
  add_feature(suite, "force/vortex", with(Force{.type = vortex, .vector = {60, -80}, .strength = 5000}));
  add_feature(suite, "force/wind", with(Force{.type = wind, .vector = {80, 0}}));
  add_feature(suite, "force/drag", with(Force{.type = drag, .strength = 1.5f}));
  add_feature(suite, "force/turbulence", with(Force{.type = turbulence, .strength = 300}));
  add_feature(suite, "force/mutual", with(Force{.type = mutual, .strength = 10}));
  add_world_feature(suite, "force/world_attractor",
                    [](World& world) { world.add_force(Force{.vector = place(1), .strength = 1e5}); });
  add_world_feature(suite, "force/callback", [](World& world) {
    world.add_force(
        [](const ForceBlock& block) { std::ranges::transform(block.x, block.force_x.begin(), std::negate()); });
  });
}

void add_colliders(Suite& suite) {
  using enum ColliderType;
  add_feature(suite, "collider/line", with(Collider{.type = line, .position = {-500, -100}, .end = {500, -100}}));
  add_feature(suite, "collider/box", with(Collider{.type = box, .position = {0, -150}, .size = {300, 100}}));
  add_feature(suite, "collider/circle", with(Collider{.type = circle, .position = {0, -200}, .radius = 100}));
}

void set_curves(EmitterDef& emitter) {
  emitter.size_curve = {{0, 0.2f}, {0.2f, 1}, {0.7f, 1.2f}, {1, 0.5f}};
  emitter.alpha_curve = {{0, 0}, {0.1f, 1}, {1, 0.6f}};
  emitter.color_gradient = {{0, {1, 1, 0.6f, 1}}, {0.4f, {1, 0.5f, 0.2f, 1}}, {1, {0.3f, 0.3f, 0.3f, 1}}};
}
void set_ring(EmitterDef& emitter) { emitter.shape = {.type = ShapeType::ring, .radius = 80, .inner_radius = 60}; }
void set_flipbook(EmitterDef& emitter) { emitter.sprite.flipbook = {.columns = 4, .rows = 4}; }

void add_looks(Suite& suite) {
  add_feature(suite, "feature/curves", set_curves);
  add_feature(suite, "feature/ring", set_ring);
  add_feature(suite, "feature/flipbook", set_flipbook);
  add_feature(suite, "feature/curves_ring_flipbook", [](EmitterDef& emitter) {
    set_curves(emitter);
    set_ring(emitter);
    set_flipbook(emitter);
  });
  add_feature(suite, "feature/speed_and_spin_curves", [](EmitterDef& emitter) {
    emitter.flight.speed_curve = emitter.spin_curve = {{0, 1}, {0.5f, 0.3f}, {1, 0.1f}};
  });
  add_feature(suite, "feature/palette_and_hue", [](EmitterDef& emitter) {
    emitter.palette = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
    emitter.hue_variance = 30;
  });
  add_feature(suite, "feature/polygon", [](EmitterDef& emitter) {
    emitter.shape = {.type = ShapeType::polygon, .points = {{0, 90}, {80, -60}, {0, -20}, {-80, -60}}};
  });
  add_feature(suite, "feature/mask", [](EmitterDef& emitter) { emitter.shape.type = ShapeType::mask; });
  add_feature(suite, "feature/stretch", [](EmitterDef& emitter) {
    emitter.sprite.align_to_velocity = true;
    emitter.sprite.stretch = 0.05f;
  });
  add_feature(suite, "feature/newest_beneath", [](EmitterDef& emitter) { emitter.sprite.newest_on_top = false; });
  add_feature(suite, "feature/timed_bursts", [](EmitterDef& emitter) {
    emitter.emission.continuous = false;
    emitter.emission.bursts = {{.count = 10'000, .repeats = 1'000'000, .interval = 0.1f}};
  });
  add_feature(suite, "feature/trails", [](EmitterDef& emitter) { emitter.trail = {.length = 0.3f, .segments = 8}; });
  add_world_feature(suite, "feature/death_events", [](World& /*world*/) {}, {.report_events = true});
}

/// A fifth of the particles burst into four more when they die.
Scene sub_emitter_scene(Size size) {
  EmitterDef parent = classic(Flying::gravity);
  EmitterDef child = parent;
  parent.max_particles = size.particles / 5;
  parent.sub_emitters = {{.emitter = "child", .count = 4, .inherit_velocity = 0.5f}};
  child.name = "child";
  child.max_particles = size.particles - parent.max_particles;
  Scene scene;
  scene.play(std::array{must(Effect::create({.emitters = {parent, child}}))}, size.effects, {.prewarm = 2});
  return scene;
}

/// A disc of particles that never die, under a pull too weak to change its shape while it is timed.
void add_mutual(Suite& suite, int particles, bool exact) {
  const auto make = [=] {
    EmitterDef emitter = classic(Flying::gravity);
    emitter.life = {1e4, 0};
    emitter.flight = {};
    emitter.shape = {.type = ShapeType::circle, .radius = 500};
    emitter.forces = {{.type = ForceType::mutual, .strength = 1e-4f, .exact = exact}};
    Scene scene = scene_of(emitter, {1, particles});
    scene.world.burst(scene.handles.front(), particles);
    scene.warm_seconds = 0;
    return scene;
  };
  const auto measure = [](benchmark::State& state, Scene& scene) {
    std::size_t drawn = 0;
    while (state.KeepRunning()) drawn += scene.frame().quad_count();
    count_particles(state, drawn);
  };
  suite.add((exact ? "mutual/exact/" : "mutual/default/") + Size{1, particles}.name(), make, measure);
}

}  // namespace

void add_feature_benchmarks(Suite& suite) {
  add_forces(suite);
  for (const int particles : {500, 5000, 50'000, 500'000}) add_mutual(suite, particles, false);
  for (const int particles : {500, 5000}) add_mutual(suite, particles, true);
  add_colliders(suite);
  add_looks(suite);
  for (const Size size : {kOneLarge, kManySmall}) {
    suite.add("feature/sub_emitters/" + size.name(), [=] { return sub_emitter_scene(size); });
  }
}

}  // namespace mote::bench
