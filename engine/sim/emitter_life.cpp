// An emitter's tick: motion, collisions and deaths, and telling others of them.
#include <limits>

#include "sim/emitter.hpp"
#include "sim/mix.hpp"

namespace mote::sim {

void Emitter::tick(const Turn& turn) {
  if (step_overdue_) take_overdue_step(turn.context.parallel_for);
  pool_.fresh = 0;
  emit(turn);
  if (is_pushed(turn)) start_stepping();
  pool_.now += kMomentsPerTick;
  if (pool_.begin == pool_.end) return;

  if (can_put_off_step(turn)) {
    step_overdue_ = pool_.stepped;
  } else {
    step(turn);
  }
  retire(turn);
}

void Emitter::step(const Turn& turn) {
  if (pool_.stepped) {
    const Surroundings& world = turn.context.world;
    if (program_->surroundings.attracted != 0) attract(turn, program_->surroundings, inverse(path_.to));
    if ((world.attracted & turn.mask) != 0) attract(turn, world, outer_);
    move(turn, pool_.used());
  }
  announce_births(turn, pool_.fresh_slots());
  handle_hits(turn);
  note_trail_if_due(turn.tick + 1, pool_.used());
}

/// Whether anything but steady gravity moves the particles.
inline bool Emitter::is_pushed(const Turn& turn) const {
  const Stages stages = program_->stages;
  return stages.has_any({Stage::swirl, Stage::surroundings, Stage::speed_curve}) ||
         (turn.context.world.acts_on(turn.mask) && !stages.has(Stage::orbit));
}

inline bool Emitter::can_put_off_step(const Turn& turn) const {
  using enum Stage;
  return !program_->stages.has_any({surroundings, speed_curve, on_birth, on_death, trail}) &&
         !turn.context.world.acts_on(turn.mask) && turn.reports_as == EffectHandle{} && !pool_.stores(Stream::step_x);
}

void Emitter::take_overdue_step(const ParallelFor* parallel_for) {
  if (!hand_over_step()) return;
  share_out(pool_.used(), 1, parallel_for,
            [&](Slots part, std::size_t) { kernels::advance_freely(*program_, pool_, part); });
}

void Emitter::start_stepping() {
  if (!pool_.stepped) kernels::settle(*program_, pool_);
}

void Emitter::remember_steps() {
  if (pool_.stores(Stream::step_x)) return;
  pool_.store(kStepStreams);
  for (std::uint32_t slot = pool_.begin; slot < pool_.end; ++slot) {
    pool_[Stream::step_x][slot] = pool_[Stream::prior_step_x][slot] = pool_[Stream::velocity_x][slot] * kTick;
    pool_[Stream::step_y][slot] = pool_[Stream::prior_step_y][slot] = pool_[Stream::velocity_y][slot] * kTick;
  }
}

void Emitter::move(const Turn& turn, Slots slots) {
  if (!pool_.stepped) return;
  const Context& context = turn.context;
  const Stages stages = program_->stages;
  if (stages.has(Stage::speed_curve) || context.world.bends_steps(turn.mask) ||
      (stages.has(Stage::surroundings) && program_->surroundings.bends_steps(kEverything))) {
    remember_steps();
    context.worker().expect_events(program_->layout.capacity);
  }
  const kernels::Outside outside{&context.world,   turn.mask, outer_,
                                 context.boundary, turn.tick, turn.first_world_tick + turn.tick};
  const bool list_bounces = turn.reports_as != EffectHandle{} || stages.has(Stage::on_collision);
  std::vector<kernels::Hit>& hits = context.worker().hits;
  const std::uint32_t jobs = share_out(slots, 1, context.parallel_for, [&](Slots part, std::size_t job) {
    kernels::advance(*program_, pool_, part, outside, list_bounces, context.workers[job].hits);
  });
  for (Worker& other : context.workers.subspan(1, jobs - 1)) {
    hits.insert(hits.end(), other.hits.begin(), other.hits.end());
    other.hits.clear();
  }
}

/// `to_space` leads from where particles are left behind to where the forces stand.
void Emitter::attract(const Turn& turn, const Surroundings& surroundings, const Affine& to_space) {
  Worker& worker = turn.context.worker();
  list(worker, pool_.used(), kernels::Who::living);
  // The emitter's own axes are exact, and the same wherever it stands, if its particles all share them.
  const bool own_axes = &surroundings == &program_->surroundings && !pool_.stores(Stream::origin_x);
  const auto frame_of = [&](std::uint32_t slot) { return own_axes ? Affine{} : to_space * pool_.frame(slot); };
  worker.bodies.clear();
  for (const std::uint32_t slot : worker.slots) {
    const Vec2 position{pool_[Stream::x][slot], pool_[Stream::y][slot]};
    worker.bodies.push_back({frame_of(slot) * position, *pool_.values(Stream::mass, slot)});
  }
  const Mask mask = &surroundings == &program_->surroundings ? kEverything : turn.mask;
  for (const auto& [force, felt_by] : surroundings.forces) {
    if (force.type != ForceType::mutual || (felt_by & mask) == 0) continue;
    const std::span<const Vec2> accelerations = worker.attraction.solve(worker.bodies, force);
    for (std::size_t k = 0; k < accelerations.size(); ++k) {
      const std::uint32_t slot = worker.slots[k];
      const Vec2 kick = (own_axes ? accelerations[k] : inverse(frame_of(slot).basis) * accelerations[k]) * kTick;
      pool_[Stream::velocity_x][slot] += kick.x;
      pool_[Stream::velocity_y][slot] += kick.y;
    }
  }
}

void Emitter::handle_hits(const Turn& turn) {
  Worker& worker = turn.context.worker();
  if (worker.hits.empty()) return;
  if (turn.reports_as != EffectHandle{} || !program_->links.empty()) {
    worker.slots.clear();
    for (const kernels::Hit& hit : worker.hits) worker.slots.push_back(hit.slot);
    inspect(turn.context);
    for (std::size_t k = 0; k < worker.hits.size(); ++k) {
      const kernels::Hit& hit = worker.hits[k];
      announce(turn, Trigger::collision, worker.particles[k], &hit);
      if (hit.fatal) announce(turn, Trigger::death, worker.particles[k], &hit);
    }
  }
  for (const kernels::Hit& hit : worker.hits) {
    if (!hit.fatal) continue;
    pool_[Stream::pace][hit.slot] = std::numeric_limits<float>::infinity();
    pool_.mature = std::max(pool_.mature, hit.slot + 1);
  }
  worker.hits.clear();
}

inline void Emitter::retire(const Turn& turn) {
  constexpr std::uint32_t kLeap = kMaxLanes;  // Taking a few for mortal too early costs less than a look at each.
  const float* const births = pool_[Stream::birth];
  std::uint32_t mature = pool_.mature;
  while (mature < pool_.end && moments_between(std::bit_cast<Moment>(births[mature]), pool_.now) >= safe_moments_) {
    mature += std::max(kLeap, (mature - pool_.mature) / 2);
  }
  pool_.mature = std::min(mature, pool_.end);

  if (turn.reports_as != EffectHandle{} || program_->stages.has(Stage::on_death)) announce_deaths(turn);
  if (pool_.begin < pool_.mature) kernels::take_census(pool_);
}

void Emitter::announce_deaths(const Turn& turn) {
  list(turn.context.worker(), {pool_.begin, pool_.mature}, kernels::Who::just_died);
  inspect(turn.context);
  for (const Particle& particle : turn.context.worker().particles) announce(turn, Trigger::death, particle);
}

/// `tick` is the number simulated.
void Emitter::note_trail_if_due(std::int64_t tick, Slots slots) {
  const TrailProgram& trail = program_->trail;
  if (!program_->stages.has(Stage::trail) || tick % trail.interval != 0) return;
  note_trail(static_cast<std::uint32_t>(tick / trail.interval % trail.points), slots);
}

void Emitter::note_trail(std::uint32_t point, Slots slots) {
  kernels::record_positions(subject({}, 0), slots, pool_.column(2 * point), pool_.column(2 * point + 1));
}

void Emitter::blast(const Impulse& impulse, float lead) {
  if (program_->stages.has(Stage::orbit) || pool_.live == 0) return;
  take_overdue_step();
  // A pool that is pushed once is stepped from then on, so leave it alone if the blast cannot reach it.
  if (!pool_.stepped && !kernels::reaches(impulse, *program_, pool_, outer_)) return;
  start_stepping();
  kernels::blast(pool_, impulse, outer_, lead);
}

/// Fills the worker's `slots`.
void Emitter::list(Worker& worker, Slots slots, kernels::Who who) const {
  std::array<std::uint32_t, kBlock> found;
  worker.expect_events(program_->layout.capacity);
  worker.slots.clear();
  for (std::uint32_t first = slots.first; first < slots.last; first += kBlock) {
    const Slots block{first, std::min(first + kBlock, slots.last)};
    worker.slots.insert(worker.slots.end(), found.begin(),
                        found.begin() + kernels::find(pool_, block, who, 0, found.data()));
  }
}

/// Fills the worker's `particles` from its `slots`, as they are at the end of the last tick.
void Emitter::inspect(const Context& context) const {
  Worker& worker = context.worker();
  worker.particles.clear();
  kernels::inspect(subject({}, 0), worker.slots, worker.particles);
}

void Emitter::announce(const Turn& turn, Trigger trigger, const Particle& particle, const kernels::Hit* hit) const {
  const Context& context = turn.context;
  Worker& worker = context.worker();
  const kernels::Hit event =
      hit != nullptr ? *hit : kernels::Hit{.position = particle.position, .velocity = particle.velocity};
  if (turn.reports_as != EffectHandle{} && trigger != Trigger::birth) {
    (trigger == Trigger::death ? worker.events.deaths : worker.events.collisions)
        .push_back({turn.reports_as, index_, particle.id, context.boundary(event.position),
                    context.boundary(event.velocity), context.boundary(event.normal), event.collider});
  }
  std::uint64_t chance = mix(seed_, particle.id);
  for (const Link& link : program_->links) {
    chance = mix(chance, link.emitter);
    if (link.settings.trigger != trigger || static_cast<float>(chance >> 40U) * 0x1p-24f >= link.settings.probability)
      continue;
    // They start just off the surface, lest rounding put them behind it, and inherit the velocity that leaves it.
    constexpr float kClearance = 0.01f;
    worker.sparks.push_back({&link, event.position + event.normal * kClearance, particle.velocity, particle.color});
  }
}

}  // namespace mote::sim
