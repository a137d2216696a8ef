#include "sim/tick/events.hpp"

#include "sim/program/mix.hpp"
#include "sim/tick/emit.hpp"

namespace mote::sim {
namespace {

/// Particles are read this many at a time, on the stack, since a sub-emitter's births may trigger others in turn.
constexpr std::size_t kAtATime = kPageSlots;

/// Whether announcing could have any effect. So the work of a tick is bounded by the room in the sub-emitters' pools.
bool has_listener(const Emitter& emitter, const Tick& tick, Trigger trigger) {
  return (tick.reports() && trigger != Trigger::birth) ||
         std::ranges::any_of(emitter.program->links, [&](const Link& link) {
           const Emitter& child = tick.instance.emitters[link.emitter];
           return link.settings.trigger == trigger && room_in(child, share_for(child, tick.context.budget_share)) > 0;
         });
}

void announce(const Emitter& emitter, const Tick& tick, Trigger trigger, const Particle& particle, const Hit& event) {
  if (tick.reports() && trigger != Trigger::birth) {
    const YFlip flip = tick.context.flip;
    Events& events = tick.context.worker().events;
    (trigger == Trigger::death ? events.deaths : events.collisions)
        .push_back({tick.reports_as, static_cast<std::uint32_t>(&emitter - tick.instance.emitters.data()), particle.id,
                    flip(event.position), flip(event.velocity), flip(event.normal), event.collider});
  }
  std::uint64_t random = mix(emitter.seed, particle.id);
  for (const Link& link : emitter.program->links) {
    random = mix(random, 1);
    const auto fraction_at = [&](unsigned bit) { return static_cast<float>(random >> bit & 0xFFFFFFU) * 0x1p-24f; };
    if (link.settings.trigger != trigger || fraction_at(40) >= link.settings.probability) continue;
    // They start just off the surface, lest rounding put them behind it, and inherit the velocity that leaves it.
    constexpr float kClearance = 0.01f;
    Emitter& child = tick.instance.emitters[link.emitter];
    const Slots born =
        emit_for_parent(child, tick,
                        {link.settings, event.position + event.normal * kClearance, particle.velocity, particle.color,
                         emitter.pool.birth(event.slot) % kMomentsPerTick, emitter.weight, fraction_at(0)});
    if (child.program->has_links) announce_births(child, tick, born);
  }
}

/// As they are at the end of the last tick. There are at most kAtATime slots.
std::array<Particle, kAtATime> read(const Emitter& emitter, const Tick& tick, std::span<const std::uint32_t> slots) {
  std::array<Particle, kAtATime> particles;
  tick.context.read_particles({emitter, {}, 0}, slots, particles.data());
  return particles;
}

void announce_each(const Emitter& emitter, const Tick& tick, Trigger trigger, std::span<const std::uint32_t> slots) {
  for (std::size_t first = 0; first < slots.size() && has_listener(emitter, tick, trigger); first += kAtATime) {
    const auto some = slots.subspan(first, std::min(kAtATime, slots.size() - first));
    const auto particles = read(emitter, tick, some);
    for (std::size_t k = 0; k < some.size(); ++k) {
      announce(emitter, tick, trigger, particles[k], {some[k], particles[k].position, particles[k].velocity});
    }
  }
}

}  // namespace

void announce_births(const Emitter& emitter, const Tick& tick, Slots slots) {
  const Pool& pool = emitter.pool;
  for (std::uint32_t slot = slots.first; slot < slots.last && has_listener(emitter, tick, Trigger::birth);) {
    std::array<std::uint32_t, kAtATime> living;
    std::size_t count = 0;
    for (; slot < slots.last && count < kAtATime; ++slot) {
      if (pool.is_alive(slot) && !pool.is_stillborn(slot)) living[count++] = slot;
    }
    announce_each(emitter, tick, Trigger::birth, std::span(living).first(count));
  }
}

void announce_deaths(const Emitter& emitter, const Tick& tick, std::span<const std::uint32_t> slots) {
  announce_each(emitter, tick, Trigger::death, slots);
}

void announce_hits(const Emitter& emitter, const Tick& tick, std::span<const Hit> hits) {
  while (!hits.empty() &&
         (has_listener(emitter, tick, Trigger::collision) || has_listener(emitter, tick, Trigger::death))) {
    const std::size_t count = std::min(kAtATime, hits.size());
    std::array<std::uint32_t, kAtATime> slots;
    std::ranges::transform(hits.first(count), slots.begin(), &Hit::slot);
    const auto particles = read(emitter, tick, std::span(slots).first(count));
    for (std::size_t k = 0; k < count; ++k) {
      announce(emitter, tick, Trigger::collision, particles[k], hits[k]);
      if (hits[k].fatal) announce(emitter, tick, Trigger::death, particles[k], hits[k]);
    }
    hits = hits.subspan(count);
  }
}

}  // namespace mote::sim
