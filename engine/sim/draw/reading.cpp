#include "sim/draw/reading.hpp"

#include "sim/draw/kernels.hpp"

namespace mote::sim {
namespace {

Rect bounds_of_page(const EmitterView& view, Slots page, std::int64_t ticks) {
  std::array<Quad, 2 * kPageSlots> quads{};
  std::array<Mat2, 2 * kPageSlots> bases;
  Run run;
  draw_quads(view, page, nullptr, {quads.data(), has_bases(view.emitter) ? bases.data() : nullptr, nullptr}, run);
  Rect bounds = bounds_of_quads(run);
  if (view.emitter.program->layout.trail_points == 0) return bounds;

  // Bytes, since clearing so many vertices would take longer than drawing them.
  alignas(Vertex) std::array<std::byte, sizeof(Vertex) * kPageSlots * ribbon_vertices(kMostTrailPoints)> memory;
  auto* const ribbon = reinterpret_cast<Vertex*>(memory.data());
  for (const Vertex& vertex : std::span(ribbon, draw_trails(view, page, ticks, nullptr, ribbon))) {
    if (is_finite(vertex.position)) bounds = bounds.joined({vertex.position, vertex.position});
  }
  return bounds;
}

}  // namespace

std::vector<Particle> particles_of(const Instance& instance, YFlip flip) {
  std::vector<Particle> all;
  all.reserve(instance.particle_count());
  std::vector<std::uint32_t> slots;
  for (std::uint32_t index = 0; index < instance.emitters.size(); ++index) {
    const EmitterView view = instance.view_of(instance.emitters[index], flip);
    slots.clear();
    list_shown(view, slots);
    all.resize(all.size() + slots.size());
    const std::span<Particle> own = std::span(all).last(slots.size());
    read_particles(view, slots, own.data());
    for (Particle& particle : own) particle.emitter = index;
    if (view.emitter.program->reversed) std::ranges::reverse(own);
  }
  return all;
}

std::optional<Rect> bounds_of(const Instance& instance, YFlip flip) {
  Rect bounds = kNowhere;
  for (const Emitter& emitter : instance.emitters) {
    const EmitterView view = instance.view_of(emitter, flip);
    for (std::uint32_t slot = emitter.pool.begin; slot < emitter.pool.end; slot += kPageSlots) {
      bounds = bounds.joined(bounds_of_page(view, {slot, slot + kPageSlots}, instance.clock.ticks));
    }
  }
  return bounds.min.x <= bounds.max.x ? std::optional(bounds) : std::nullopt;
}

}  // namespace mote::sim
