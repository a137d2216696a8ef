#include "common/showcase.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/framing.hpp"

namespace mote::tools {

bool answers_to_motion(const Effect& effect) {
  return std::ranges::any_of(effect.definition().emitters, [](const EmitterDef& emitter) {
    return emitter.enabled && (emitter.emission.per_distance > 0 || emitter.flight.inherit_velocity != 0);
  });
}

Vec2 showcase_position(const Effect& effect, double time) {
  if (!answers_to_motion(effect)) return {};
  const double phase = 2 * std::numbers::pi * time / kShowcaseLap;
  return {static_cast<float>(130 * std::sin(phase)), static_cast<float>(65 * std::sin(2 * phase))};
}

Showcase::Showcase(const Effect& effect, std::uint32_t seed, WorldOptions options)
    : effect_(effect), world_(std::move(options)), handle_(world_.play(effect, {.position = Vec2{}, .seed = seed})) {}

DrawList Showcase::at(double time) {
  while (time - time_ > 1e-6 && world_.contains(handle_)) {
    const float step = std::min(static_cast<float>(time - time_), kTick);
    time_ += step;
    world_.move_to(handle_, showcase_position(effect_, time_));
    world_.update(step);
  }
  return world_.draw_list();
}

}  // namespace mote::tools
