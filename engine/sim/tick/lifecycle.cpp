#include "sim/tick/lifecycle.hpp"

#include "sim/program/mix.hpp"
#include "sim/tick/emit.hpp"
#include "sim/tick/kernels.hpp"
#include "sim/tick/placement.hpp"
#include "sim/tick/tick.hpp"

namespace mote::sim {
namespace {

/// The least power of two in which any size up to `greatest` takes 16 bits.
float size_unit_for(float greatest) {
  constexpr float kMostUnits = 65500;  // Short of 65,535, to leave room for rounding.
  constexpr std::uint32_t kFraction = (1U << 23U) - 1;
  const auto least = std::bit_cast<std::uint32_t>(std::clamp(greatest * (1 / kMostUnits), 1e-30f, 1e30f));
  return std::bit_cast<float>((least + kFraction) & ~kFraction);
}

void allow_size(Emitter& emitter, float greatest) {
  emitter.greatest_size = greatest;
  emitter.size_unit = size_unit_for(greatest * emitter.program->size_factor);
}

void apply_rates(Emitter& emitter) {
  emitter.by_time.set_rate(emitter.rate.value_or(emitter.program->schedule.rate));
  emitter.by_distance.set_rate(emitter.program->definition->emission.per_distance);
}

/// The last tick was simulated to its end at the old rate, though the clock has yet to get there.
void note_rate_change(const Instance& instance, Emitter& emitter, float from, float to) {
  if (emitter.program->schedule.flows(instance.tick() - 1)) {
    emitter.rate_owed += (attainable_rate(emitter, to) - attainable_rate(emitter, from)) * instance.clock.lead();
  }
}

void empty_pool(const Instance& instance, Emitter& emitter) {
  emitter.pool.reset(emitter.program->layout);
  emitter.pool.now = static_cast<Moment>(instance.clock.ticks) * kMomentsPerTick;
  emitter.safe_age = emitter.program->safe_age;
  allow_size(emitter, emitter.program->greatest_size);
  emitter.weight = 1;
  emitter.shares_anchor = false;
  emitter.opening_births = 0;
}

void rewind(const Instance& instance, Emitter& emitter) {
  empty_pool(instance, emitter);
  emitter.seed = static_cast<std::uint32_t>(mix(instance.seed, emitter.program->identity));
  emitter.next_id = 0;
  emitter.rate_owed = 0;
  emitter.velocity = {};
  emitter.by_time = emitter.by_distance = {};
  apply_rates(emitter);
}

/// The emitter may be a used one, whose memory is kept.
void start(Instance& instance, Emitter& emitter, const EmitterProgram& program) {
  PoolMemory memory = std::move(emitter.pool.memory());
  emitter = {.program = &program};
  emitter.pool.memory() = std::move(memory);
  aim(instance, emitter);
}

/// For each new emitter, the index of the old one that it carries on, or else the number of old ones.
std::vector<std::size_t> match_emitters(const std::vector<EmitterDef>& old, const std::vector<EmitterDef>& next) {
  std::vector<std::size_t> matches(next.size(), old.size());
  std::vector<bool> taken(old.size());
  const auto match = [&](const auto& belongs) {
    for (std::size_t index = 0; index < next.size(); ++index) {
      for (std::size_t other = 0; other < old.size() && matches[index] == old.size(); ++other) {
        if (taken[other] || !belongs(old[other], next[index])) continue;
        taken[other] = true;
        matches[index] = other;
      }
    }
  };
  match([](const EmitterDef& a, const EmitterDef& b) { return a == b; });
  match([](const EmitterDef& a, const EmitterDef& b) { return a.name == b.name; });
  match([](const EmitterDef&, const EmitterDef&) { return true; });
  return matches;
}

}  // namespace

void start(Instance& instance, MemoryCache& cache) {
  const std::vector<EmitterProgram>& programs = instance.program->emitters;
  instance.emitters = cache.take(*instance.program);
  for (std::size_t index = 0; index < programs.size(); ++index)
    start(instance, instance.emitters[index], programs[index]);
}

void release(Instance& instance, MemoryCache& cache) {
  cache.give(*instance.program, std::exchange(instance.emitters, {}));
  instance.effect.reset();
  instance.tweaks.reset();
}

void empty_pools(Instance& instance) {
  for (Emitter& emitter : instance.emitters) empty_pool(instance, emitter);
}

void rewind(Instance& instance) {
  instance.clock = {};
  instance.skipped_ticks = instance.awake_until = 0;
  instance.stopped = instance.opened = instance.moved = instance.moved_lately = false;
  instance.was_playing = true;
  instance.cadence = {};
  for (Emitter& emitter : instance.emitters) rewind(instance, emitter);
  jump(instance);
}

void seek(Instance& instance, float seconds, std::int64_t world_tick, const TickContext& context) {
  rewind(instance);
  const float prewarm = instance.program->prewarm;
  instance.first_world_tick =
      world_tick - std::llround((prewarm + std::clamp(double{seconds}, 0.0, kLongestRun)) * kTicksPerSecond);
  // Floats are too coarse to name a tick after a few minutes, so the nearest is meant if it rounds to the same float.
  const auto play = [&](float duration) {
    if (duration <= 0) return;
    const double ticks = double{duration} * kTicksPerSecond;
    const bool on_tick = static_cast<float>(std::round(ticks) / kTicksPerSecond) == duration;
    run_unseen(instance, on_tick ? std::round(ticks) : ticks, context);
  };
  play(prewarm);
  instance.prewarmed_seconds = instance.clock.seconds();
  play(seconds);
}

void adapt(Instance& instance, Emitter& emitter, const Outgoing& old) {
  const EmitterProgram& program = *emitter.program;
  const Layout& layout = program.layout;
  Pool& pool = emitter.pool;
  pool.adapt(old.layout.shared, layout);
  if ((layout.motion == MotionModel::orbit) != (old.layout.motion == MotionModel::orbit)) {
    switch_motion(pool, old.layout.gravity, program);
  } else if (layout.gravity != old.layout.gravity) {
    // Where a particle is no longer follows from its birth and one gravity.
    raise_motion(pool, MotionModel::stepped, old.layout.gravity);
  }
  if (layout.capacity != old.layout.capacity) emitter.by_time.drop_backlog();
  emitter.safe_age = std::min(emitter.safe_age, program.safe_age);
  allow_size(emitter, std::max(emitter.greatest_size, program.greatest_size));
  set_rate(instance, emitter, program.definition->emission.rate == old.file_rate ? emitter.rate : std::nullopt);
  aim(instance, emitter);

  const bool same_trail =
      layout.trail_points == old.layout.trail_points && layout.trail_interval == old.layout.trail_interval;
  if (same_trail || layout.trail_points == 0) return;
  // What is remembered does not fit the new trails, so they grow from where their particles are.
  for (std::uint32_t point = 0; point < layout.trail_points; ++point) {
    record_positions(pool, pool.used(), pool.trail_offset(point));
  }
  record_positions(pool, pool.used(), pool.offset_of(Stream::birth_x));
}

void adopt(Instance& instance, const Program& program) {
  std::vector<Emitter> old = std::exchange(instance.emitters, std::vector<Emitter>(program.emitters.size()));
  const auto matches = match_emitters(instance.program->definition.emitters, program.definition.emitters);
  instance.program = &program;
  for (std::size_t index = 0; index < matches.size(); ++index) {
    Emitter& emitter = instance.emitters[index];
    if (matches[index] == old.size()) {
      start(instance, emitter, program.emitters[index]);
      rewind(instance, emitter);
    } else {
      emitter = std::move(old[matches[index]]);
      adapt(instance, emitter, Outgoing(*std::exchange(emitter.program, &program.emitters[index])));
    }
  }
}

void set_rate(Instance& instance, Emitter& emitter, std::optional<float> rate) {
  const float before = emitter.by_time.rate();
  emitter.rate = rate;
  apply_rates(emitter);
  if (!instance.emission_paused) note_rate_change(instance, emitter, before, emitter.by_time.rate());
}

void set_emission_paused(Instance& instance, bool paused) {
  if (std::exchange(instance.emission_paused, paused) == paused) return;
  for (Emitter& emitter : instance.emitters) {
    const float rate = emitter.by_time.rate();
    note_rate_change(instance, emitter, paused ? rate : 0, paused ? 0 : rate);
  }
}

}  // namespace mote::sim
