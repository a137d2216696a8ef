// When and where an emitter's particles are born.
#include <hwy/base.h>

#include "sim/emitter.hpp"

namespace mote::sim {
namespace {

std::uint32_t at_most(double count, std::uint32_t room) {
  return static_cast<std::uint32_t>(std::min<double>(count, room));
}

/// A birth that is spread is shown from its own instant, and one that is not from the very start of its tick.
bool is_spread(Moment birth) { return birth % kMomentsPerTick != 0; }

/// When a particle takes its place from the emitter's path. As in cocos2d-x, a clump takes it at the tick's end.
Moment placing_time(Moment birth) { return is_spread(birth) ? birth : birth + kMomentsPerTick; }

/// Scales two 16-bit channels, which are signed in a stream of changes.
float scaled_channels(float packed, float low_factor, float high_factor) {
  const auto channels = std::bit_cast<std::array<std::int16_t, 2>>(packed);
  return std::bit_cast<float>(std::array{static_cast<std::int16_t>(static_cast<float>(channels[0]) * low_factor),
                                         static_cast<std::int16_t>(static_cast<float>(channels[1]) * high_factor)});
}

void multiply_colors(Pool& pool, Slots slots, Color by) {
  const auto scale = [&](Stream start, Stream change, float low, float high) {
    for (std::uint32_t slot = slots.first; slot < slots.last; ++slot) {
      pool[start][slot] = scaled_channels(pool[start][slot], low, high);
      pool[change][slot] = scaled_channels(pool[change][slot], low, high);
    }
  };
  scale(Stream::red_blue, Stream::red_blue_change, by.r, by.b);
  scale(Stream::green_alpha, Stream::green_alpha_change, by.g, 1);
}

}  // namespace

std::uint32_t Emitter::room(float share) const {
  const std::uint32_t capacity = program_->layout.capacity;
  const std::uint32_t allowed =
      share < 1 ? at_most(std::ceil(static_cast<double>(capacity) * share), capacity) : capacity;
  return allowed - std::min(allowed, pool_.live);
}

/// Makes `count` slots ready after the last in use.
void Emitter::prepare(const Context& context, std::uint32_t count) {
  if (pool_.end + count > pool_.limit()) pool_.make_room(count, context.parallel_for);
  // Dice are rolled for several ticks at once: enough to fill a vector, and in a large pool to be worth sharing out.
  const std::uint32_t ahead = std::min(pool_.stride() / 32, kLeastJobSlots / 2);
  const Slots blank{pool_.prepared, std::min(round_up(pool_.end + count + ahead, kMaxLanes), pool_.limit())};
  constexpr std::size_t kCostInSlots = 8;
  share_out(blank, kCostInSlots, context.parallel_for, [&](Slots part, std::size_t) {
    kernels::prepare(*program_, pool_, part, next_id_ + (part.first - pool_.end), seed_);
  });
  pool_.prepared = blank.last;
}

HWY_INLINE Slots Emitter::append(const Context& context, std::uint32_t count) {
  if (step_overdue_) take_overdue_step(context.parallel_for);
  if (pool_.end + count > pool_.prepared) prepare(context, count);
  const Slots slots{pool_.end, pool_.end + count};
  if (context.share < 1 || weight_ > 1) {
    const auto added = static_cast<float>(count) / static_cast<float>(pool_.live + count);
    weight_ += (1 / context.share - weight_) * added;
  }
  pool_.end = slots.last;
  pool_.fresh += count;
  pool_.live += count;
  next_id_ += count;
  return slots;
}

HWY_INLINE Slots Emitter::give_birth(const Turn& turn, Moment tick_start, const Births& births, bool spread) {
  if (births.count == 0) return {};
  const Slots slots = append(turn.context, births.count);
  float* const moments = pool_[Stream::birth] + slots.first;
  for (std::uint32_t k = 0; k < births.count; ++k) {
    const float instant = (births.first + births.spacing * static_cast<float>(k)) * kTickMoments + 0.5f;
    const auto delay = static_cast<std::int32_t>(std::min(std::max(instant, 1.0f), kTickMoments - 1));
    moments[k] = std::bit_cast<float>(tick_start + (spread ? static_cast<Moment>(delay) : 0));
  }
  if (!shares_frame_) place(slots, turn.stride);
  if (program_->stages.has(Stage::inherit_velocity)) {
    add_velocity(slots, velocity_ * program_->definition->flight.inherit_velocity);
  }
  return slots;
}

void Emitter::place(Slots slots, const Stride& stride) {
  // While the emitter stands still, all its particles share one frame, and none is stored.
  if (pool_.live == slots.size()) pool_.share_frame(path_.to);
  const Affine shared = pool_.shared_frame();
  if (path_.to != shared || path_.from != shared) {
    pool_.store(kOriginStreams);
    if (path_.to.basis != shared.basis || path_.from.basis != shared.basis) pool_.store(kBasisStreams);
  }
  shares_frame_ = !pool_.stores(Stream::origin_x);
  if (shares_frame_) return;
  for (std::uint32_t slot = slots.first; slot < slots.last; ++slot) {
    pool_.set_frame(slot, path_.at(stride.share_at(placing_time(pool_.bits(Stream::birth, slot)))));
  }
}

/// `velocity` is in the space that particles are left behind in.
void Emitter::add_velocity(Slots slots, Vec2 velocity) {
  if (program_->stages.has(Stage::orbit)) return;
  const Vec2 own = inverse(path_.to.basis) * velocity;
  for (std::uint32_t slot = slots.first; slot < slots.last; ++slot) {
    pool_[Stream::velocity_x][slot] += own.x;
    pool_[Stream::velocity_y][slot] += own.y;
  }
}

void Emitter::announce_births(const Turn& turn, Slots slots) {
  if (!program_->stages.has(Stage::on_birth)) return;
  Worker& worker = turn.context.worker();
  list(worker, slots, kernels::Who::living);
  inspect(turn.context);
  for (const Particle& particle : worker.particles) announce(turn, Trigger::birth, particle);
}

void Emitter::emit(const Turn& turn) {
  const EmitterProgram& program = *program_;
  const std::optional<std::int64_t> phase = program.schedule.phase(turn.tick);
  if (!turn.emitting || !program.autonomous || !phase) return;
  const float share = turn.context.share;

  if (program.stages.has(Stage::timed_bursts) && !turn.births_paused) {
    const double count = std::ceil(burst_count(program.definition->emission.bursts, *phase) * share);
    give_birth(turn, pool_.now, {.count = at_most(count, room(1))}, false);
  }
  if (*phase >= program.schedule.flow) return;
  // A slow emitter's first birth is not held back, or a budget would do away with effects of a single particle.
  const bool is_first = share < 1 && next_id_ == 0 && time_counter_.rate() * kTick <= 1;
  float gain = is_first ? kTick : kTick * share;
  if (program.stages.has(Stage::rate_curve)) {
    const float midway = (static_cast<float>(*phase) + 0.5f) * kTick / program.definition->emission.duration;
    gain *= kernels::evaluate(program.rate_curve, midway);
  }
  const Births births = time_counter_.run(gain, room(share));
  if (!turn.births_paused) give_birth(turn, pool_.now, births, program.smooth);
  if (program.stages.has(Stage::distance_births)) emit_by_distance(turn, pool_.now);
}

/// Emits for the part of the stride that falls in one tick.
Slots Emitter::emit_by_distance(const Turn& turn, Moment tick_start) {
  const Stride& stride = turn.stride;
  if (stride.distance == 0 || turn.births_paused) return {};
  const float share = turn.context.share;
  const float offset = stride.offset_of(tick_start);
  const float start = std::max(-offset, 0.0f);
  const float span = std::min(stride.ticks - offset, 1.0f) - start;
  const std::uint32_t free = room(share);
  const Births births = distance_counter_.run(stride.distance * span / stride.ticks * share, free, start, span);
  if (births.count == free) distance_counter_.forgive();  // Ground already covered cannot be made up for.
  return give_birth(turn, tick_start, births, true);
}

void Emitter::set_out(const Turn& turn) {
  velocity_ = (path_.to.origin - path_.from.origin) * (1 / (turn.stride.ticks * kTick));
  if (!program_->autonomous || turn.stride.lead <= kTickTolerance) return;
  // Those that the clock has yet to reach take their place from this stride's path.
  const Slots fresh = pool_.fresh_slots();
  for (std::uint32_t slot = fresh.first; slot < fresh.last; ++slot) {
    if (turn.stride.offset_of(placing_time(pool_.bits(Stream::birth, slot))) > 0) place({slot, slot + 1}, turn.stride);
  }
  if (program_->stages.has(Stage::distance_births) && turn.emitting && program_->schedule.flows(turn.tick - 1)) {
    catch_up(turn, emit_by_distance(turn, pool_.now - kMomentsPerTick));
  }
}

/// For particles born within a tick that has already been simulated.
void Emitter::catch_up(const Turn& turn, Slots slots) {
  if (slots.size() == 0) return;
  move(turn, slots);
  announce_births(turn, slots);
  handle_hits(turn);
  note_trail_if_due(turn.tick, slots);
  if (pool_.begin < pool_.mature) kernels::take_census(pool_);
}

void Emitter::burst(const Turn& turn, std::uint32_t count, float lead) {
  if (!program_->definition->enabled) return;
  const std::uint32_t fitting = at_most(std::ceil(static_cast<double>(count) * turn.context.share), room(1));
  if (lead == 0) {
    announce_births(turn, give_birth(turn, pool_.now, {.count = fitting}, false));
  } else {
    // On the last moment at or before the clock, so that they show at once.
    const float instant = std::floor((1 - lead) * kTickMoments - 0.01f) / kTickMoments;
    catch_up(turn, give_birth(turn, pool_.now - kMomentsPerTick, {.count = fitting, .first = instant}, true));
  }
}

void Emitter::spark(const Turn& turn, const Spark& spark) {
  const SubEmitter& settings = spark.link->settings;
  if (!program_->definition->enabled) return;
  const Slots slots = give_birth(turn, pool_.now, {.count = at_most(settings.count, room(1))}, false);
  if (slots.size() == 0) return;

  const Affine from_world = inverse(outer_);
  const Affine frame{path_.to.basis, from_world * spark.position + path_.to.basis * program_->definition->offset};
  for (std::uint32_t slot = slots.first; slot < slots.last; ++slot) pool_.set_frame(slot, frame);
  if (settings.inherit_velocity != 0)
    add_velocity(slots, from_world.basis * spark.velocity * settings.inherit_velocity);
  if (settings.inherit_color) multiply_colors(pool_, slots, spark.color);
  announce_births(turn, slots);
}

}  // namespace mote::sim
