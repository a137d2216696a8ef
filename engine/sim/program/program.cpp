#include "sim/program/program.hpp"

#include <functional>

#include "effect/validate.hpp"
#include "sim/program/links.hpp"

namespace mote::sim {
namespace {

bool varies(const Varied<float>& value) { return value.variance != 0; }
bool is_used(const Varied<float>& value) { return value.mean != 0 || varies(value); }
float greatest(const Varied<float>& value) { return value.mean + std::abs(value.variance); }

/// What has changed in an emitter's definition since it was compiled.
struct Change {
  const void* member = nullptr;  ///< Null for everything.
  bool in_list = true;

  template <class... Parts>
  [[nodiscard]] bool touches(const Parts&... parts) const {
    const std::less<const void*> before;
    return member == nullptr || ((!before(member, &parts) && before(member, &parts + 1)) || ...);
  }
};

/// The streams in which cocos2d's own parameters make the particles of a still emitter differ.
Streams varying_streams(const EmitterDef& def) {
  using enum Stream;
  const bool flies = def.motion == Motion::gravity;
  Streams streams;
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
  streams.add({red_blue, red_blue_change}, start.r != 0 || start.b != 0);
  streams.add({red_blue_change}, finish.r != 0 || finish.b != 0);
  streams.add({green_alpha, green_alpha_change}, start.g != 0 || start.a != 0);
  streams.add({green_alpha_change}, finish.g != 0 || finish.a != 0);
  return streams;
}

float greatest_size_of(const EmitterDef& def) {
  const float finish = def.finish_size.mean == kSameAsStart ? 0 : greatest(def.finish_size);
  const float size = std::max({greatest(def.start_size), finish, 0.0f});
  return def.size_from_mass ? size * std::max(greatest(def.mass), kLeastMass) : size;
}

void choose_stages(std::span<const StageInfo> family, const EmitterDef& def, Change change, StageSet& set,
                   Needs& total) {
  const std::uint64_t before = std::exchange(set.used, 0);
  for (std::size_t index = 0; index < family.size(); ++index) {
    const std::optional<Needs> needs = family[index].needs(def);
    if (!needs) continue;
    set.used |= std::uint64_t{1} << index;
    if (family[index].tables != nullptr && (change.in_list || (before >> index & 1U) == 0)) {
      set.tables.resize(std::max(set.tables.size(), index + 1));
      set.tables[index] = family[index].tables(def);
    }
    total.streams.add(needs->streams);
    total.motion = std::max(total.motion, needs->motion);
    total.bases |= needs->bases;
    total.frames |= needs->frames;
    total.size_factor *= needs->size_factor;
    total.speed_factor *= needs->speed_factor;
    total.acceleration += needs->acceleration;
    total.speed += needs->speed;
    total.offset += needs->offset;
    total.stretch += needs->stretch;
    total.turns |= needs->turns;
  }
}

void compile_life(EmitterProgram& program, Varied<float> life) {
  const auto ticks = [](float seconds) { return std::clamp(seconds * kTicksPerSecond, -1e30f, 1e30f); };
  program.life = {varies(life) ? ticks(life.mean) : counted_life(std::clamp(life.mean, 0.0f, 1e9f)),
                  ticks(life.variance)};
  const float shortest = std::min(program.life.mean - std::abs(program.life.variance), kLongestLifeTicks);
  program.safe_age = static_cast<std::int32_t>((std::max(shortest, 0.0f) * 0.999f - 3) * kTickMoments);
}

void compile_trail(EmitterProgram& program, const Trail& trail) {
  const double ticks = std::max(double{trail.length} * kTicksPerSecond - kTickTolerance, kTickTolerance);
  const double interval = std::ceil(ticks / trail.segments);
  program.layout.trail_interval = static_cast<std::uint32_t>(interval);
  // One more point lies beyond the tail, and one may lie ahead of the clock.
  program.layout.trail_points = trail.length > 0 ? static_cast<std::uint32_t>(std::ceil(ticks / interval)) + 2 : 0;
  program.trail_width = Ramps::from(trail.width_curve);
  program.trail_color = ColorRamps::from(trail.gradient);
}

/// The parts that take time or memory to make.
void compile_tables(EmitterProgram& program, const EmitterDef& def, Change change) {
  if (change.touches(def.emission, def.life, def.max_particles)) program.schedule = Schedule::from(def);
  if (change.touches(def.emission.rate_curve)) program.rate_curve = Ramps::from(def.emission.rate_curve);
  if (change.touches(def.flight.speed_curve)) program.speed_curve = Ramps::from(def.flight.speed_curve);
  if (change.touches(def.life)) compile_life(program, def.life);
  if (change.touches(def.trail)) compile_trail(program, def.trail);
  if (change.touches(def.sprite)) program.material = material_of(def.sprite);
  if (change.touches(def.shape.rotation)) program.shape_turn = rotation(def.shape.rotation);
  if (change.touches(def.shape.type, def.shape.size, def.shape.points, def.shape.edge, def.sprite)) {
    program.patches = Patches::from(def.shape, program.material);
  }
  if (change.touches(def.forces, def.colliders)) {
    program.surroundings.clear();
    for (const Force& force : def.forces) program.surroundings.add(force, kEverything);
    for (const Collider& collider : def.colliders) program.surroundings.add(collider, kEverything, {});
  }
}

void compile_emitter(EmitterProgram& program, const EmitterDef& def, Change change, const Catalog& catalog) {
  const bool flies = def.motion == Motion::gravity;
  const Emission& emission = def.emission;
  program.definition = &def;
  compile_tables(program, def, change);
  program.autonomous = def.enabled && !program.triggered;
  program.plain_flow = emission.bursts.empty() && emission.rate_curve.empty() && emission.per_distance <= 0 &&
                       !program.schedule.opens_at_once;
  program.steady_until =
      program.autonomous && program.plain_flow && program.schedule.delay == 0 ? program.schedule.flow : 0;
  program.smooth = emission.smooth;
  program.inherits_velocity = flies && def.flight.inherit_velocity != 0;
  program.swirls = flies && (is_used(def.flight.radial_acceleration) || is_used(def.flight.tangential_acceleration));
  program.reversed = !def.sprite.newest_on_top;
  program.greatest_size = greatest_size_of(def);

  Needs needs{.streams = varying_streams(def), .motion = program.swirls ? MotionModel::stepped : MotionModel::formula};
  choose_stages(catalog.birth_stages, def, change, program.birth_stages, needs);
  choose_stages(catalog.motion_stages, def, change, program.motion_stages, needs);
  choose_stages(catalog.look_stages, def, change, program.look_stages, needs);
  if (program.surroundings.bends_steps(kEverything)) needs.motion = MotionModel::swept;
  program.has_bases = needs.bases;
  program.has_frames = needs.frames;
  program.size_factor = needs.size_factor;

  Layout& layout = program.layout;
  layout.gravity = def.flight.gravity;
  layout.capacity = static_cast<std::uint32_t>(def.max_particles);
  layout.motion = flies ? needs.motion : MotionModel::orbit;
  layout.stored = needs.streams;
  layout.stored.add(step_streams(), layout.motion == MotionModel::swept);
  layout.stored.add(origin_streams(), program.triggered);
  layout.stored.add(color_streams(), program.inherits_color);
  layout.shared = catalog.first_particle(program);
  layout.shared[index_of(Stream::birth_x)] = layout.shared[index_of(Stream::birth_y)] = 0;  // Unused unless stored.
  program.reach = reach_of(program, needs);
}

void add_up(Program& program) {
  program.capacity = 0;
  program.prewarm = 0;
  for (const EmitterProgram& emitter : program.emitters) {
    program.capacity += emitter.layout.capacity;
    program.prewarm = std::max(program.prewarm, emitter.definition->emission.prewarm);
  }
  program.reach = combine_reaches(program);
}

}  // namespace

Result<void> compile(Program& program, const Catalog& catalog) {
  if (Result<void> valid = detail::validate(program.definition, program.limits); !valid) return valid;
  program.emitters.assign(program.definition.emitters.size(), {});
  link_emitters(program);
  std::size_t patches = 0;
  for (std::size_t index = 0; index < program.emitters.size(); ++index) {
    compile_emitter(program.emitters[index], program.definition.emitters[index], {}, catalog);
    patches += program.emitters[index].patches.patches.size();
    if (constexpr std::size_t kMostPatches = 1'000'000; patches > kMostPatches) {
      return failure(Problem::over_limit, detail::emitter_path(index, "emissionShape"),
                     "the effect's masks and polygons make more than " + std::to_string(kMostPatches) +
                         " pieces; use fewer or simpler ones");
    }
  }
  add_up(program);
  return {};
}

void recompile(Program& program, std::size_t emitter, const void* member, bool in_list, const Catalog& catalog) {
  compile_emitter(program.emitters[emitter], program.definition.emitters[emitter], {member, in_list}, catalog);
  add_up(program);
}

}  // namespace mote::sim
