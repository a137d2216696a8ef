#include "sim/tick/tick.hpp"

#include "sim/storage/lookahead.hpp"
#include "sim/tick/emit.hpp"
#include "sim/tick/events.hpp"
#include "sim/tick/kernels.hpp"
#include "sim/tick/placement.hpp"

namespace mote::sim {
namespace {

/// `to_space` leads from where particles are left behind to where the forces stand.
void attract(Emitter& emitter, Worker& worker, const Surroundings& surroundings, Mask mask, const Affine& to_space) {
  Pool& pool = emitter.pool;
  // The emitter's own axes are exact, and the same wherever it stands, if its particles all share them.
  const bool own_axes = &surroundings == &emitter.program->surroundings && !pool.stores(Stream::origin_x);
  const auto map_of = [&](std::uint32_t slot) { return own_axes ? Affine{} : to_space * pool.anchor(slot); };
  worker.expect_events(pool.layout().capacity);
  worker.slots.clear();
  worker.bodies.clear();
  for (std::uint32_t slot = pool.begin; slot < pool.end; ++slot) {
    if (!pool.is_alive(slot) || pool.is_stillborn(slot)) continue;
    worker.slots.push_back(slot);
    worker.bodies.push_back(
        {map_of(slot) * Vec2{pool(Stream::x, slot), pool(Stream::y, slot)}, pool.value(Stream::mass, slot)});
  }
  for (const auto& [force, felt_by] : surroundings.forces) {
    if (force.type != ForceType::mutual || (felt_by & mask) == 0) continue;
    const std::span<const Vec2> accelerations = worker.attraction.solve(worker.bodies, force);
    for (std::size_t k = 0; k < accelerations.size(); ++k) {
      const std::uint32_t slot = worker.slots[k];
      const Vec2 kick = (own_axes ? accelerations[k] : inverse(map_of(slot).basis) * accelerations[k]) * kTick;
      pool(Stream::velocity_x, slot) += kick.x;
      pool(Stream::velocity_y, slot) += kick.y;
    }
  }
}

/// Lets the pool move as its program and the world's forces and colliders need.
inline void match_motion(Emitter& emitter, const Tick& tick) {
  const Surroundings& world = tick.context.world;
  MotionModel wanted = emitter.program->layout.motion;
  if (world.acts_on(tick.instance.mask)) [[unlikely]] {
    wanted = std::max(wanted, world.bends_steps(tick.instance.mask) ? MotionModel::swept : MotionModel::stepped);
  }
  if (emitter.pool.motion < wanted) raise_motion(emitter.pool, wanted, emitter.program->layout.gravity);
}

/// Steps some slots, and leaves what they hit in the worker's list.
void move(Emitter& emitter, const Tick& tick, Slots slots) {
  const TickContext& context = tick.context;
  std::vector<Hit>& hits = context.worker().hits;
  if (emitter.pool.motion == MotionModel::swept) context.worker().expect_events(emitter.pool.layout().capacity);
  const std::uint32_t jobs = context.parallel_for != nullptr ? jobs_for(slots.size()) : 1;
  if (jobs == 1) {
    step(emitter, slots, tick, hits);
  } else {
    run_jobs(context.parallel_for, jobs,
             [&](std::size_t job) { step(emitter, part_of(slots, job, jobs), tick, context.workers[job].hits); });
    for (Worker& other : context.workers.subspan(1, jobs - 1)) {
      hits.insert(hits.end(), other.hits.begin(), other.hits.end());
      other.hits.clear();
    }
  }
}

void handle_hits(Emitter& emitter, const Tick& tick) {
  std::vector<Hit>& hits = tick.context.worker().hits;
  announce_hits(emitter, tick, hits);
  for (const Hit& hit : hits) {
    if (hit.fatal) emitter.pool.kill(hit.slot);
  }
  hits.clear();
}

inline void note_trails(Pool& pool, std::int64_t simulated_ticks, Slots slots) {
  const Layout& layout = pool.layout();
  if (layout.trail_points == 0 || simulated_ticks % layout.trail_interval != 0) return;
  const auto point = static_cast<std::uint32_t>(simulated_ticks / layout.trail_interval % layout.trail_points);
  record_positions(pool, slots, pool.trail_offset(point));
}

/// Forgets those that died in the last tick, and the pages that they leave empty.
inline void begin_tick(Pool& pool) {
  if (pool.lingering == 0 && pool.fresh == 0) return;
  PageMasks* masks = &pool.masks(pool.begin);
  for (; pool.begin + kPageSlots <= pool.end && masks->alive == 0; pool.begin += kPageSlots) *masks++ = {};
  for (std::uint32_t page = pool.begin; page < pool.end; page += kPageSlots, ++masks) masks->was_alive = masks->alive;
  pool.lingering = pool.fresh = 0;
}

/// The rest of a tick, for an emitter that has sub-emitters or reports events.
HWY_NOINLINE void retire_and_announce(Emitter& emitter, const Tick& tick) {
  Worker& worker = tick.context.worker();
  worker.expect_events(emitter.pool.layout().capacity);
  const Slots fresh = emitter.pool.fresh_slots();
  announce_births(emitter, tick, {fresh.first - (tick.index == 0 ? emitter.opening_births : 0), fresh.last});
  handle_hits(emitter, tick);
  retire(emitter, worker.slots);
  announce_deaths(emitter, tick, worker.slots);
}

HWY_INLINE void run_tick(Emitter& emitter, const Tick& tick) {
  const EmitterProgram& program = *emitter.program;
  Pool& pool = emitter.pool;
  begin_tick(pool);
  emit(emitter, tick);
  match_motion(emitter, tick);
  pool.now += kMomentsPerTick;
  if (pool.live == 0) return;

  if (pool.motion >= MotionModel::stepped) {
    const Surroundings& world = tick.context.world;
    Worker& worker = tick.context.worker();
    if (program.surroundings.attracted != 0) {
      attract(emitter, worker, program.surroundings, kEverything, inverse(emitter.path.to));
    }
    if ((world.attracted & tick.instance.mask) != 0) attract(emitter, worker, world, tick.instance.mask, emitter.outer);
    move(emitter, tick, pool.used());
  }
  if (program.has_links || tick.reports()) {
    retire_and_announce(emitter, tick);
  } else {
    if (pool.motion == MotionModel::swept) handle_hits(emitter, tick);
    retire(emitter);
  }
  note_trails(pool, tick.index - tick.instance.skipped_ticks + 1, pool.used());
}

/// For particles born within a tick that has already been simulated.
void finish_tick_for(Emitter& emitter, const Tick& tick, Slots slots) {
  if (slots.size() == 0) return;
  if (emitter.pool.motion >= MotionModel::stepped) {
    match_motion(emitter, tick);
    move(emitter, tick, slots);
  }
  announce_births(emitter, tick, slots);
  handle_hits(emitter, tick);
  note_trails(emitter.pool, tick.instance.clock.ticks, slots);
  std::vector<std::uint32_t>& died = tick.context.worker().slots;
  retire(emitter, died);
  announce_deaths(emitter, tick, died);
}

/// Call before the ticks of an update if the emitter has moved lately. The last tick may reach into the update.
HWY_NOINLINE void revisit_last_tick(Emitter& emitter, const Tick& tick) {
  const EmitterProgram& program = *emitter.program;
  if (!program.autonomous || tick.span.lead <= kTickTolerance) return;
  // Those that the clock has yet to reach take their place from this update's path.
  const Slots fresh = emitter.pool.fresh_slots();
  for (std::uint32_t slot = fresh.first; slot < fresh.last; ++slot) {
    if (emitter.pool.is_alive(slot) && tick.span.offset_of(placing_time(emitter.pool.birth(slot))) > 0) {
      place(emitter, {slot, slot + 1}, tick.span);
    }
  }
  if (!tick.instance.stopped && program.schedule.flows(tick.index - 1)) {
    finish_tick_for(emitter, tick, emit_by_distance(emitter, tick, emitter.pool.now - kMomentsPerTick));
  }
}

Clock after(const Clock& clock, double ticks) {
  return ticks > 0 ? clock.after(std::min(ticks, kLongestRun * kTicksPerSecond)) : clock;
}

/// `stretch` is the real time over the time simulated.
HWY_INLINE void run(Tick tick, Clock later, double stretch) {
  Instance& instance = tick.instance;
  const std::span<const std::uint32_t> order = instance.program->tick_order;
  if (instance.moved || instance.moved_lately) {
    const double length = later.ticks_since(instance.clock);
    if (length <= 0) return;
    if (later.ticks > 0) retract_opening(instance);  // The tick emits it again, with the velocity of the move.
    tick.span = {.base = static_cast<Moment>(instance.clock.ticks) * kMomentsPerTick,
                 .lead = static_cast<float>(instance.clock.ahead),
                 .ticks = static_cast<float>(length),
                 .distance = sim::length(instance.world_position() - instance.last_position)};
    measure_velocities(instance, static_cast<float>(length * stretch));
    for (const std::uint32_t index : order) revisit_last_tick(instance.emitters[index], tick);
  }
  for (const std::int64_t end = later.ticks + instance.skipped_ticks; tick.index < end; ++tick.index) {
    for (const std::uint32_t index : order) run_tick(instance.emitters[index], tick);
  }
  instance.clock = later;
}

}  // namespace

void advance(Instances& instances, Order::Batch batch, Elapsed elapsed, const TickContext& context) {
  const double stretch = elapsed.real / elapsed.simulated;
  const Clock usual = after({}, elapsed.simulated);
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (const Pool* const later = prefetch_effects(instances, batch, index)) prefetch_for_tick(*later);
    Order::Entry& entry = batch[index];
    Instance& instance = instances[entry.handle];
    if (!instance.paused) {
      const Clock& clock = instance.clock;
      const bool is_usual = clock.ahead == 0 && instance.time_scale == 1;
      run({.context = context, .instance = instance, .reports_as = instance.reports ? entry.handle : EffectHandle{}},
          is_usual ? Clock{clock.ticks + usual.ticks, usual.ahead}
                   : after(clock, elapsed.simulated * instance.time_scale),
          stretch);
    }
    if (instance.moved) arrive(instance);
    entry.particles = instance.particle_count();
    const bool playing = entry.particles > 0 || instance.is_playing();
    if (std::exchange(instance.was_playing, playing) && !playing)
      context.worker().events.finished.push_back(entry.handle);
  }
}

void run_unseen(Instance& instance, double ticks, const TickContext& context) {
  run({context, instance}, after(instance.clock, ticks), 1);
}

void burst(Emitter& emitter, const Tick& tick, std::uint32_t count) {
  if (!emitter.program->definition->enabled) return;
  const Slots slots = emit_burst(emitter, tick, count);
  if (tick.instance.clock.lead() > 0) {
    finish_tick_for(emitter, tick, slots);
  } else {
    announce_births(emitter, tick, slots);
  }
}

}  // namespace mote::sim
