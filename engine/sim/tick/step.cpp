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

/// One vector of particles in the course of a tick, as motion stages see it. It is in the emitter's axes.
struct Movers {
  const EmitterProgram& program;
  Slice slice;
  std::int64_t tick;
  Vec2s position, velocity;
  Floats seconds;  ///< Of travel at `velocity` in this tick. It counts only in a swept pool.
};

MOTE_INLINE Floats inverse_mass_of(const Slice& slice) {
  const Pool& pool = slice.pool;
  return pool.stores(Stream::mass) ? 1 / slice[Stream::mass] : all(1 / pool.layout().shared[index_of(Stream::mass)]);
}

#include "sim/motion_stages-inl.hpp"

/// The game's own forces are called for this many slots at a time.
constexpr std::uint32_t kBlock = 256;

struct alignas(64) Row : std::array<float, kBlock> {};

struct PointRows {
  Row x, y;

  MOTE_INLINE Points<float> points() { return {x.data(), y.data()}; }
};

/// Sums the game's own forces on up to kBlock slots, from the vector that holds the first, in the world.
HWY_NOINLINE void call_custom_forces(const Emitter& emitter, Slots slots, const Tick& tick, PointRows& sum) {
  const std::uint32_t first = vector_of(slots.first);
  const std::uint32_t size = slots.last - first;
  const Affines outer = all(tick.context.flip.outward(emitter.outer));
  PointRows position, velocity, force;
  Row mass;
  for (std::uint32_t i = 0; i < size; i += kLanes) {
    const Slice slice{emitter.pool, first + i};
    const Affines to_game = outer * slice.anchor();
    position.points().set(i, to_game * slice.point(Stream::x));
    velocity.points().set(i, to_game.basis * slice.point(Stream::velocity_x));
    store(slice[Stream::mass], mass.data() + i);
    sum.points().set(i, all(Vec2{}));
  }
  const auto part = [&](Row& row) { return std::span(row).subspan(slots.first - first, slots.size()); };
  const Mat2s flip = all(tick.context.flip.outward({}).basis);
  for (const auto& [custom, felt_by] : tick.context.world.custom_forces) {
    if ((felt_by & tick.instance.mask) == 0) continue;
    for (std::uint32_t i = 0; i < size; i += kLanes) force.points().set(i, all(Vec2{}));
    (*custom)({part(position.x), part(position.y), part(velocity.x), part(velocity.y), part(mass), part(force.x),
               part(force.y)});
    for (std::uint32_t i = 0; i < size; i += kLanes) sum.points().set(i, sum.points()[i] + flip * force.points()[i]);
  }
}

/// What is the same for all of an emitter's particles in one tick.
struct Step {
  Emitter& emitter;
  const Tick& tick;
  Obstacles obstacles;
  bool turned;  ///< The particles' axes may not be the world's.
  float drag;

  [[nodiscard]] MOTE_INLINE Affines to_world(const Slice& slice) const { return all(emitter.outer) * slice.anchor(); }
};

/// `custom` is the sum of the game's own forces.
MOTE_INLINE void apply_world_forces(const Step& step, Movers& movers, Vec2s custom) {
  const Slice& slice = movers.slice;
  const Vec2s position =
      step.turned ? step.to_world(slice) * movers.position : all(step.emitter.outer) * slice.origin() + movers.position;
  const Bodies bodies{position, inverse_mass_of(slice)};
  const std::int64_t world_tick = step.tick.instance.first_world_tick + step.tick.index;
  const Vec2s acceleration =
      acceleration_in(step.obstacles.world, step.obstacles.mask, bodies, world_tick) + custom * bodies.inverse_mass;
  const Vec2s own = step.turned ? inverse(step.to_world(slice).basis) * acceleration : acceleration;
  movers.velocity = movers.velocity + own * kTick;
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
MOTE_INLINE void sweep(const Step& step, Movers& movers, Slots slots, const SliceWriter& writer) {
  const Slice& slice = movers.slice;
  const Obstacles& obstacles = step.obstacles;
  if (step.drag > 0) apply_drag(movers, step.drag);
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

/// With `kClassic`, nothing acts but what cocos2d-x has. `custom` is null if the game has no forces of its own.
template <bool kClassic>
MOTE_INLINE void step_slots(const Step& step, Slots slots, PointRows* custom) {
  const EmitterProgram& program = *step.emitter.program;
  Pool& pool = step.emitter.pool;
  const Vec2 gravity = program.layout.gravity;
  const bool swirls = program.swirls || pool.stores(Stream::radial) || pool.stores(Stream::tangential);
  const bool in_world = (step.obstacles.world.pushed & step.obstacles.mask) != 0;
  const std::uint32_t first = vector_of(slots.first);
  for_each_slice(pool, {first, slots.last}, [&](const Slice& slice) MOTE_LAMBDA {
    if (slice.slot % kPageSlots == 0 && slice.slot + kPageSlots < slots.last) {
      prefetch<kSteppedLines>(address_of(slice.data + pool.page_size()));
    }
    if (!kClassic && slice.alive() == 0) return;
    const SliceWriter writer(pool, slots, slice.slot);
    Movers movers{program, slice, step.tick.index, slice.point(Stream::x), slice.point(Stream::velocity_x), all(kTick)};
    if constexpr (!kClassic) {
      Stages::run<Phase::accelerate>(program.motion_stages, movers);
      if (in_world)
        apply_world_forces(step, movers, custom != nullptr ? custom->points()[slice.slot - first] : all(Vec2{}));
    }
    apply_classic_forces(movers, gravity, swirls);
    if (!kClassic && pool.motion == MotionModel::swept) {
      sweep(step, movers, slots, writer);
    } else {
      movers.position = movers.position + movers.velocity * kTick;
    }
    writer.put(Stream::x, movers.position);
    writer.put(Stream::velocity_x, movers.velocity);
  });
}

HWY_NOINLINE void step_generally(Step step, Slots slots) {
  const Emitter& emitter = step.emitter;
  const auto& [own, world, mask, lists_bounces, hits] = step.obstacles;
  step.turned =
      emitter.pool.stores(Stream::basis_xx) || emitter.outer.basis * emitter.pool.shared_anchor().basis != Mat2{};
  step.drag = own.drag(kEverything) + world.drag(mask);
  const bool has_custom = !world.custom_forces.empty() && (world.pushed & mask) != 0;
  PointRows custom;
  for (Slots block{slots.first, slots.first}; block.last < slots.last; block.first = block.last) {
    block.last = has_custom ? std::min(vector_of(block.first) + kBlock, slots.last) : slots.last;
    if (has_custom) call_custom_forces(emitter, block, step.tick, custom);
    step_slots<false>(step, block, has_custom ? &custom : nullptr);
  }
}

void step_kernel(Emitter& emitter, Slots slots, const Tick& tick, std::vector<Hit>& hits) {
  const EmitterProgram& program = *emitter.program;
  const Surroundings& world = tick.context.world;
  const Mask mask = tick.instance.mask;
  const Step step{
      emitter, tick, {program.surroundings, world, mask, tick.reports() || program.has_links, hits}, false, 0};
  if (emitter.pool.motion == MotionModel::stepped && program.motion_stages.used == 0 && (world.pushed & mask) == 0) {
    step_slots<true>(step, slots, nullptr);
  } else {
    step_generally(step, slots);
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
