#include "sim/world/scene.hpp"

#include "sim/draw/reading.hpp"
#include "sim/program/links.hpp"
#include "sim/program/mix.hpp"
#include "sim/storage/memory_cache.hpp"

namespace mote::sim {
namespace {

class Hasher {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (add(values), ...);
  }
  [[nodiscard]] std::uint64_t result() const { return hash_; }

 private:
  template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  void add(Whole value) {
    hash_ = mix(hash_, static_cast<std::uint64_t>(value));
  }
  /// Processors differ in the bits of a NaN, and the sign of a zero says nothing.
  void add(float value) { add(std::isnan(value) ? 1 : std::bit_cast<std::uint32_t>(value + 0.0f)); }
  void add(Vec2 v) { (*this)(v.x, v.y); }
  void add(const Affine& a) { (*this)(a.basis.x_axis, a.basis.y_axis, a.origin); }
  /// To the nearest moment, since updates of different lengths round differently.
  void add(const Clock& clock) { add(clock.ticks * kMomentsPerTick - std::llround(clock.ahead * kMomentsPerTick)); }
  template <class Tag>
  void add(Handle<Tag> handle) {
    (*this)(handle.index, handle.generation);
  }
  template <class T>
  void add(const std::optional<T>& maybe) {
    (*this)(maybe.has_value(), maybe.value_or(T{}));
  }

  std::uint64_t hash_ = 0;
};

void add_instance(Hasher& add, const Scene& scene, const Instance& instance) {
  const bool is_new = instance.played_in == scene.updates;
  add(is_new && instance.awaits_position, is_new && instance.awaits_parent, instance.placed_by_file);
  add(instance.first_world_tick, instance.awake_until, instance.reports && !scene.sleep.areas.empty());
  if (instance.moved_lately) add(instance.cadence.interval, instance.cadence.since_move, instance.cadence.since_gap);
  add(instance.clock, instance.skipped_ticks, instance.asleep_since, instance.time_scale, instance.mask, instance.seed);
  add(instance.paused, instance.emission_paused, instance.stopped, instance.keep, instance.parent, instance.local);
  for (const Emitter& emitter : instance.emitters) {
    add(hash_of(*emitter.program->definition), emitter.seed, emitter.next_id, emitter.pool.live, emitter.position_type);
    add(emitter.by_time.rate(), emitter.by_time.counter(), emitter.by_distance.counter(), emitter.rate_owed);
    add(emitter.path.from, emitter.velocity, emitter.weight, emitter.rate);
    for (const Link& link : emitter.program->links) add(link.emitter);
  }
  for (const Particle& p : particles_of(instance, {})) {
    add(p.emitter, p.id, p.life, p.position, p.velocity, p.size, p.rotation, p.color.r, p.color.g, p.color.b,
        p.color.a);
  }
}

}  // namespace

std::uint64_t hash_of(const Scene& scene) {
  Hasher add;
  add(scene.clock, scene.plays, scene.budget.particles, scene.sleep.cursor, scene.instances.next());
  for (const Rect& area : scene.sleep.areas) add(area.min, area.max);
  scene.instances.for_each([&](EffectHandle handle) {
    add(handle);
    add_instance(add, scene, scene.instances[handle]);
  });
  scene.forces.for_each([&](ForceHandle handle) {
    add(handle, scene.forces[handle].mask);
    if (const auto* f = std::get_if<Force>(&scene.forces[handle].item)) {
      add(f->type, f->vector, f->strength, f->min_distance, f->max_distance, f->radius, f->scale, f->churn, f->seed,
          f->exact);
    }
  });
  scene.colliders.for_each([&](ColliderHandle handle) {
    const auto& [c, mask] = scene.colliders[handle];
    add(handle, mask, c.type, c.position, c.end, c.size, c.rotation, c.radius, c.hollow, c.response, c.bounce,
        c.friction);
  });
  return add.result();
}

std::size_t bytes_in(const Scene& scene) {
  const auto nothing = [](const auto&) { return std::size_t{0}; };
  const auto within = [](const Instance& instance) { return bytes_in(instance.emitters); };
  const Sleep& sleep = scene.sleep;
  return sizeof(Scene) + scene.instances.bytes(within) + scene.forces.bytes(nothing) + scene.colliders.bytes(nothing) +
         bytes_of(sleep.areas, sleep.sleepers, sleep.surveyed) + scene.events.bytes() + scene.pending.bytes();
}

}  // namespace mote::sim
