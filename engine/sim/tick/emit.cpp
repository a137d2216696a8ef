#include "sim/tick/emit.hpp"

#include "sim/tick/kernels.hpp"

namespace mote::sim {
namespace {

/// Scales two 16-bit channels, which are signed in a stream of changes.
float scaled_channels(float packed, float low_factor, float high_factor) {
  const auto channels = std::bit_cast<std::array<std::int16_t, 2>>(packed);
  return std::bit_cast<float>(std::array{static_cast<std::int16_t>(static_cast<float>(channels[0]) * low_factor),
                                         static_cast<std::int16_t>(static_cast<float>(channels[1]) * high_factor)});
}

void multiply_colors(Pool& pool, Slots slots, Color by) {
  const auto scale = [&](Stream start, Stream change, float low, float high) {
    for (std::uint32_t slot = slots.first; slot < slots.last; ++slot) {
      pool(start, slot) = scaled_channels(pool(start, slot), low, high);
      pool(change, slot) = scaled_channels(pool(change, slot), low, high);
    }
  };
  scale(Stream::red_blue, Stream::red_blue_change, by.r, by.b);
  scale(Stream::green_alpha, Stream::green_alpha_change, by.g, 1);
}

/// `velocity` is in the space that particles are left behind in.
void add_velocity(Emitter& emitter, Slots slots, Vec2 velocity) {
  if (emitter.pool.motion == MotionModel::orbit) return;
  const Vec2 own = inverse(emitter.path.to.basis) * velocity;
  for (std::uint32_t slot = slots.first; slot < slots.last; ++slot) {
    emitter.pool(Stream::velocity_x, slot) += own.x;
    emitter.pool(Stream::velocity_y, slot) += own.y;
  }
}

/// Rolls the dice for at least `count` more slots, to the end of a page, so that slow emitters use whole vectors too.
void roll_ahead(Emitter& emitter, std::uint32_t count) {
  Pool& pool = emitter.pool;
  if (pool.end + count > pool.slots()) pool.compact(count);
  const Slots blank{pool.rolled, round_up(pool.end + count, kPageSlots)};
  initialise(emitter, blank, emitter.next_id + (blank.first - pool.end));
  pool.rolled = blank.last;
}

/// `weight` is how many particles each stands for.
Slots append(Emitter& emitter, std::uint32_t count, float weight) {
  Pool& pool = emitter.pool;
  if (pool.end + count > pool.rolled) roll_ahead(emitter, count);
  if (weight != emitter.weight) {
    emitter.weight += (weight - emitter.weight) * (static_cast<float>(count) / static_cast<float>(pool.live + count));
  }
  emitter.next_id += count;
  return pool.append(count);
}

Slots give_birth(Emitter& emitter, const Tick& tick, Moment tick_start, const Births& births, bool spread,
                 float weight) {
  if (births.count == 0) return {};
  const Slots slots = append(emitter, births.count, weight);
  for (std::uint32_t k = 0; k < births.count; ++k) {
    const float instant = (births.first + births.spacing * static_cast<float>(k)) * kTickMoments + 0.5f;
    const auto delay = static_cast<std::int32_t>(std::min(std::max(instant, 1.0f), kTickMoments - 1));
    emitter.pool(Stream::birth, slots.first + k) =
        std::bit_cast<float>(tick_start + (spread ? static_cast<Moment>(delay) : 0));
  }
  if (!emitter.shares_anchor) place(emitter, slots, tick.span);
  if (emitter.program->inherits_velocity) {
    add_velocity(emitter, slots, emitter.velocity * emitter.program->definition->flight.inherit_velocity);
  }
  return slots;
}

/// `first` is in ticks from `tick_start`; 0 is not spread.
Slots give_birth_at_once(Emitter& emitter, const Tick& tick, Moment tick_start, double count, float first) {
  const double wanted = std::min<double>(count, emitter.program->layout.capacity);
  const double allowed = std::ceil(wanted * share_for(emitter, tick.context.budget_share));
  if (allowed <= 0) return {};
  const Births births{.count = std::min(static_cast<std::uint32_t>(allowed), room_in(emitter, 1)), .first = first};
  return give_birth(emitter, tick, tick_start, births, first > 0, static_cast<float>(wanted / allowed));
}

/// `seconds` is the tick's length, times any factor on the rate.
inline void emit_at_rate(Emitter& emitter, const Tick& tick, float seconds, bool spread) {
  BirthCounter& counter = emitter.by_time;
  const float rate = counter.rate();
  float share = 1;
  if (tick.context.budget_share < 1) {
    share = share_for(emitter, tick.context.budget_share);
    // A slow emitter's first birth is not held back, or a budget would do away with effects of a single particle.
    if (emitter.next_id > 0 || rate * kTick > 1) seconds *= share;
  }
  bool skipped = tick.instance.emission_paused;
  const bool makes_up = emitter.rate_owed != 0;
  if (makes_up) {
    const float due = (skipped ? 0 : attainable_rate(emitter, rate)) + emitter.rate_owed;
    counter.set_rate(std::max(due, 0.0f));
    emitter.rate_owed = std::min(due, 0.0f);
    skipped = false;
  }
  const Births births = counter.run(seconds, room_in(emitter, share));
  if (makes_up) counter.set_rate(rate);
  if (!skipped && births.count > 0) give_birth(emitter, tick, emitter.pool.now, births, spread, 1 / share);
}

float curved_tick(const EmitterProgram& program, std::int64_t phase) {
  const Emission& emission = program.definition->emission;
  if (emission.duration <= 0 || emission.rate_curve.empty()) return kTick;
  return kTick * evaluate(program.rate_curve, (static_cast<float>(phase) + 0.5f) * kTick / emission.duration);
}

/// Timed bursts, and emission that is over in a tick. `phase` is the tick's place in its cycle.
void emit_at_once(Emitter& emitter, const Tick& tick, std::int64_t phase) {
  const EmitterProgram& program = *emitter.program;
  if (!tick.instance.emission_paused) {
    give_birth_at_once(emitter, tick, emitter.pool.now, burst_count(program.definition->emission.bursts, phase), 0);
  }
  if (phase == 0 && program.schedule.opens_at_once) emit_at_rate(emitter, tick, curved_tick(program, 0), false);
}

}  // namespace

float share_for(const Emitter& emitter, float budget_share) {
  // One rocket more or less is all of its sparks more or less, so it is the sparks that are thinned.
  constexpr float kFewParents = 8;
  const EmitterProgram& program = *emitter.program;
  if (!program.has_links || budget_share >= 1) return budget_share;
  const float flowing = emitter.by_time.rate() * program.life.mean * kTick;
  const bool flows_only = program.autonomous && program.plain_flow;
  const float parents = std::min(flows_only ? flowing : kFarthest, static_cast<float>(program.layout.capacity));
  return parents <= kFewParents ? 1 : budget_share;
}

void place(Emitter& emitter, Slots slots, const UpdateSpan& span) {
  Pool& pool = emitter.pool;
  const Path& path = emitter.path;
  // While the emitter stands still, all its particles share one anchor, and none is stored.
  if (pool.live + pool.lingering == slots.size()) pool.share_anchor(path.to);
  const Affine& shared = pool.shared_anchor();
  if (!pool.stores(Stream::origin_x) && (path.to != shared || path.from != shared)) pool.store(origin_streams());
  if (!pool.stores(Stream::basis_xx) && (path.to.basis != shared.basis || path.from.basis != shared.basis)) {
    pool.store(basis_streams());
  }
  emitter.shares_anchor = !pool.stores(Stream::origin_x);
  if (emitter.shares_anchor) return;
  for (std::uint32_t slot = slots.first; slot < slots.last; ++slot) {
    pool.set_anchor(slot, path.at(span.fraction_at(placing_time(pool.birth(slot)))));
  }
}

void emit_by_schedule(Emitter& emitter, const Tick& tick) {
  const EmitterProgram& program = *emitter.program;
  const std::optional<std::int64_t> phase = program.schedule.phase(tick.index);
  const bool flows = phase && *phase < program.schedule.flow;
  if (!flows) emitter.rate_owed = 0;
  if (!phase || tick.instance.stopped || !program.autonomous) return;
  if (!program.plain_flow && (tick.index > 0 || !tick.instance.opened)) emit_at_once(emitter, tick, *phase);
  if (!flows) return;
  if (*phase > 0 || !program.schedule.opens_at_once) {
    emit_at_rate(emitter, tick, curved_tick(program, *phase), program.smooth);
  }
  emit_by_distance(emitter, tick, emitter.pool.now);
}

void emit_evenly(Emitter& emitter, const Tick& tick, const Births& births) {
  give_birth(emitter, tick, emitter.pool.now, births, emitter.program->smooth, 1);
}

void show_opening(Instance& instance, const TickContext& context) {
  if (instance.clock.ticks > 0 || instance.stopped || instance.emission_paused) return;
  instance.opened = true;
  for (Emitter& emitter : instance.emitters) {
    const EmitterProgram& program = *emitter.program;
    const std::uint32_t first_id = emitter.next_id;
    if (program.autonomous && !program.plain_flow && program.schedule.delay == 0)
      emit_at_once(emitter, {context, instance}, 0);
    emitter.opening_births = emitter.next_id - first_id;
  }
}

void retract_opening(Instance& instance) {
  if (instance.clock.ticks > 0 || !std::exchange(instance.opened, false)) return;
  for (Emitter& emitter : instance.emitters) {
    emitter.pool.take_back(emitter.opening_births);
    emitter.next_id -= std::exchange(emitter.opening_births, 0);
    emitter.by_time.rewind();
    emitter.shares_anchor = false;
  }
}

Slots emit_by_distance(Emitter& emitter, const Tick& tick, Moment tick_start) {
  const UpdateSpan& span = tick.span;
  if (span.distance == 0 || emitter.by_distance.rate() <= 0 || tick.instance.emission_paused) return {};
  const float share = share_for(emitter, tick.context.budget_share);
  const float offset = span.offset_of(tick_start);
  const float start = std::max(-offset, 0.0f);
  const float length = std::min(span.ticks - offset, 1.0f) - start;
  const std::uint32_t room = room_in(emitter, share);
  const Births births = emitter.by_distance.run(span.distance * length / span.ticks * share, room, start, length);
  if (births.count == room) emitter.by_distance.drop_backlog();  // Ground already covered cannot be made up for.
  return give_birth(emitter, tick, tick_start, births, true, 1 / share);
}

Slots emit_burst(Emitter& emitter, const Tick& tick, std::uint32_t count) {
  const float lead = tick.instance.clock.lead();
  if (lead == 0) return give_birth_at_once(emitter, tick, emitter.pool.now, count, 0);
  // On the last moment at or before the clock, so that they show at once.
  const float instant = std::max(std::floor((1 - lead) * kTickMoments - 0.01f), 0.5f) / kTickMoments;
  return give_birth_at_once(emitter, tick, emitter.pool.now - kMomentsPerTick, count, instant);
}

Slots emit_for_parent(Emitter& emitter, const Tick& tick, const SubEmitRequest& request) {
  const EmitterProgram& program = *emitter.program;
  const SubEmitter& settings = request.settings;
  Pool& pool = emitter.pool;
  // As far as the parents have been thinned already, their children need not be.
  const float share = share_for(emitter, tick.context.budget_share);
  const float kept = std::min(share * request.weight, 1.0f);
  const double wanted = std::min<double>(settings.count, program.layout.capacity);
  const auto count = std::min(static_cast<std::uint32_t>(wanted * kept + request.chance), room_in(emitter, share));
  if (count == 0 || !program.definition->enabled) return {};

  // They appear at the instant when a dying parent vanishes, unless they take the slots of others that do so.
  const bool waits = program.smooth && pool.live + pool.lingering + count <= pool.slots();
  const Slots slots = append(emitter, count, request.weight / kept);
  const Affine from_world = inverse(emitter.outer);
  const Mat2& basis = emitter.path.to.basis;
  const Affine anchor{basis, from_world * request.position + basis * program.definition->offset};
  if (pool.live + pool.lingering == count) pool.share_anchor(anchor);
  if (basis != pool.shared_anchor().basis && !pool.stores(Stream::basis_xx)) pool.store(basis_streams());
  for (std::uint32_t slot = slots.first; slot < slots.last; ++slot) {
    pool(Stream::birth, slot) = std::bit_cast<float>(pool.now + (waits ? request.delay : 0));
    pool.set_anchor(slot, anchor);
  }
  if (program.inherits_velocity || settings.inherit_velocity != 0) {
    add_velocity(emitter, slots,
                 from_world.basis * request.velocity * settings.inherit_velocity +
                     emitter.velocity * program.definition->flight.inherit_velocity);
  }
  if (settings.inherit_color) multiply_colors(pool, slots, request.color);
  return slots;
}

}  // namespace mote::sim
