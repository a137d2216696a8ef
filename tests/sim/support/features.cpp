#include "sim/support/features.hpp"

#include <random>

#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

using Change = void (*)(EmitterDef&);

Curve hump() { return {{0, 0.2f}, {0.3f, 1}, {1, 0.1f}}; }
Gradient sunset() { return {{0, {1, 1, 0.5f, 1}}, {0.4f, {1, 0.4f, 0.2f, 0.9f}}, {1, {0.2f, 0.1f, 0.6f, 0.3f}}}; }
Collider slope() { return {.position = {-300, -30}, .end = {300, -10}, .friction = 0.2f}; }

void orbit(EmitterDef& e) {
  e.motion = Motion::radius;
  e.orbit = {{90, 20}, {15, 10}, {130, 60}};
}

void use_curves(EmitterDef& e) {
  e.size_curve = e.spin_curve = e.alpha_curve = e.flight.speed_curve = hump();
  e.color_gradient = sunset();
}

void use_mask(EmitterDef& e) {
  e.shape.type = ShapeType::mask;
  e.shape.mask = Texture::soft_dot();
}

void use_trail(EmitterDef& e) {
  e.trail = {.length = 0.2f, .segments = 5, .width_curve = hump(), .gradient = sunset()};
}

void loop(EmitterDef& e) {
  e.emission = {.duration = 0.4f, .delay = 0.11f, .loop = true, .loop_delay = 0.13f, .rate_curve = hump()};
  e.emission.bursts = {{.time = 0.05f, .count = 9, .repeats = 2, .interval = 0.1f}};
}

EmitterDef spark() {
  EmitterDef emitter = fountain();
  emitter.life = {0.3f, 0.1f};
  return emitter;
}

struct Variation {
  const char* name;
  Change change;
};

// clang-format off
constexpr std::array<Variation, 35> kVariations{{
    {"classic", [](EmitterDef&) {}},
    {"clumped", [](EmitterDef& e) { e.emission.smooth = false; }},
    {"fixed life", [](EmitterDef& e) { e.life = {0.9f, 0}; }},
    {"lifespan 0", [](EmitterDef& e) { e.life = {0, 0.4f}; }},
    {"full pool", [](EmitterDef& e) { e.emission.rate = 900; }},
    {"radial", [](EmitterDef& e) { e.flight.radial_acceleration = {-90, 30}, e.flight.tangential_acceleration = {70, 20}; }},
    {"rotation is direction", [](EmitterDef& e) { e.flight.rotation_is_direction = true; }},
    {"orbit", orbit},
    {"orbit with extras", [](EmitterDef& e) { orbit(e), use_curves(e), use_trail(e), e.sprite.align_to_velocity = true; }},
    {"relative", [](EmitterDef& e) { e.position_type = PositionType::relative; }},
    {"grouped", [](EmitterDef& e) { e.position_type = PositionType::grouped; }},
    {"curves", use_curves},
    {"palette and hue", [](EmitterDef& e) { e.palette = {{1, 0, 0, 1}, {0, 1, 1, 1}, {1, 1, 0, 0.5f}}, e.hue_variance = 50; }},
    {"line", [](EmitterDef& e) { e.shape = {.type = ShapeType::line, .rotation = 20}; }},
    {"box edge", [](EmitterDef& e) { e.shape = {.type = ShapeType::box, .edge = true, .launch_outward = true}; }},
    {"circle", [](EmitterDef& e) { e.shape = {.type = ShapeType::circle, .launch_outward = true}; }},
    {"arc", [](EmitterDef& e) { e.shape = {.type = ShapeType::arc, .inner_radius = 20, .arc_start = 30}; }},
    {"polygon", [](EmitterDef& e) { e.shape = {.type = ShapeType::polygon, .points = {{0, 0}, {60, 5}, {20, 20}, {5, 70}}}; }},
    {"mask", use_mask},
    {"loop and bursts", loop},
    {"prewarm", [](EmitterDef& e) { e.emission.prewarm = 0.5f; }},
    {"by distance", [](EmitterDef& e) { e.emission.per_distance = 0.2f, e.flight.inherit_velocity = 0.5f; }},
    {"flipbook", [](EmitterDef& e) { e.sprite.flipbook = {.columns = 4, .rows = 2, .mode = FlipbookMode::rate, .random_start = true}; }},
    {"stretched", [](EmitterDef& e) { e.sprite = {.aspect = 2, .align_to_velocity = true, .stretch = 0.05f}; }},
    {"newest beneath", [](EmitterDef& e) { e.sprite.newest_on_top = false; }},
    {"trail", use_trail},
    {"mass", [](EmitterDef& e) { e.mass = {1, 0.5f}, e.size_from_mass = true, e.flight.spin_from_velocity = 2, e.forces = {{ForceType::wind, {60, 30}}}; }},
    {"attractor and repeller", [](EmitterDef& e) { e.forces = {{ForceType::attractor, {50, 40}, 2e5f}, {ForceType::repeller, {-20, 30}, 3e5f}}; }},
    {"drag and vortex", [](EmitterDef& e) { e.forces = {{ForceType::drag, {}, 1.5f}, {ForceType::vortex, {10, 30}, 9000}}; }},
    {"turbulence", [](EmitterDef& e) { e.forces = {{.type = ForceType::turbulence, .strength = 300, .scale = 40, .churn = 2}}; }},
    {"mutual", [](EmitterDef& e) { e.max_particles = 50, e.forces = {{ForceType::mutual, {}, 3000}}; }},
    {"line collider", [](EmitterDef& e) { e.colliders = {slope()}; }},
    {"box collider", [](EmitterDef& e) { e.colliders = {{.type = ColliderType::box, .position = {40, 60}, .size = {80, 30}, .rotation = 25}}; }},
    {"hollow circle", [](EmitterDef& e) { e.colliders = {{.type = ColliderType::circle, .hollow = true}}; }},
    {"kill region", [](EmitterDef& e) { e.colliders = {{.type = ColliderType::box, .hollow = true, .response = Response::kill}}; }},
}};
// clang-format on

}  // namespace

EffectDef kitchen_sink() {
  EmitterDef emitter = fountain();
  for (const Change change : {use_curves, use_trail, loop}) change(emitter);
  emitter.max_particles = 40;
  emitter.offset = {5, 8};
  emitter.shape = {.type = ShapeType::ring, .radius = 20, .inner_radius = 10};
  emitter.sprite = {.flipbook = {.columns = 2, .rows = 2}, .align_to_velocity = true, .stretch = 0.02f};
  emitter.forces = {{ForceType::attractor, {30, 40}, 5e4f}, {ForceType::turbulence, {}, 100}};
  emitter.colliders = {slope()};
  return linked(emitter, {.count = 2, .inherit_velocity = 0.3f, .inherit_color = true}, spark());
}

std::vector<Feature> features() {
  std::vector<Feature> all;
  for (const auto& [name, change] : kVariations) {
    EmitterDef emitter = fountain();
    change(emitter);
    all.push_back({name, compiled(emitter)});
  }

  std::mt19937 random(1);
  for (int mix = 0; mix < 8; ++mix) {
    EmitterDef emitter = fountain();
    std::string name = "mix";
    for (int part = 0; part < 6; ++part) {
      const Variation& variation = kVariations[random() % kVariations.size()];
      variation.change(emitter);
      name.append(", ").append(variation.name);
    }
    all.push_back({name, compiled(emitter)});
  }

  EmitterDef late = spark();
  late.offset = {40, 25};
  late.emission.delay = 0.21f;
  all.push_back({"two emitters", compiled(EffectDef{{fountain(), late}})});

  EmitterDef bouncing = fountain();
  bouncing.colliders = {slope()};
  for (const auto& [name, trigger] : {std::pair{"on birth", Trigger::birth}, std::pair{"on death", Trigger::death},
                                      std::pair{"on collision", Trigger::collision}}) {
    const SubEmitter link{.trigger = trigger, .count = 2, .probability = 0.7f, .inherit_velocity = 0.5f};
    all.push_back({name, compiled(linked(bouncing, link, spark()))});
  }
  all.push_back({"kitchen sink", compiled(kitchen_sink())});
  return all;
}

World busy_world(WorldOptions options, int crowd, bool reports) {
  World world(std::move(options));
  std::vector<EffectHandle> handles;
  for (const Feature& feature : features()) {
    EffectDef definition = feature.effect.definition();
    for (EmitterDef& emitter : definition.emitters) emitter.max_particles *= crowd;
    handles.push_back(
        world.play(compiled(definition), {.mask = Mask{1} << (handles.size() % 2), .report_events = reports}));
  }
  world.add_force({ForceType::attractor, {80, 20}, 1e5f}, 1);
  world.add_collider({.type = ColliderType::circle, .position = {90, -40}}, 1);

  for (int frame = 1; frame <= 50; ++frame) {
    const auto f = static_cast<float>(frame);
    for (std::size_t index = 0; index < handles.size(); ++index) {
      if (index % 3 == 0) world.move_to(handles[index], {2 * f, f / 2});
      if (index % 5 == 0) world.set_parent(handles[index], Transform{{-f, 0}, f, {1 + f / 64, 1}});
    }
    if (frame == 20) world.apply_impulse({{10, 10}, 200});
    if (frame == 30) world.burst(handles[0], 7);
    world.update(frame % 2 == 0 ? 0.013f : 0.029f);
  }
  return world;
}

}  // namespace mote::test
