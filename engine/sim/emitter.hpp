#pragma once

#include <optional>
#include <utility>

#include "sim/memory_cache.hpp"
#include "sim/path.hpp"
#include "sim/worker.hpp"

namespace mote::sim {

/// Where the game has put an effect.
struct Placement {
  Affine parent{};
  Affine local{};
};

/// What an emitter needs to know of the effect that it is part of, during one call.
struct Turn {
  const Context& context;
  Stride stride{};
  std::int64_t tick = 0;              ///< Ticks simulated before this one.
  std::int64_t first_world_tick = 0;  ///< When the effect began, on the world's clock.
  Mask mask = 0;
  bool emitting = true;  ///< Not stopped.
  bool births_paused = false;
  EffectHandle reports_as{};  ///< Valid if events are to be listed.
};

/// One emitter of a playing effect. Births are in emitter_births.cpp, and motion and death in emitter_life.cpp.
class Emitter {
 public:
  void start(const EmitterProgram& program, std::uint32_t index, std::uint32_t seed, MemoryCache& cache);
  /// Empties the pool and goes back to time 0.
  void rewind();
  void release(MemoryCache& cache);
  /// Carries on under another program, which the caller keeps alive. `tick` is the number simulated so far.
  void adopt(const EmitterProgram& program, std::int64_t tick);

  /// Sets where the next update ends. A change of `type` leaves particles where they are.
  void aim(const Placement& placement, PositionType type);
  /// Makes the next update start where it ends.
  void arrive() { path_.from = path_.to; }
  void set_rate(std::optional<float> rate);

  /// Begins a stride in which the emitter moves, or has just ceased to.
  void set_out(const Turn& turn);
  void tick(const Turn& turn);
  /// Emits at once, where the emitter is heading. `lead` is Clock::lead().
  void burst(const Turn& turn, std::uint32_t count, float lead);
  /// Emits at the end of the last tick, as a sub-emitter.
  void spark(const Turn& turn, const Spark& spark);
  void blast(const Impulse& impulse, float lead);

  /// A tick whose step nothing depends on leaves it overdue, for drawing to take while it has the particles in cache.
  /// Whoever reads or changes positions before then must take it first.
  void take_overdue_step(const ParallelFor* parallel_for = nullptr);
  /// Whether the step is overdue. If so, the caller must take it.
  [[nodiscard]] bool hand_over_step() { return std::exchange(step_overdue_, false); }

  [[nodiscard]] const EmitterProgram& program() const { return *program_; }
  [[nodiscard]] Pool& pool() { return pool_; }
  [[nodiscard]] const Pool& pool() const { return pool_; }
  [[nodiscard]] bool will_emit(std::int64_t tick) const {
    return program_->autonomous && !program_->schedule.is_over(tick);
  }
  /// The particles it has or soon will, if no budget held it back.
  [[nodiscard]] float demand(std::int64_t tick, bool emitting) const;
  /// No particle is larger.
  [[nodiscard]] float greatest_size() const { return greatest_size_ * program_->size_curve.greatest; }
  [[nodiscard]] kernels::Subject subject(Boundary boundary, float lead) const {
    return {*program_, pool_, boundary.outward(outer_), lead, seed_};
  }

 private:
  void emit(const Turn& turn);
  Slots emit_by_distance(const Turn& turn, Moment tick_start);
  void catch_up(const Turn& turn, Slots slots);
  [[nodiscard]] std::uint32_t room(float share) const;
  void prepare(const Context& context, std::uint32_t count);
  Slots append(const Context& context, std::uint32_t count);
  Slots give_birth(const Turn& turn, Moment tick_start, const Births& births, bool spread);
  void place(Slots slots, const Stride& stride);
  void add_velocity(Slots slots, Vec2 velocity);
  void announce_births(const Turn& turn, Slots slots);

  [[nodiscard]] bool is_pushed(const Turn& turn) const;
  [[nodiscard]] bool can_put_off_step(const Turn& turn) const;
  void step(const Turn& turn);
  void start_stepping();
  void remember_steps();
  void move(const Turn& turn, Slots slots);
  void attract(const Turn& turn, const Surroundings& surroundings, const Affine& to_space);
  void handle_hits(const Turn& turn);
  void retire(const Turn& turn);
  void announce_deaths(const Turn& turn);
  void note_trail_if_due(std::int64_t tick, Slots slots);
  void note_trail(std::uint32_t point, Slots slots);
  void list(Worker& worker, Slots slots, kernels::Who who) const;
  void inspect(const Context& context) const;
  void announce(const Turn& turn, Trigger trigger, const Particle& particle, const kernels::Hit* hit = nullptr) const;

  const EmitterProgram* program_ = nullptr;
  BirthCounter time_counter_;
  std::uint32_t next_id_ = 0;
  std::uint32_t seed_ = 0;
  std::int32_t safe_moments_ = 0;  ///< These two cover particles born under earlier programs as well.
  float greatest_size_ = 0;
  float weight_ = 1;           ///< How many particles each living one stands for, on average, under the budget.
  bool shares_frame_ = false;  ///< The pool's one frame is known to be where the emitter stands.
  bool step_overdue_ = false;
  Affine outer_;  ///< From the space that particles are left behind in to the world.
  Pool pool_;

  Path path_;
  Vec2 velocity_;  ///< Along the path, in the last stride.
  BirthCounter distance_counter_;
  std::optional<float> rate_;
  std::optional<PositionType> position_type_;
  std::uint32_t index_ = 0;
  std::size_t cache_size_ = 0;  ///< The size under which its memory was taken.
};

}  // namespace mote::sim
