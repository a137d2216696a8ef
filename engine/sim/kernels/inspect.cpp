// Reading particles as they are shown.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernels/inspect.cpp"
#include <hwy/foreach_target.h>

#include "sim/kernels/view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {
namespace {

HWY_NOINLINE void locate_once(View& view) { locate(view); }

float channel(std::uint32_t bits) { return static_cast<float>(bits & 0xFFFFU) / kFullChannel; }

/// `slots` all lie in the view's block.
void append_particles(View& view, std::span<const std::uint32_t> slots, std::vector<Particle>& out) {
  const Block& block = view.block;
  PointRows velocity;
  locate_once(view);
  find_velocities(view, velocity.points());
  anchor(view);
  style(view);

  const Frames frames(block);
  const Timing timing = timing_of(view);
  for (auto slot = slots.begin(); slot != slots.end();) {
    const std::uint32_t i = vector_of(*slot) - block.first;
    const Floats life = view.life_at(i);
    const Vec2s centers = view.center_at(i);
    const Vec2s velocities = all(view.subject.outer.basis) * (frames.basis(i) * velocity.points()[i]);
    const Colors colors = view.color.at(i, fixed_share(life));
    const auto left = lanes_of(at_least(1 / load(block[Stream::pace] + i) - timing.age(i), 0) * kMomentSeconds);
    const auto x = lanes_of(centers.x), y = lanes_of(centers.y);
    const auto velocity_x = lanes_of(velocities.x), velocity_y = lanes_of(velocities.y);
    const auto size = lanes_of(at_least(view.size.at(i, life), 0));
    const auto rotation = lanes_of(view.rotation.at(i, life) * 360);
    const auto red_blue = lanes_of(as_words(colors.red_blue)), green_alpha = lanes_of(as_words(colors.green_alpha));
    for (; slot != slots.end() && *slot < block.first + i + kLanes; ++slot) {
      const std::uint32_t k = *slot % kLanes;
      out.push_back({.id = block.pool.bits(Stream::id, *slot),
                     .life = left[k],
                     .position = {x[k], y[k]},
                     .velocity = {velocity_x[k], velocity_y[k]},
                     .size = size[k],
                     .rotation = rotation[k],
                     .color = {channel(red_blue[k]), channel(green_alpha[k]), channel(red_blue[k] >> 16U),
                               channel(green_alpha[k] >> 16U)}});
    }
  }
}

void inspect_slots(const Subject& subject, std::span<const std::uint32_t> slots, std::vector<Particle>& out) {
  while (!slots.empty()) {
    // A block ends at the first vector with nothing wanted, so that scattered slots cost no more than their vectors.
    const std::uint32_t first = vector_of(slots.front());
    std::size_t count = 1;
    while (count < slots.size() && slots[count] < std::min(first + kBlock, vector_of(slots[count - 1]) + 2 * kLanes)) {
      ++count;
    }
    View view(subject, block_at(subject.pool, first, slots[count - 1] + 1));
    append_particles(view, slots.first(count), out);
    slots = slots.subspan(count);
  }
}

void record_slots(const Subject& subject, Slots slots, float* x, float* y) {
  for (std::uint32_t first = vector_of(slots.first); first < slots.last; first += kBlock) {
    View view(subject, block_at(subject.pool, first, slots.last));
    locate_once(view);
    const Points<float> out{x + first, y + first};
    for (std::uint32_t i = 0; i < view.block.size; i += kLanes) {
      out.set(i, select(lanes_within(slots, first + i), view.position.points()[i], out[i]));
    }
  }
}

void switch_slots(const EmitterProgram& from, const EmitterProgram& to, Pool& pool) {
  const Subject subject{from, pool, {}, 0, 0};
  for (std::uint32_t first = vector_of(pool.begin); first < pool.end; first += kBlock) {
    View view(subject, block_at(pool, first, pool.end));
    PointRows velocities;
    locate_once(view);
    find_velocities(view, velocities.points());
    const Timing timing = timing_of(view);
    const Points<float> place{pool[Stream::x] + first, pool[Stream::y] + first};
    const Points<float> rate{pool[Stream::velocity_x] + first, pool[Stream::velocity_y] + first};
    for (std::uint32_t i = 0; i < view.block.size; i += kLanes) {
      // Each is given the birth that would have brought it here under its new motion.
      const Floats seconds = timing.age(i) * kMomentSeconds;
      const Vec2s position = view.position.points()[i];
      if (to.stages.has(Stage::orbit)) {
        const float speed = to.definition->orbit.degrees_per_second.mean / 360;
        place.set(i, {turns_of(position) - seconds * speed, length(position)});
        rate.set(i, all(Vec2{speed, 0}));
      } else {
        const Vec2s velocity = velocities.points()[i];
        place.set(i, flown(position, velocity, all(to.gravity * 0.5f), hn::Neg(seconds)));
        rate.set(i, velocity - all(to.gravity) * seconds);
      }
    }
  }
}

}  // namespace
}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim::kernels {

HWY_EXPORT(inspect_slots);
HWY_EXPORT(record_slots);
HWY_EXPORT(switch_slots);

void inspect(const Subject& subject, std::span<const std::uint32_t> slots, std::vector<Particle>& out) {
  HWY_DYNAMIC_DISPATCH(inspect_slots)(subject, slots, out);
}

void record_positions(const Subject& subject, Slots slots, float* x, float* y) {
  HWY_DYNAMIC_DISPATCH(record_slots)(subject, slots, x, y);
}

void switch_motion(const EmitterProgram& from, const EmitterProgram& to, Pool& pool) {
  HWY_DYNAMIC_DISPATCH(switch_slots)(from, to, pool);
  pool.stepped = false;
}

}  // namespace mote::sim::kernels
#endif
