#include "sim/tick/placement.hpp"

namespace mote::sim {

void aim(Instance& instance, Emitter& emitter) {
  const EmitterDef& def = *emitter.program->definition;
  const PositionType type = instance.position_type.value_or(def.position_type);
  const Affine old_outer = std::exchange(emitter.outer, {});
  Affine anchor{.origin = def.offset};
  switch (type) {
    case PositionType::free: anchor = instance.parent * instance.local * anchor; break;
    case PositionType::relative:
      anchor = instance.local * anchor;
      emitter.outer = instance.parent;
      break;
    case PositionType::grouped: emitter.outer = instance.parent * instance.local; break;
  }
  if (std::exchange(emitter.path.to, anchor) != anchor) {
    emitter.shares_anchor = false;
    instance.moved = true;
  }
  if (std::exchange(emitter.position_type, type) == type) return;

  Pool& pool = emitter.pool;
  emitter.path.from = anchor;
  emitter.shares_anchor = false;
  if (pool.is_empty()) return;
  const Affine change = inverse(emitter.outer) * old_outer;
  pool.store(origin_streams());
  if (change.basis != Mat2{}) pool.store(basis_streams());
  for (std::uint32_t slot = pool.begin; slot < pool.end; ++slot) pool.set_anchor(slot, change * pool.anchor(slot));
}

void aim(Instance& instance) {
  instance.moved = true;
  for (Emitter& emitter : instance.emitters) aim(instance, emitter);
}

void jump(Instance& instance) {
  instance.last_position = instance.world_position();
  for (Emitter& emitter : instance.emitters) emitter.path.from = emitter.path.to;
}

void arrive(Instance& instance) {
  jump(instance);
  instance.moved = false;
  instance.moved_lately =
      true;  // Even if no time passed: particles that the clock has yet to reach must hear of the move.
}

void measure_velocities(Instance& instance, float ticks) {
  Cadence& cadence = instance.cadence;
  const auto shift_of = [](const Emitter& emitter) { return emitter.path.to.origin - emitter.path.from.origin; };
  const bool shifts = std::ranges::any_of(instance.emitters, [&](const Emitter& e) { return shift_of(e) != Vec2{}; });
  const float waited = std::min(cadence.since_move, static_cast<float>(instance.clock.ticks_since({})));
  cadence.since_move = shifts ? 0 : std::min(waited + ticks, Cadence::kResting);
  cadence.since_gap = std::min(cadence.since_gap + ticks, Cadence::kResting);
  if (shifts && waited > 0 && waited < Cadence::kResting) cadence.since_gap = 0;
  const bool has_gaps = cadence.since_gap < Cadence::kResting;

  if (shifts) {
    // Nothing says how long the first move after a rest took. A game's logic seldom runs faster than the ticks.
    const float interval = waited < Cadence::kResting ? waited + ticks : std::max(ticks, 1.0f);
    // Moves at one steady rate fall on updates at another unevenly, as 2, 3, 2, 3, and the mean is the truth.
    const bool is_alike = interval < 2.1f * cadence.interval && cadence.interval < 2.1f * interval;
    const bool was_uneven = std::exchange(cadence.was_uneven, has_gaps);
    cadence.interval += (interval - cadence.interval) * (has_gaps && was_uneven && is_alike ? 0.2f : 1);
    const float per_second = 1 / (cadence.interval * kTick);
    for (Emitter& emitter : instance.emitters) emitter.velocity = shift_of(emitter) * per_second;
  } else if (cadence.since_move >= (has_gaps ? 1.5f * cadence.interval : 0.99f)) {
    for (Emitter& emitter : instance.emitters) emitter.velocity = {};  // The next move is overdue, so it has stopped.
  }
  instance.moved_lately = cadence.since_move < Cadence::kResting;
  if (instance.moved_lately) return;
  for (Emitter& emitter : instance.emitters) emitter.velocity = {};
}

}  // namespace mote::sim
