// Stepping particles through a tick.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernels/motion.cpp"
#include <hwy/foreach_target.h>

#include "sim/kernels/bodies-inl.hpp"
#include "sim/kernels/collide-inl.hpp"
#include "sim/kernels/ramps-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {
namespace {

/// `start_velocity` is from before any of this tick's forces.
void apply_custom_forces(const Movers& movers, const Bodies& bodies, Points<float> start_velocity, Slots slots,
                         const Outside& outside) {
  const Block& block = movers.block;
  const Frames frames(block);
  const Mat2s flip = all(outside.boundary.outward({}).basis);
  PointRows position, velocity, force;
  for (std::size_t i = 0; i < block.size; i += kLanes) {
    position.points().set(i, flip * (bodies.position[i] + all(bodies.offset)));
    velocity.points().set(i, flip * (all(outside.outer.basis) * (frames.basis(i) * start_velocity[i])));
  }
  const std::size_t skipped = slots.first - std::min(slots.first, block.first);
  const std::size_t count = std::min(slots.last - block.first, block.size) - skipped;
  const auto part = [&](auto* row) { return std::span(row + skipped, count); };
  for (const auto& [custom, felt_by] : outside.world->custom_forces) {
    if ((felt_by & outside.mask) == 0) continue;
    for (std::size_t i = 0; i < block.size; i += kLanes) force.points().set(i, all(Vec2{}));
    (*custom)({part(position.x.data()), part(position.y.data()), part(velocity.x.data()), part(velocity.y.data()),
               part(block[Stream::mass]), part(force.x.data()), part(force.y.data())});
    for (std::size_t i = 0; i < block.size; i += kLanes) bodies.push(i, flip * force.points()[i]);
  }
}

/// An implicit step, so that no strength overshoots.
MOTE_INLINE void apply_drag(const Movers& movers, float strength) {
  const float* const masses = movers.block[Stream::mass];
  for (std::size_t i = 0; i < movers.block.size; i += kLanes) {
    const Floats mass = load(masses + i);
    const auto [x, y] = movers.velocity[i] * (mass / (mass + strength * kTick));
    // Left to decay, a velocity would turn subnormal, which some processors are very slow with.
    movers.velocity.set(i, {zero_unless(hn::Abs(x) > 1e-12f, x), zero_unless(hn::Abs(y) > 1e-12f, y)});
  }
}

/// One tick of one pool.
struct Step {
  const EmitterProgram& program;
  Pool& pool;
  Slots slots;
  const Outside& outside;
  bool list_bounces;
  std::vector<Hit>& hits;
};

/// Each lane's hit of the tick, gathered over several bounces.
struct HitLanes {
  Bools listed, fatal, in_world;
  Vec2s position, velocity, normal;  ///< In the world.
  Floats obstacle;

  MOTE_INLINE void note(Bools lanes, const Sweep& sweep, const Contact& contact, const Affines& to_world,
                        bool worldly) {
    if (!any(lanes)) return;
    listed = listed || lanes;
    fatal = fatal || (lanes && contact.kills);
    in_world = worldly ? in_world || lanes : in_world && !lanes;
    const Vec2s along = to_world.basis * left_of(contact.normal);
    const Vec2s across = direction_of(left_of(along), contact.normal);
    position = select(lanes, to_world * (sweep.position + sweep.move * contact.share), position);
    velocity = select(lanes, to_world.basis * sweep.velocity, velocity);
    normal = select(lanes, across * sign_of(dot(across, to_world.basis * contact.normal)), normal);
    obstacle = select(lanes, contact.obstacle, obstacle);
  }
};

void list_hits(const Step& step, std::uint32_t slot, const HitLanes& found) {
  const auto x = lanes_of(found.position.x), y = lanes_of(found.position.y);
  const auto velocity_x = lanes_of(found.velocity.x), velocity_y = lanes_of(found.velocity.y);
  const auto normal_x = lanes_of(found.normal.x), normal_y = lanes_of(found.normal.y);
  const auto obstacle = lanes_of(found.obstacle);
  const std::uint32_t fatal = lane_bits(found.fatal), in_world = lane_bits(found.in_world);
  for (std::uint32_t left = lane_bits(found.listed); left != 0; left &= left - 1) {
    const auto k = static_cast<std::uint32_t>(std::countr_zero(left));
    const ColliderHandle collider = (in_world >> k & 1U) != 0
                                        ? step.outside.world->handles[static_cast<std::size_t>(obstacle[k])]
                                        : ColliderHandle{};
    step.hits.push_back({slot + k,
                         {x[k], y[k]},
                         {velocity_x[k], velocity_y[k]},
                         {normal_x[k], normal_y[k]},
                         collider,
                         (fatal >> k & 1U) != 0});
  }
}

/// Carries a vector of particles to the end of their move, bouncing off whatever is first in either space.
HWY_NOINLINE void collide(const Step& step, std::uint32_t slot, Sweep& sweep, const Affines& to_world, Floats seconds) {
  constexpr int kMostBounces = 6;  // A particle wedged in a corner gives up the rest of its move.
  const Surroundings& own = step.program.surroundings;
  const Surroundings& world = *step.outside.world;
  const bool in_world = (world.obstructed & step.outside.mask) != 0;
  const Vec2s none = all(Vec2{});
  HitLanes hits{no_lanes(), no_lanes(), no_lanes(), none, none, none, all(0)};
  Bools moving = lanes_within(step.slots, slot) && lives_in(step.pool).was_alive(slot);
  Floats elapsed = all(0);

  for (int bounce = 0; bounce <= kMostBounces; ++bounce) {
    const Sweep world_sweep = in_world ? to_world * sweep : sweep;
    const Contact near = own.obstructed != 0 ? first_contact(own, kEverything, sweep) : no_contact();
    const Contact far = in_world ? first_contact(world, step.outside.mask, world_sweep) : no_contact();
    moving = moving && (near.found() || far.found());
    if (!any(moving)) break;
    if (bounce == kMostBounces) {
      sweep.move = select(moving, none, sweep.move);
      break;
    }
    elapsed = select(moving, elapsed + (1 - elapsed) * hn::Min(near.share, far.share), elapsed);
    const Bools far_first = far.share < near.share;
    for (const bool worldly : {false, true}) {
      const Bools lanes = moving && (worldly ? far_first : !far_first);
      if (!any(lanes)) continue;
      const Contact& contact = worldly ? far : near;
      const Sweep before = worldly ? world_sweep : sweep;
      auto [after, is_impact] = rebound(before, contact, elapsed, seconds);
      const Bools news = step.list_bounces ? contact.kills || (is_impact && !hits.listed) : contact.kills;
      hits.note(lanes && news, before, contact, worldly ? all(Affine{}) : to_world, worldly);
      if (worldly) {
        // Only the change of place is mapped back, so that a particle at rest gains no rounding error.
        after.position = after.position - before.position;
        after = Affines{inverse(to_world.basis), sweep.position} * after;
      }
      sweep.position = select(lanes, after.position, sweep.position);
      sweep.move = select(lanes, after.move, sweep.move);
      sweep.velocity = select(lanes, after.velocity, sweep.velocity);
    }
    moving = moving && !hits.fatal;
  }
  if (any(hits.listed)) list_hits(step, slot, hits);
}

/// Moves particles whose way is not simply their velocity, and remembers the way for drawing between ticks.
void travel(const Step& step, const Movers& movers, Points<float> start_velocity) {
  const Block& block = movers.block;
  const EmitterProgram& program = step.program;
  const Surroundings& world = *step.outside.world;
  const Mask mask = step.outside.mask;
  const bool in_world = (world.obstructed & mask) != 0;
  const Frames frames(block);
  const auto to_world = [&](std::uint32_t i) HWY_ATTR { return all(step.outside.outer) * frames[i]; };
  const Points<float> last = stored_points(step.pool, Stream::step_x, Stream::step_y, block.first);
  const Points<float> prior = stored_points(step.pool, Stream::prior_step_x, Stream::prior_step_y, block.first);
  const float* const births = block[Stream::birth];
  const float* const paces = block[Stream::pace];
  for (std::uint32_t i = 0; i < block.size; i += kLanes) {
    Floats seconds = all(kTick);
    if (program.stages.has(Stage::speed_curve)) {
      const Floats midway = (whole_age_of(load(births + i), block.pool.now) - kTickMoments / 2) * load(paces + i);
      seconds = value_at(program.speed_curve, midway) * kTick;
    }
    const Vec2s start = movers.position[i];
    const Vec2s velocity = movers.velocity[i];
    const Vec2s move = velocity * seconds;
    Vec2s end = start + move;
    if (may_touch(program.surroundings, kEverything, start, move) ||
        (in_world && may_touch(world, mask, to_world(i) * start, to_world(i).basis * move))) {
      Sweep sweep{start, move, velocity, velocity - start_velocity[i]};
      collide(step, block.first + i, sweep, to_world(i), seconds);
      movers.velocity.set(i, sweep.velocity);
      end = sweep.position + sweep.move;
    }
    movers.position.set(i, end);
    prior.set(i, last[i]);
    last.set(i, end - start);
  }
}

MOTE_INLINE void step_block(const Step& step, const Movers& movers, float drag) {
  const EmitterProgram& program = step.program;
  const Outside& outside = step.outside;
  const Pool& pool = step.pool;
  const bool travels = pool.stores(Stream::step_x);
  const bool has_custom_forces = !outside.world->custom_forces.empty();
  PointRows start_velocity;
  if (travels || has_custom_forces) {
    for (std::size_t i = 0; i < movers.block.size; i += kLanes) start_velocity.points().set(i, movers.velocity[i]);
  }

  if (program.stages.has(Stage::surroundings)) {
    apply_forces(program.surroundings, kEverything, own_bodies(movers), outside.tick);
  }
  if ((outside.world->pushed & outside.mask) != 0) {
    WorldBodies lifted(movers, outside.outer);
    apply_forces(*outside.world, outside.mask, lifted.bodies(), outside.world_tick);
    if (has_custom_forces) apply_custom_forces(movers, lifted.bodies(), start_velocity.points(), step.slots, outside);
    lifted.finish();
  }

  if (!travels) return fall<true>(movers, program);
  fall<false>(movers, program);
  if (drag > 0) apply_drag(movers, drag);
  travel(step, movers, start_velocity.points());
}

void advance_slots(const EmitterProgram& program, Pool& pool, Slots slots, const Outside& outside, bool list_bounces,
                   std::vector<Hit>& hits) {
  const Step step{program, pool, slots, outside, list_bounces, hits};
  const float drag =
      pool.stores(Stream::step_x) ? program.surroundings.drag(kEverything) + outside.world->drag(outside.mask) : 0;
  // What lies before the pool's beginning is dead, and needs no guard.
  const LaneGuard head(pool, {slots.first > pool.begin ? slots.first : 0, pool.limit()}, vector_of(slots.first));
  const LaneGuard tail(pool, {0, slots.last}, vector_of(slots.last - 1));
  for (std::uint32_t first = vector_of(slots.first); first < slots.last; first += kBlock) {
    step_block(step, movers_at(pool, first, slots.last), drag);
  }
  head.restore();
  tail.restore();
}

void fall_slots(const EmitterProgram& program, Pool& pool, Slots slots) {
  for (std::uint32_t first = vector_of(slots.first); first < slots.last; first += kBlock) {
    fall_freely(program, pool, {first, std::min(first + kBlock, slots.last)});
  }
}

void settle_pool(const EmitterProgram& program, Pool& pool) {
  const Vec2s gravity = all(program.gravity);
  for (std::uint32_t slot = vector_of(pool.begin); slot < pool.end; slot += kLanes) {
    const Movers movers = movers_at(pool, slot, pool.end);
    const Floats age = whole_age_of(load(pool[Stream::birth] + slot), pool.now);
    const Floats seconds = zero_unless(lanes_within(pool.used(), slot), age * kMomentSeconds);
    movers.position.set(0, flown(movers.position[0], movers.velocity[0], gravity * 0.5f, seconds));
    movers.velocity.set(0, movers.velocity[0] + gravity * seconds);
  }
}

void sum_attraction(const Masses& targets, const Masses& sources, const Force& force, float* out_x, float* out_y) {
  const float least = force.min_distance * force.min_distance;
  const float most = force.max_distance * force.max_distance;
  for (std::size_t i = 0; i < targets.count; i += kLanes) {
    const Vec2s position{load(targets.x + i), load(targets.y + i)};
    Vec2s sum = all(Vec2{});
    for (std::size_t j = 0; j < sources.count; ++j) {
      const Vec2s toward = all(Vec2{sources.x[j], sources.y[j]}) - position;
      const Floats square = at_least(dot(toward, toward), 1e-24f);
      sum = sum + toward * (sources.mass[j] / (hn::Sqrt(square) * clamp(square, least, most)));
    }
    Points<float>{out_x, out_y}.set(i, sum);
  }
}

}  // namespace
}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim::kernels {

HWY_EXPORT(advance_slots);
HWY_EXPORT(fall_slots);
HWY_EXPORT(settle_pool);
HWY_EXPORT(sum_attraction);

void advance(const EmitterProgram& program, Pool& pool, Slots slots, const Outside& outside, bool list_bounces,
             std::vector<Hit>& hits) {
  if (slots.size() > 0) HWY_DYNAMIC_DISPATCH(advance_slots)(program, pool, slots, outside, list_bounces, hits);
}

void advance_freely(const EmitterProgram& program, Pool& pool, Slots slots) {
  HWY_DYNAMIC_DISPATCH(fall_slots)(program, pool, slots);
}

void settle(const EmitterProgram& program, Pool& pool) {
  HWY_DYNAMIC_DISPATCH(settle_pool)(program, pool);
  pool.stepped = true;
}

void attract(const Masses& targets, const Masses& sources, const Force& force, float* out_x, float* out_y) {
  HWY_DYNAMIC_DISPATCH(sum_attraction)(targets, sources, force, out_x, out_y);
}

}  // namespace mote::sim::kernels
#endif
