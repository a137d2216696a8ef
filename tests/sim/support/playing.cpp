#include "sim/support/playing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

namespace mote {

void PrintTo(Vec2 v, std::ostream* out) { *out << '(' << v.x << ", " << v.y << ')'; }

void PrintTo(const Particle& p, std::ostream* out) {
  *out << "{emitter " << p.emitter << ", id " << p.id << ", life " << p.life << ", at "
       << testing::PrintToString(p.position) << ", velocity " << testing::PrintToString(p.velocity) << ", size "
       << p.size << ", rotation " << p.rotation << ", colour " << p.color.r << ' ' << p.color.g << ' ' << p.color.b
       << ' ' << p.color.a << '}';
}

namespace test {
namespace {

EmitterDef white_dots(int pool, float life) {
  EmitterDef emitter;
  emitter.max_particles = pool;
  emitter.life.mean = life;
  emitter.start_size.mean = 10;
  emitter.finish_size.mean = kSameAsStart;
  emitter.start_color.mean = emitter.finish_color.mean = {1, 1, 1, 1};
  return emitter;
}

bool agree(const Particle& a, const Particle& b, float tolerance) {
  if (tolerance == 0) return a == b;
  const auto close = [&](float x, float y) { return std::abs(x - y) <= tolerance; };
  return a.emitter == b.emitter && a.id == b.id && close(a.life, b.life) && close(a.size, b.size) &&
         close(a.rotation, b.rotation) && length(a.position - b.position) <= tolerance &&
         length(a.velocity - b.velocity) <= tolerance && is_near(a.color, b.color, tolerance);
}

}  // namespace

EmitterDef puff(int count, float life) {
  EmitterDef emitter = white_dots(count, life);
  emitter.emission.continuous = false;
  emitter.emission.bursts = {{.count = count}};
  return emitter;
}

EmitterDef shot(Vec2 velocity, float life) {
  EmitterDef emitter = puff(1, life);
  emitter.flight.velocity.mean = velocity;
  return emitter;
}

EmitterDef stream(float rate, float life) {
  EmitterDef emitter = white_dots(2000, life);
  emitter.emission.duration = kForever;
  emitter.emission.rate = rate;
  return emitter;
}

EmitterDef fountain() {
  EmitterDef emitter;
  emitter.max_particles = 120;
  emitter.life = {0.9f, 0.4f};
  emitter.emission.duration = kForever;
  emitter.source_position.variance = {12, 5};
  emitter.angle = {80, 35};
  emitter.flight.speed = {140, 50};
  emitter.flight.gravity = {15, -260};
  emitter.start_size = {20, 6};
  emitter.finish_size = {7, 4};
  emitter.start_rotation = {10, 40};
  emitter.finish_rotation = {150, 90};
  emitter.start_color = {{0.8f, 0.5f, 0.2f, 0.9f}, {0.3f, 0.2f, 0.1f, 0.1f}};
  emitter.finish_color = {{0.2f, 0.3f, 0.8f, 0.3f}, {0.1f, 0.2f, 0.3f, 0.1f}};
  return emitter;
}

EffectDef linked(EmitterDef parent, SubEmitter link, EmitterDef child) {
  link.emitter = child.name = "child";
  parent.sub_emitters.push_back(link);
  return {{parent, child}};
}

Effect compiled(const EffectDef& definition) {
  const Result<Effect> effect = Effect::create(definition);
  if (!effect) throw std::runtime_error(to_string(effect.error()));
  return *effect;
}

Effect compiled(const EmitterDef& emitter) { return compiled(EffectDef{{emitter}}); }

Playing::Playing(const Effect& played, const PlayOptions& options, WorldOptions world_options)
    : world(std::move(world_options)), effect(world.play(played, options)) {}

Playing::Playing(const EffectDef& definition, const PlayOptions& options, WorldOptions world_options)
    : Playing(compiled(definition), options, std::move(world_options)) {}

Playing::Playing(const EmitterDef& emitter, const PlayOptions& options, WorldOptions world_options)
    : Playing(compiled(emitter), options, std::move(world_options)) {}

Playing& Playing::step(int frames, int fps) {
  for (int frame = 0; frame < frames; ++frame) world.update(1 / static_cast<float>(fps));
  return *this;
}

std::vector<Particle> Playing::particles_of(std::uint32_t emitter) const {
  std::vector<Particle> found = particles();
  std::erase_if(found, [&](const Particle& particle) { return particle.emitter != emitter; });
  return found;
}

Run Playing::run() {
  for (const Run& found : world.draw_list().runs) {
    if (!found.quads.empty()) return found;
  }
  throw std::runtime_error("no quads are drawn");
}

float length(Vec2 v) { return std::hypot(v.x, v.y); }

Vec2 turned_clockwise(Vec2 v, double degrees) {
  const auto cosine = static_cast<float>(std::cos(degrees * std::numbers::pi / 180));
  const auto sine = static_cast<float>(std::sin(degrees * std::numbers::pi / 180));
  return {v.x * cosine + v.y * sine, v.y * cosine - v.x * sine};
}

std::array<Vec2, 4> corners(const Run& run, std::size_t quad) {
  const Quad& q = run.quads[quad];
  const Mat2 basis = run.bases.empty() ? run.basis : run.bases[quad];
  const float half = static_cast<float>(q.size) * run.size_unit / 2;
  const auto corner = [&](float x, float y) {
    return q.center + basis * turned_clockwise({x * half * run.material->aspect, y * half}, q.rotation * 360.0 / 65536);
  };
  return {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
}

Picture picture_of(World& world) {
  Picture picture;
  for (const Run& run : world.draw_list().runs) {
    for (std::size_t quad = 0; quad < run.quads.size(); ++quad) {
      for (const Vec2 corner : corners(run, quad)) picture.points.push_back(corner);
      picture.colors.push_back(run.quads[quad].color);
    }
    for (const Vertex& vertex : run.ribbon) {
      picture.points.push_back(vertex.position);
      picture.colors.push_back(vertex.color);
    }
    picture.frames.insert(picture.frames.end(), run.frames.begin(), run.frames.end());
  }
  return picture;
}

void Spread::add(double value) {
  count += 1;
  sum += value;
  squares += value * value;
  if (value < min) min = value;
  if (value > max) max = value;
}

double Spread::deviation() const { return std::sqrt(std::max(0.0, squares / count - mean() * mean())); }

testing::AssertionResult is_near(Vec2 actual, Vec2 expected, float tolerance) {
  if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(actual) << " is not near "
                                     << testing::PrintToString(expected);
}

testing::AssertionResult is_near(Color actual, Color expected, float tolerance) {
  const auto close = [&](float Color::* channel) { return std::abs(actual.*channel - expected.*channel) <= tolerance; };
  if (close(&Color::r) && close(&Color::g) && close(&Color::b) && close(&Color::a)) return testing::AssertionSuccess();
  const auto text = [](Color c) { return testing::PrintToString(std::array{c.r, c.g, c.b, c.a}); };
  return testing::AssertionFailure() << text(actual) << " is not near " << text(expected);
}

testing::AssertionResult is_near(Rgba8 actual, Color expected) {
  const auto share = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
  return is_near(Color{share(actual.r), share(actual.g), share(actual.b), share(actual.a)}, expected);
}

testing::AssertionResult are_same(const std::vector<Particle>& actual, const std::vector<Particle>& expected,
                                  float tolerance) {
  if (expected.empty()) return testing::AssertionFailure() << "there are no particles to compare with";
  if (actual.size() != expected.size()) {
    return testing::AssertionFailure() << actual.size() << " particles, not " << expected.size();
  }
  for (std::size_t index = 0; index < actual.size(); ++index) {
    if (agree(actual[index], expected[index], tolerance)) continue;
    return testing::AssertionFailure() << "particle " << index << " is\n  " << testing::PrintToString(actual[index])
                                       << ", not\n  " << testing::PrintToString(expected[index]);
  }
  return testing::AssertionSuccess();
}

}  // namespace test
}  // namespace mote
