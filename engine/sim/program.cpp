#include "sim/program.hpp"

#include "effect/validate.hpp"
#include "sim/kernels/kernels.hpp"

namespace mote::sim {
namespace {

bool varies(const Varied<float>& value) { return value.variance != 0; }
bool is_used(const Varied<float>& value) { return value.mean != 0 || varies(value); }
float greatest(const Varied<float>& value) { return value.mean + std::abs(value.variance); }

Stages stages_of(const EmitterDef& def) {
  const bool flies = def.motion == Motion::gravity;
  const Flight& flight = def.flight;
  Stages stages;
  stages.add({Stage::rate_curve}, def.emission.duration > 0 && !def.emission.rate_curve.empty());
  stages.add({Stage::timed_bursts}, !def.emission.bursts.empty());
  stages.add({Stage::distance_births}, def.emission.per_distance > 0);
  stages.add({Stage::inherit_velocity}, flies && flight.inherit_velocity != 0);
  stages.add({Stage::orbit}, !flies);
  stages.add({Stage::swirl}, flies && (is_used(flight.radial_acceleration) || is_used(flight.tangential_acceleration)));
  stages.add({Stage::surroundings}, flies && !(def.forces.empty() && def.colliders.empty()));
  stages.add({Stage::speed_curve}, flies && !flight.speed_curve.empty());
  for (const SubEmitter& link : def.sub_emitters) {
    stages.add({Stage::on_birth}, link.trigger == Trigger::birth);
    stages.add({Stage::on_death}, link.trigger == Trigger::death);
    stages.add({Stage::on_collision}, link.trigger == Trigger::collision);
  }
  stages.add({Stage::size_curve}, !def.size_curve.empty());
  stages.add({Stage::spin_curve}, !def.spin_curve.empty());
  stages.add({Stage::gradients}, !def.color_gradient.empty() || !def.alpha_curve.empty());
  stages.add({Stage::flipbook}, def.sprite.flipbook.columns * def.sprite.flipbook.rows > 1);
  stages.add({Stage::align}, def.sprite.align_to_velocity);
  stages.add({Stage::trail}, def.trail.length > 0);
  stages.add({Stage::reverse}, !def.sprite.newest_on_top);
  return stages;
}

/// The streams whose values can differ between two particles of a still emitter.
Streams varying_streams(const EmitterDef& def) {
  using enum Stream;
  const bool flies = def.motion == Motion::gravity;
  Streams streams = kAlwaysStored;
  streams.add({radial}, flies && varies(def.flight.radial_acceleration));
  streams.add({tangential}, flies && varies(def.flight.tangential_acceleration));
  streams.add({mass}, varies(def.mass));
  streams.add({birth_x, birth_y}, def.trail.length > 0);

  const bool size_varies = varies(def.start_size) || (def.size_from_mass && varies(def.mass));
  streams.add({size}, size_varies);
  streams.add({size_change}, def.finish_size.mean != kSameAsStart && (size_varies || varies(def.finish_size)));

  streams.add({rotation}, varies(def.start_rotation) || (flies && def.flight.rotation_is_direction));
  streams.add({rotation_change}, varies(def.start_rotation) || varies(def.finish_rotation) ||
                                     (flies && def.flight.spin_from_velocity != 0));

  const Color start = def.start_color.variance;
  const Color finish = def.finish_color.variance;
  streams.add(kColorStreams, def.hue_variance != 0 || def.palette.size() > 1);
  streams.add({red_blue, red_blue_change}, start.r != 0 || start.b != 0);
  streams.add({red_blue_change}, finish.r != 0 || finish.b != 0);
  streams.add({green_alpha, green_alpha_change}, start.g != 0 || start.a != 0);
  streams.add({green_alpha_change}, finish.g != 0 || finish.a != 0);
  return streams;
}

/// Finds the values that all particles share by giving birth to one.
SharedValues shared_values(const EmitterProgram& program) {
  const Layout everything{.capacity = 1, .stored = kAllStreams};
  Pool probe;
  probe.reset(everything);
  kernels::prepare(program, probe, {0, kMaxLanes}, 0, 0);
  PerStream<float> values;
  for (const Stream stream : kAllStreams) values[stream] = probe[stream][0];
  values[Stream::birth_x] = values[Stream::birth_y] = 0;  // Unused unless stored.
  return {values, kAllStreams.without(program.layout.stored)};
}

float greatest_size_of(const EmitterDef& def) {
  const float finish = def.finish_size.mean == kSameAsStart ? 0 : greatest(def.finish_size);
  const float size = std::max({greatest(def.start_size), finish, 0.0f});
  return def.size_from_mass ? size * std::max(greatest(def.mass), kLeastMass) : size;
}

TrailProgram trail_of(const Trail& trail) {
  if (trail.length <= 0) return {};
  const double ticks = std::max(double{trail.length} * kTicksPerSecond - kTickTolerance, kTickTolerance);
  const double interval = std::ceil(ticks / trail.segments);
  // One more point lies beyond the tail, and one may lie ahead of the clock.
  return {.interval = static_cast<std::uint32_t>(interval),
          .points = static_cast<std::uint32_t>(std::ceil(ticks / interval)) + 2,
          .width = Ramps::from(trail.width_curve),
          .color = ColorRamps::from(trail.gradient)};
}

EmitterProgram compile(const EmitterDef& def) {
  EmitterProgram program{.stages = stages_of(def),
                         .autonomous = def.enabled,
                         .smooth = def.emission.smooth,
                         .gravity = def.flight.gravity,
                         .schedule = Schedule::from(def),
                         .definition = &def,
                         .greatest_size = greatest_size_of(def),
                         .material = material_of(def.sprite),
                         .shape_turn = rotation(def.shape.rotation),
                         .rate_curve = Ramps::from(def.emission.rate_curve),
                         .speed_curve = Ramps::from(def.flight.speed_curve),
                         .size_curve = Ramps::from(def.size_curve),
                         .spin_curve = Ramps::from(def.spin_curve),
                         .trail = trail_of(def.trail)};

  const auto ticks = [](float seconds) { return std::clamp(seconds * kTicksPerSecond, -1e30f, 1e30f); };
  program.life = {varies(def.life) ? ticks(def.life.mean) : counted_life(std::clamp(def.life.mean, 0.0f, 1e9f)),
                  ticks(def.life.variance)};
  const float shortest = std::min(program.life.mean - std::abs(program.life.variance), kLongestLifeTicks);
  program.safe_moments = static_cast<std::int32_t>((std::max(shortest, 0.0f) * 0.999f - 3) * kTickMoments);

  const Flipbook& flipbook = def.sprite.flipbook;
  const int grid = flipbook.columns * flipbook.rows;
  program.frames = static_cast<std::uint32_t>(flipbook.frames > 0 ? std::min(flipbook.frames, grid) : grid);
  program.patches = Patches::from(def.shape, program.material);
  program.gradient = ColorRamps::from(def.color_gradient);
  program.alpha_curve = ColorRamps::from_alpha(def.alpha_curve);
  for (const Force& force : def.forces) program.surroundings.add(force, kEverything);
  for (const Collider& collider : def.colliders) program.surroundings.add(collider, kEverything, {});

  program.layout = {.capacity = static_cast<std::uint32_t>(def.max_particles),
                    .stored = varying_streams(def),
                    .trail_columns = 2 * program.trail.points};
  program.layout.shared = shared_values(program);
  return program;
}

void link_sub_emitters(Program& program) {
  for (EmitterProgram& parent : program.emitters) {
    for (const SubEmitter& settings : parent.definition->sub_emitters) {
      const std::size_t index = detail::find_emitter(program.definition, settings.emitter).value();
      parent.links.push_back({settings, static_cast<std::uint32_t>(index)});
      EmitterProgram& child = program.emitters[index];
      child.autonomous = false;
      child.layout.stored.add(kOriginStreams);
      child.layout.stored.add(kColorStreams, settings.inherit_color);
    }
  }
}

}  // namespace
}  // namespace mote::sim

namespace mote {

Result<Effect> Effect::create(EffectDef definition, const Limits& limits) {
  if (auto valid = detail::validate(definition, limits); !valid) return tl::make_unexpected(valid.error());
  auto program = std::make_shared<sim::Program>();
  program->definition = std::move(definition);
  program->limits = limits;
  program->emitters.reserve(program->definition.emitters.size());
  for (const EmitterDef& emitter : program->definition.emitters) {
    program->emitters.push_back(sim::compile(emitter));
    program->capacity += program->emitters.back().layout.capacity;
    program->prewarm = std::max(program->prewarm, emitter.emission.prewarm);
  }
  sim::link_sub_emitters(*program);
  return Effect(std::move(program));
}

const EffectDef& Effect::definition() const { return program_->definition; }

}  // namespace mote
