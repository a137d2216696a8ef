#include "sim/instance.hpp"

#include <utility>

namespace mote::sim {

void Instance::start(const Effect& effect, const PlayOptions& options, EffectHandle handle, std::int64_t world_tick,
                     Boundary boundary, MemoryCache& cache) {
  paused = births_paused = false;
  keep = options.keep;
  time_scale = options.time_scale;
  layer = options.layer;
  tint = options.tint;
  first_world_tick_ = world_tick;
  mask_ = options.mask;
  reports_as_ = options.report_events ? handle : EffectHandle{};
  position_type_ = options.position_type;
  seed_ = options.seed.value_or(0);
  effect_ = effect;

  const Program& program = Program::of(effect);
  const Vec2 position = options.position.value_or(program.definition.emitters.front().source_position.mean);
  placement_ = {boundary(options.parent), boundary(Transform{position, options.rotation, options.scale})};
  awaits_position_ = placed_by_file_ = !options.position;
  awaits_parent_ = placement_.parent == Affine{};
  emitters_.resize(program.emitters.size());
  for (std::uint32_t index = 0; index < emitters_.size(); ++index) {
    emitters_[index].start(program.emitters[index], index, seed_, cache);
  }
  aim();
  reset_clock();
}

void Instance::release(MemoryCache& cache) {
  for (Emitter& emitter : emitters_) emitter.release(cache);
  effect_.reset();
  tweaks.reset();
}

void Instance::adopt(const Effect& effect, Boundary boundary, MemoryCache& cache) {
  const std::vector<EmitterProgram>& programs = Program::of(effect).emitters;
  const std::size_t kept = std::min(programs.size(), emitters_.size());
  for (Emitter& dropped : emitters().subspan(kept)) dropped.release(cache);
  emitters_.resize(programs.size());
  for (std::uint32_t index = 0; index < emitters_.size(); ++index) {
    if (index >= kept) emitters_[index].start(programs[index], index, seed_, cache);
    emitters_[index].adopt(programs[index], clock_.ticks);
  }
  effect_ = effect;
  const Vec2 source = boundary(effect.definition().emitters.front().source_position.mean);
  const bool jumps = placed_by_file_ && std::exchange(placement_.local.origin, source) != source;
  aim();
  if (jumps) jump();
}

void Instance::reset_clock() {
  clock_ = {};
  prewarmed_seconds_ = 0;
  stopped_ = false;
  was_playing = true;
  arrive();
}

void Instance::seek(float seconds, std::int64_t world_tick, const Context& context) {
  for (Emitter& emitter : emitters_) emitter.rewind();
  reset_clock();
  const float prewarm = Program::of(effect()).prewarm;
  first_world_tick_ =
      world_tick - std::llround((prewarm + std::clamp(double{seconds}, 0.0, kLongestRun)) * kTicksPerSecond);
  // Floats are too coarse to name a tick after a few minutes, so the nearest is meant if it rounds to the same float.
  const auto play = [&](float duration) {
    if (duration <= 0) return;
    const double ticks = double{duration} * kTicksPerSecond;
    const bool on_tick = static_cast<float>(std::round(ticks) / kTicksPerSecond) == duration;
    run(on_tick ? std::round(ticks) : ticks, context, {});
  };
  play(prewarm);
  prewarmed_seconds_ = clock_.seconds();
  play(seconds);
}

Turn Instance::turn_for(const Context& context) const {
  return {.context = context,
          .tick = clock_.ticks,
          .first_world_tick = first_world_tick_,
          .mask = mask_,
          .emitting = !stopped_,
          .births_paused = births_paused,
          .reports_as = reports_as_};
}

void Instance::advance(float seconds, const Context& context) {
  if (!paused)
    run(double{seconds} * std::clamp(time_scale, 0.0f, kGreatestTimeScale) * kTicksPerSecond, context, reports_as_);
  awaits_position_ = awaits_parent_ = false;
  if (!moved_) return;
  was_moving_ = true;  // Even if no time passed: the particles that the clock has yet to reach must hear of the move.
  arrive();
}

void Instance::run(double ticks, const Context& context, EffectHandle reports_as) {
  const Clock later = clock_.after(std::min(ticks, kLongestRun * kTicksPerSecond));
  const double length = static_cast<double>(later.ticks - clock_.ticks) - later.ahead + clock_.ahead;
  if (length <= 0) return;
  Turn turn = turn_for(context);
  turn.reports_as = reports_as;
  turn.stride = {.base = static_cast<Moment>(clock_.ticks) * kMomentsPerTick,
                 .lead = static_cast<float>(clock_.ahead),
                 .ticks = static_cast<float>(length),
                 .distance = moved_ ? sim::length(world_position() - last_position_) : 0};
  if (std::exchange(was_moving_, moved_) || moved_) {
    for (Emitter& emitter : emitters_) emitter.set_out(turn);
    fire_sparks(turn);
  }
  for (; turn.tick < later.ticks; ++turn.tick) {
    for (Emitter& emitter : emitters_) emitter.tick(turn);
    if (emitters_.size() > 1) fire_sparks(turn);
  }
  clock_ = later;
}

void Instance::fire_sparks(const Turn& turn) {
  // Births can queue more, so the list may grow as it is read. The links have no cycle, so it ends.
  std::vector<Spark>& sparks = turn.context.worker().sparks;
  for (std::size_t next = 0; next < sparks.size(); ++next) {  // NOLINT(modernize-loop-convert)
    const Spark spark = sparks[next];
    emitters_[spark.link->emitter].spark(turn, spark);
  }
  sparks.clear();
}

void Instance::burst(std::uint32_t count, std::size_t emitter, const Context& context) {
  const Turn now = turn_for(context);
  emitters_[emitter].burst(now, count, clock_.lead());
  fire_sparks(now);
  was_playing = was_playing || is_playing();
}

void Instance::blast(const Impulse& impulse) {
  for (Emitter& emitter : emitters_) emitter.blast(impulse, clock_.lead());
}

void Instance::set_local(const Affine& local) {
  placement_.local = local;
  placed_by_file_ = false;
  aim();
  if (std::exchange(awaits_position_, false)) jump();
}

void Instance::set_parent(const Affine& parent) {
  placement_.parent = parent;
  aim();
  if (std::exchange(awaits_parent_, false)) jump();
}

void Instance::aim() {
  moved_ = true;
  for (Emitter& emitter : emitters_) {
    emitter.aim(placement_, position_type_.value_or(emitter.program().definition->position_type));
  }
}

void Instance::jump() {
  last_position_ = world_position();
  for (Emitter& emitter : emitters_) emitter.arrive();
}

void Instance::arrive() {
  jump();
  moved_ = false;
}

bool Instance::is_playing() const {
  return std::ranges::any_of(emitters_, [&](const Emitter& emitter) {
    return emitter.pool().live > 0 || (!stopped_ && emitter.will_emit(clock_.ticks));
  });
}

std::size_t Instance::particle_count() const {
  std::size_t count = 0;
  for (const Emitter& emitter : emitters_) count += emitter.pool().live;
  return count;
}

std::vector<Particle> Instance::particles(Boundary boundary) {
  std::vector<Particle> all;
  all.reserve(particle_count());
  std::vector<std::uint32_t> slots;
  for (std::uint32_t index = 0; index < emitters_.size(); ++index) {
    Emitter& emitter = emitters_[index];
    emitter.take_overdue_step();
    const Pool& pool = emitter.pool();
    slots.resize(pool.used().size());
    slots.resize(kernels::find(pool, pool.used(), kernels::Who::shown, clock_.lead(), slots.data()));
    kernels::inspect(emitter.subject(boundary, clock_.lead()), slots, all);
    const std::span<Particle> own = std::span(all).last(slots.size());
    for (Particle& particle : own) particle.emitter = index;
    if (emitter.program().stages.has(Stage::reverse)) std::ranges::reverse(own);
  }
  return all;
}

float Instance::demand() const {
  float total = 0;
  for (const Emitter& emitter : emitters_) {
    total += emitter.demand(clock_.ticks, !stopped_ && !paused && !births_paused && emitter.will_emit(clock_.ticks));
  }
  return total;
}

std::size_t Instance::bytes() const {
  std::size_t total = bytes_of(emitters_);
  for (const Emitter& emitter : emitters_) total += bytes_of(emitter.pool().memory());
  return total;
}

}  // namespace mote::sim
