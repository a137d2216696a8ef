// Setting an emitter up, and changing it while it plays.
#include "sim/emitter.hpp"

#include <utility>

#include "sim/mix.hpp"

namespace mote::sim {

void Emitter::start(const EmitterProgram& program, std::uint32_t index, std::uint32_t seed, MemoryCache& cache) {
  program_ = &program;
  index_ = index;
  seed_ = static_cast<std::uint32_t>(mix(seed, index));
  rate_.reset();
  position_type_.reset();
  cache_size_ = Pool::memory_size(program.layout);
  pool_.memory() = cache.take(cache_size_);
  rewind();
}

void Emitter::rewind() {
  pool_.reset(program_->layout);
  pool_.now = 0;
  next_id_ = 0;
  safe_moments_ = program_->safe_moments;
  greatest_size_ = program_->greatest_size;
  weight_ = 1;
  velocity_ = {};
  step_overdue_ = false;
  shares_frame_ = false;
  time_counter_ = distance_counter_ = {};
  set_rate(rate_);
  arrive();
}

void Emitter::release(MemoryCache& cache) { cache.give(cache_size_, std::exchange(pool_.memory(), {})); }

void Emitter::set_rate(std::optional<float> rate) {
  rate_ = rate;
  time_counter_.set_rate(rate.value_or(program_->schedule.rate));
  distance_counter_.set_rate(program_->definition->emission.per_distance);
}

void Emitter::adopt(const EmitterProgram& program, std::int64_t tick) {
  take_overdue_step();
  const EmitterProgram& old = *program_;
  const bool orbits = program.stages.has(Stage::orbit);
  if (orbits != old.stages.has(Stage::orbit)) {
    kernels::switch_motion(old, program, pool_);
  } else if (!orbits && program.gravity != old.gravity) {
    start_stepping();  // Where a particle is no longer follows from its birth and one gravity.
  }
  program_ = &program;
  pool_.now = static_cast<Moment>(tick) * kMomentsPerTick;
  pool_.adapt(program.layout);
  if (program.layout.capacity != old.layout.capacity) time_counter_.forgive();
  safe_moments_ = std::min(safe_moments_, program.safe_moments);
  greatest_size_ = std::max(greatest_size_, program.greatest_size);
  set_rate(program.definition->emission.rate == old.definition->emission.rate ? rate_ : std::nullopt);

  if (program.trail.points == old.trail.points && program.trail.interval == old.trail.interval) return;
  // What is remembered does not fit the new trails, so they grow from where their particles are.
  for (std::uint32_t point = 0; point < program.trail.points; ++point) note_trail(point, pool_.used());
  if (program.trail.points > 0) {
    kernels::record_positions(subject({}, 0), pool_.used(), pool_[Stream::birth_x], pool_[Stream::birth_y]);
  }
}

void Emitter::aim(const Placement& placement, PositionType type) {
  const Affine old_outer = outer_;
  Affine frame{.origin = program_->definition->offset};
  outer_ = {};
  switch (type) {
    case PositionType::free: frame = placement.parent * placement.local * frame; break;
    case PositionType::relative:
      frame = placement.local * frame;
      outer_ = placement.parent;
      break;
    case PositionType::grouped: outer_ = placement.parent * placement.local; break;
  }
  path_.to = frame;
  shares_frame_ = false;
  if (std::exchange(position_type_, type) == type) return;

  arrive();
  if (pool_.live == 0) return;
  const Affine change = inverse(outer_) * old_outer;
  pool_.store(kOriginStreams);
  if (change.basis != Mat2{}) pool_.store(kBasisStreams);
  for (std::uint32_t slot = pool_.begin; slot < pool_.end; ++slot) pool_.set_frame(slot, change * pool_.frame(slot));
}

float Emitter::demand(std::int64_t tick, bool emitting) const {
  const float unthinned = static_cast<float>(pool_.live) * weight_;
  if (!emitting) return unthinned;
  const Schedule& schedule = program_->schedule;
  const float life = program_->life.mean > 0 ? program_->life.mean : std::abs(program_->life.variance);
  const float ticks = schedule.period > 0 ? life : std::min(life, static_cast<float>(schedule.flow));
  float planned = ticks > 0 ? time_counter_.rate() * ticks * kTick : 0;
  const bool is_unplanned = planned == 0 || program_->stages.has(Stage::distance_births);
  for (const Burst& burst : program_->definition->emission.bursts) {
    const double over = burst.time + static_cast<double>(burst.repeats) * burst.interval + life * kTick;
    if (schedule.period == 0 && static_cast<double>(tick - schedule.delay) > over * kTicksPerSecond) continue;
    const float overlapping = std::min(static_cast<float>(burst.repeats), life * kTick / burst.interval);
    planned += static_cast<float>(burst.count) * (1 + overlapping);
  }
  return std::min(is_unplanned ? std::max(planned, unthinned) : planned, static_cast<float>(program_->layout.capacity));
}

}  // namespace mote::sim
