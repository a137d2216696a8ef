// Moving particles through a tick.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/tick/step.cpp"
#include <hwy/foreach_target.h>

#include "sim/program/ramps-inl.hpp"
#include "sim/program/stage-inl.hpp"
#include "sim/storage/lookahead.hpp"
#include "sim/storage/slice-inl.hpp"
#include "sim/tick/bounce-inl.hpp"
#include "sim/tick/forces-inl.hpp"
#include "sim/tick/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

/// A block of particles at the start of a tick, as the stages of Phase::accelerate see it. It is in the emitter's axes.
struct MoverBlock {
  const EmitterProgram& program;
  std::int64_t tick;
  Bodies& bodies;
};

/// One vector of particles about to move, as the stages of Phase::travel see it.
struct Movers {
  const EmitterProgram& program;
  Slice slice;
  Vec2s position, velocity;
  Floats seconds;  ///< Of travel at `velocity` in this tick.
};

#include "sim/motion_stages-inl.hpp"

/// What is the same for all of an emitter's particles in one tick.
struct Step {
  Emitter& emitter;
  const Tick& tick;
  Obstacles obstacles;

  [[nodiscard]] MOTE_INLINE Affines to_world(const Slice& slice) const { return all(emitter.outer) * slice.anchor(); }
};

/// `bodies` are in the world, and start with the vector that holds the first of `slots`.
HWY_NOINLINE void apply_custom_forces(const Step& step, Slots slots, Bodies& bodies) {
  const std::uint32_t first = vector_of(slots.first);
  const Mat2s flip = all(step.tick.context.flip.outward({}).basis);
  PointRows position, velocity, force;
  Row mass;
  for_each_slice(step.emitter.pool, {first, slots.last}, [&](const Slice& slice) MOTE_LAMBDA {
    const std::uint32_t i = slice.slot - first;
    position.points().set(i, flip * bodies.position.points()[i]);
    velocity.points().set(i,
                          flip * (all(step.emitter.outer.basis) * (slice.basis() * slice.point(Stream::velocity_x))));
    store(slice[Stream::mass], mass.data() + i);
  });
  const auto part = [&](Row& row) { return std::span(row).subspan(slots.first - first, slots.size()); };
  for (const auto& [custom, felt_by] : step.obstacles.world.custom_forces) {
    if ((felt_by & step.obstacles.mask) == 0) continue;
    for (std::uint32_t i = 0; i < bodies.size; i += kLanes) force.points().set(i, all(Vec2{}));
    (*custom)({part(position.x), part(position.y), part(velocity.x), part(velocity.y), part(mass), part(force.x),
               part(force.y)});
    std::uint32_t next = 0;
    bodies.accelerate([&](Vec2s, Floats inverse_mass) MOTE_LAMBDA {
      return flip * force.points()[std::exchange(next, next + kLanes)] * inverse_mass;
    });
  }
}

/// Leaves `bodies` with the acceleration of a block of slots in the emitter's axes, but for cocos2d-x's own.
HWY_NOINLINE void find_accelerations(const Step& step, Slots slots, Bodies& bodies) {
  const EmitterProgram& program = *step.emitter.program;
  const Pool& pool = step.emitter.pool;
  const Surroundings& world = step.obstacles.world;
  const Slots whole{vector_of(slots.first), slots.last};
  const auto for_each_body = [&](const auto& visit) MOTE_LAMBDA {
    for_each_slice(pool, whole, [&](const Slice& slice) MOTE_LAMBDA { visit(slice, slice.slot - whole.first); });
  };
  const Floats shared_inverse = all(1 / pool.layout().shared[index_of(Stream::mass)]);
  bodies.size = whole.size();
  for_each_body([&](const Slice& slice, std::uint32_t i) MOTE_LAMBDA {
    bodies.position.points().set(i, slice.point(Stream::x));
    bodies.acceleration.points().set(i, all(Vec2{}));
    store(pool.stores(Stream::mass) ? 1 / slice[Stream::mass] : shared_inverse, bodies.inverse_mass.data() + i);
  });

  if ((world.pushed & step.obstacles.mask) != 0) {
    const Affine outer = step.emitter.outer;
    const bool turned = pool.stores(Stream::basis_xx) || outer.basis * pool.shared_anchor().basis != Mat2{};
    for_each_body([&](const Slice& slice, std::uint32_t i) MOTE_LAMBDA {
      const Vec2s own = slice.point(Stream::x);
      bodies.position.points().set(i, turned ? step.to_world(slice) * own : all(outer) * slice.origin() + own);
    });
    apply_forces(world, step.obstacles.mask, bodies, step.tick.instance.first_world_tick + step.tick.index);
    if (!world.custom_forces.empty()) apply_custom_forces(step, slots, bodies);
    if (!turned && !Stages::uses<Phase::accelerate>(program.motion_stages)) return;
    for_each_body([&](const Slice& slice, std::uint32_t i) MOTE_LAMBDA {
      const Points<float> acceleration = bodies.acceleration.points();
      if (turned) acceleration.set(i, inverse(step.to_world(slice).basis) * acceleration[i]);
      bodies.position.points().set(i, slice.point(Stream::x));
    });
  }
  MoverBlock block{program, step.tick.index, bodies};
  Stages::run<Phase::accelerate>(program.motion_stages, block);
}

/// cocos2d-x's gravity, and its radial and tangential acceleration.
MOTE_INLINE void apply_classic_forces(Movers& movers, Vec2 gravity, bool swirls) {
  movers.velocity = movers.velocity + all(gravity * kTick);
  if (!swirls) return;
  const Vec2s outward = movers.position * (kTick / hn::Sqrt(at_least(dot(movers.position, movers.position), 1e-30f)));
  movers.velocity =
      movers.velocity + outward * movers.slice[Stream::radial] + left_of(outward) * movers.slice[Stream::tangential];
}

/// An implicit step, so that no strength overshoots.
MOTE_INLINE void apply_drag(Movers& movers, float strength) {
  const Floats mass = movers.slice[Stream::mass];
  const auto [x, y] = movers.velocity * (mass / (mass + strength * kTick));
  // Left to decay, a velocity would turn subnormal, which some processors are very slow with.
  movers.velocity = {zero_unless(hn::Abs(x) > 1e-12f, x), zero_unless(hn::Abs(y) > 1e-12f, y)};
}

/// Moves the particles of a swept pool, and remembers the step for drawing between ticks.
MOTE_INLINE void sweep(const Step& step, Movers& movers, Slots slots, float drag, const SliceWriter& writer) {
  const Slice& slice = movers.slice;
  const Obstacles& obstacles = step.obstacles;
  if (drag > 0) apply_drag(movers, drag);
  Stages::run<Phase::travel>(movers.program.motion_stages, movers);
  const Vec2s start = movers.position;
  const Vec2s move = movers.velocity * movers.seconds;
  movers.position = start + move;
  if (may_touch(obstacles.own, kEverything, start, move) ||
      ((obstacles.world.obstructed & obstacles.mask) != 0 &&
       may_touch(obstacles.world, obstacles.mask, step.to_world(slice) * start, step.to_world(slice).basis * move))) {
    Sweep swept{start, move, movers.velocity, movers.velocity - slice.point(Stream::velocity_x)};
    const Bools moving = lanes_in(slice.alive() & lanes_within(slots, slice.slot)) && slice.born_alive();
    bounce_off(obstacles, slice.slot, moving, swept, step.to_world(slice), movers.seconds);
    movers.velocity = swept.velocity;
    movers.position = swept.position + swept.move;
  }
  writer.put(Stream::prior_step_x, slice.point(Stream::step_x));
  writer.put(Stream::step_x, movers.position - start);
}

/// `pushes` is null, or holds the accelerations of `slots`.
template <bool kSwept>
HWY_NOINLINE void move_slots(const Step& step, Slots slots, PointRows* pushes) {
  const EmitterProgram& program = *step.emitter.program;
  Pool& pool = step.emitter.pool;
  const Vec2 gravity = program.layout.gravity;
  const bool swirls = program.swirls || pool.stores(Stream::radial) || pool.stores(Stream::tangential);
  const float drag = kSwept ? step.obstacles.own.drag(kEverything) + step.obstacles.world.drag(step.obstacles.mask) : 0;
  const std::uint32_t first = vector_of(slots.first);
  for_each_slice(pool, {first, slots.last}, [&](const Slice& slice) MOTE_LAMBDA {
    if (slice.slot % kPageSlots == 0 && slice.slot + kPageSlots < slots.last) {
      prefetch<kSteppedLines>(address_of(slice.data + pool.page_size()));
    }
    const SliceWriter writer(pool, slots, slice.slot);
    Movers movers{program, slice, slice.point(Stream::x), slice.point(Stream::velocity_x), all(kTick)};
    if (pushes != nullptr) movers.velocity = movers.velocity + pushes->points()[slice.slot - first] * kTick;
    apply_classic_forces(movers, gravity, swirls);
    if constexpr (kSwept) {
      sweep(step, movers, slots, drag, writer);
    } else {
      movers.position = movers.position + movers.velocity * kTick;
    }
    writer.put(Stream::x, movers.position);
    writer.put(Stream::velocity_x, movers.velocity);
  });
}

void step_kernel(Emitter& emitter, Slots slots, const Tick& tick, std::vector<Hit>& hits) {
  const EmitterProgram& program = *emitter.program;
  const Surroundings& world = tick.context.world;
  const Mask mask = tick.instance.mask;
  const Step step{emitter, tick, {program.surroundings, world, mask, tick.reports() || program.has_links, hits}};
  const auto move = emitter.pool.motion == MotionModel::swept ? move_slots<true> : move_slots<false>;
  if (!Stages::uses<Phase::accelerate>(program.motion_stages) && (world.pushed & mask) == 0)
    return move(step, slots, nullptr);
  Bodies bodies;
  for (Slots block{slots.first, slots.first}; block.last < slots.last; block.first = block.last) {
    block.last = std::min(vector_of(block.first) + kBlock, slots.last);
    find_accelerations(step, block, bodies);
    move(step, block, &bodies.acceleration);
  }
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(step_kernel);

void step(Emitter& emitter, Slots slots, const Tick& tick, std::vector<Hit>& hits) {
  HWY_DYNAMIC_DISPATCH(step_kernel)(emitter, slots, tick, hits);
}

std::span<const StageInfo> motion_stages() { return HWY_STATIC_DISPATCH(Stages)::kInfo; }

}  // namespace mote::sim
#endif
