#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/notes.hpp"
#include "keys/names.hpp"

namespace mote::io {
namespace {

constexpr double kTickSeconds = 1 / 60.0;

/// How long each of an emitter's particles is sure to hold its slot, in seconds. 0 if a collider may kill it.
double sure_life(const EmitterDef& emitter) {
  if (std::ranges::find(emitter.colliders, Response::kill, &Collider::response) != emitter.colliders.end()) return 0;
  // Less the rounding of a birth and a death to ticks.
  return std::max(emitter.life.mean - std::abs(emitter.life.variance) - 2 * kTickSeconds, 0.0);
}

/// The particles that bursts ask for from one time to another, both included.
double asked_by_bursts(const Emission& emission, double from, double to) {
  constexpr double kRounding = 1e-6;
  double count = 0;
  for (const Burst& burst : emission.bursts) {
    const double first = std::max(std::ceil((from - kRounding - burst.time) / burst.interval), 0.0);
    const double last = std::min<double>(std::floor((to + kRounding - burst.time) / burst.interval), burst.repeats);
    count += std::max(last - first + 1, 0.0) * burst.count;
  }
  return count;
}

/// The particles that the steady rate is sure to ask for in that time.
double asked_by_rate(const EmitterDef& emitter, double from, double to) {
  const Emission& emission = emitter.emission;
  if (!emission.continuous || !emission.rate_curve.empty() || emitter.life.mean <= 0) return 0;
  const double rate = emission.rate > 0 ? emission.rate : emitter.max_particles / double{emitter.life.mean};
  const double end = emission.duration == kForever ? to : std::min<double>(to, emission.duration);
  return std::floor(rate * std::max(end - std::max(from, 0.0) - kTickSeconds, 0.0));
}

/// The most particles that would be alive just after a burst, if the pool had room for all.
double room_needed(const EmitterDef& emitter, const Burst& burst) {
  const Emission& emission = emitter.emission;
  const double life = sure_life(emitter);
  const bool loops = emission.loop && emission.duration != kForever;
  const double last_moment =
      loops ? std::max(std::max(emission.duration, 0.0f) + emission.loop_delay - kTickSeconds, 0.0) : HUGE_VAL;
  if (burst.time > last_moment || burst.count == 0) return 0;
  const double repeats = std::min<double>(burst.repeats, std::floor((last_moment - burst.time) / burst.interval));
  double most = 0;
  for (const double time : {double{burst.time}, burst.time + repeats * burst.interval}) {
    most = std::max(most, asked_by_bursts(emission, time - life, time) + asked_by_rate(emitter, time - life, time));
  }
  return most;
}

}  // namespace

void note_small_pools(const EffectDef& definition, Findings& findings) {
  for (std::size_t index = 0; index < definition.emitters.size(); ++index) {
    const EmitterDef& emitter = definition.emitters[index];
    if (!emitter.enabled || emitter.max_particles == 0) continue;
    const auto note = [&](std::string_view list, std::size_t entry, std::string message) {
      const std::string path = entry_path(member_path(emitter_path(index), list), entry);
      findings.add(Severity::note, Problem::pool_too_small, 0, member_path(path, "count"), std::move(message));
    };

    const bool fires_bursts = !is_triggered(definition, emitter);
    for (std::size_t entry = 0; fires_bursts && entry < emitter.emission.bursts.size(); ++entry) {
      const Burst& burst = emitter.emission.bursts[entry];
      const double needed = room_needed(emitter, burst);
      if (needed <= emitter.max_particles) continue;
      const bool has_company = needed > burst.count;
      const bool rate_follows_pool = has_company && emitter.emission.continuous && emitter.emission.rate == 0;
      note("bursts", entry,
           fmt::format("the pool holds {}, too few for this burst of {}{}; {}raise maxParticles to {:.0f} or more",
                       emitter.max_particles, burst.count, has_company ? " and the particles that are alive then" : "",
                       rate_follows_pool ? "set an emissionRate, and " : "", needed));
    }

    for (std::size_t entry = 0; entry < emitter.sub_emitters.size(); ++entry) {
      const SubEmitter& link = emitter.sub_emitters[entry];
      const auto child = std::ranges::find(definition.emitters, link.emitter, &EmitterDef::name);
      if (child == definition.emitters.end() || link.count <= child->max_particles) continue;
      note("subEmitters", entry,
           fmt::format("the pool of the emitter that it triggers holds {}, too few for {} at once; raise that "
                       "emitter's maxParticles",
                       child->max_particles, link.count));
    }
  }
}

}  // namespace mote::io
