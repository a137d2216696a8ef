#include "sim/scene.hpp"

#include "sim/mix.hpp"

namespace mote::sim {

void Scene::tidy_up() {
  if (std::exchange(tidy, true)) return;
  std::erase_if(order, [&](const Entry& entry) { return instances.find(entry.handle) == nullptr; });
  const auto rank = [&](const Entry& entry) {
    const Instance& instance = instances[entry.handle];
    return std::pair{instance.layer, instance.serial};
  };
  if (!std::ranges::is_sorted(order, {}, rank)) std::ranges::sort(order, {}, rank);
}

void Scene::divide_budget() {
  double total = 0;
  if (particle_budget > 0)
    instances.for_each([&](EffectHandle, const Instance& instance) { total += instance.demand(); });
  demand = 0;
  claim(total);
}

void Scene::claim(double particles) {
  demand += particles;
  const auto budget = static_cast<double>(particle_budget);
  share = budget > 0 && demand > budget ? static_cast<float>(budget / demand) : 1;
}

std::uint64_t Scene::hash() {
  std::uint64_t hash = 0;
  // Processors differ in the bits of a NaN, and the sign of a zero says nothing.
  const auto stir = [&](std::initializer_list<float> values) {
    for (const float value : values)
      hash = mix(hash, std::isnan(value) ? 1 : std::bit_cast<std::uint32_t>(value + 0.0f));
  };
  instances.for_each([&](EffectHandle handle, const Instance&) {
    for (const Particle& p : instances[handle].particles({})) {
      hash = mix(mix(hash, p.emitter), p.id);
      stir({p.life, p.position.x, p.position.y, p.velocity.x, p.velocity.y, p.size, p.rotation});
      stir({p.color.r, p.color.g, p.color.b, p.color.a});
    }
  });
  return hash;
}

std::size_t Scene::bytes() const {
  const auto nothing = [](const auto&) { return std::size_t{0}; };
  return sizeof(Scene) + instances.bytes([](const Instance& instance) { return instance.bytes(); }) +
         forces.bytes(nothing) + colliders.bytes(nothing) + bytes_of(order) + events.bytes();
}

}  // namespace mote::sim
