// Reading particles as they are shown.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/draw/inspect.cpp"
#include <hwy/foreach_target.h>

#include "sim/draw/sprites-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

float channel(std::uint32_t bits) { return static_cast<float>(bits & 0xFFFFU) / kFullChannel; }

void list_shown_kernel(const EmitterView& view, std::vector<std::uint32_t>& slots) {
  const Pool& pool = view.emitter.pool;
  for (std::uint32_t slot = pool.begin; slot < pool.end; slot += kLanes) {
    for (std::uint32_t left = shown_lanes({pool, slot}, view); left != 0; left &= left - 1) {
      slots.push_back(slot + static_cast<std::uint32_t>(std::countr_zero(left)));
    }
  }
}

void read_particles_kernel(const EmitterView& view, std::span<const std::uint32_t> slots, Particle* out) {
  const ToResult to_result(view);
  for (auto slot = slots.begin(); slot != slots.end();) {
    const Slice slice{view.emitter.pool, vector_of(*slot)};
    Sprites sprites(view, slice);
    style(sprites);
    const Vec2s centers = to_result(slice, sprites.position);
    const Vec2s velocities = to_result(slice).basis * sprites.shown_velocity();
    const auto id = lanes_of(as_words(slice[Stream::id]));
    const auto left = lanes_of(at_least(1 / slice[Stream::inverse_life] - sprites.age, 0) * kMomentSeconds);
    const auto x = lanes_of(centers.x), y = lanes_of(centers.y);
    const auto velocity_x = lanes_of(velocities.x), velocity_y = lanes_of(velocities.y);
    const auto size = lanes_of(at_least(sprites.size, 0));
    const auto rotation = lanes_of(sprites.rotation * 360);
    const auto red_blue = lanes_of(as_words(sprites.color.red_blue));
    const auto green_alpha = lanes_of(as_words(sprites.color.green_alpha));
    for (; slot != slots.end() && *slot < slice.slot + kLanes; ++slot) {
      const std::uint32_t k = *slot % kLanes;
      *out++ = {.id = id[k],
                .life = left[k],
                .position = {x[k], y[k]},
                .velocity = {velocity_x[k], velocity_y[k]},
                .size = size[k],
                .rotation = rotation[k],
                .color = {channel(red_blue[k]), channel(green_alpha[k]), channel(red_blue[k] >> 16U),
                          channel(green_alpha[k] >> 16U)}};
    }
  }
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(list_shown_kernel);
HWY_EXPORT(read_particles_kernel);

void list_shown(const EmitterView& view, std::vector<std::uint32_t>& slots) {
  HWY_DYNAMIC_DISPATCH(list_shown_kernel)(view, slots);
}

void read_particles(const EmitterView& view, std::span<const std::uint32_t> slots, Particle* out) {
  HWY_DYNAMIC_DISPATCH(read_particles_kernel)(view, slots, out);
}

std::span<const StageInfo> look_stages() { return HWY_STATIC_DISPATCH(Stages)::kInfo; }

}  // namespace mote::sim
#endif
