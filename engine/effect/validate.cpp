#include "effect/validate.hpp"

#include <utility>

#include "effect/list_tables.hpp"

namespace mote::detail {
namespace {

std::string entry_path(std::string_view list, std::size_t index, std::string_view key) {
  return std::string(list) + "[" + std::to_string(index) + "]." + std::string(key);
}

Result<void> check_values(std::span<const Parameter> table, const void* owner) {
  for (const Parameter& parameter : table) {
    const Storage& storage = *parameter.binding.storage;
    void* member = parameter.binding.locate(const_cast<void*>(owner));  // Only read.
    if (parameter.type != ParameterType::list) {
      if (auto value = checked(parameter, storage.get(member)); !value) return tl::make_unexpected(value.error());
      continue;
    }
    if (auto fits = check_length(parameter, storage.size(member)); !fits) return fits;
    for (std::size_t index = 0; index < storage.size(member); ++index) {
      if (auto entry = check_values(parameter.items, storage.entry(member, index)); !entry) {
        entry.error().key = entry_path(parameter.key, index, entry.error().key);
        return entry;
      }
    }
  }
  return {};
}

/// What one tick of a full pool takes, where moving one particle is 1.
double work_of(const EmitterDef& emitter) {
  constexpr double kForAnyEmitter = 64;
  constexpr double kForTheTree = 200;
  const double particles = emitter.max_particles;
  auto each = static_cast<double>(1 + 4 * emitter.colliders.size() + 16 * emitter.sub_emitters.size());
  for (const Force& force : emitter.forces) {
    each += !is_mutual(force) ? 2 : force.exact ? particles : std::min(particles, kForTheTree);
  }
  return kForAnyEmitter + particles * each;
}

/// Follows sub-emitters depth first, to refuse unknown names, cycles and long chains.
class ChainCheck {
 public:
  ChainCheck(const EffectDef& effect, int max_depth)
      : effect_(effect), max_depth_(max_depth), depths_(effect.emitters.size(), kUnvisited) {}

  Result<void> visit(std::size_t emitter) {
    if (depths_[emitter] != kUnvisited) return {};
    depths_[emitter] = kOnTheWay;
    int depth = 0;
    const auto& links = effect_.emitters[emitter].sub_emitters;
    for (std::size_t link = 0; link < links.size(); ++link) {
      const auto refuse = [&](Problem problem, const std::string& message) {
        return failure(problem, emitter_path(emitter, entry_path("subEmitters", link, "emitter")), message);
      };
      const std::string quoted = '"' + links[link].emitter + '"';
      const auto child = find_emitter(effect_, links[link].emitter);
      if (!child) return refuse(Problem::bad_sub_emitter, "no emitter's emitterName is " + quoted);
      if (depths_[*child] == kOnTheWay) {
        return refuse(Problem::bad_sub_emitter, quoted + " would trigger itself in a cycle; remove one of the links");
      }
      if (auto below = visit(*child); !below) return below;
      depth = std::max(depth, depths_[*child] + 1);
      if (depth > max_depth_) {
        return refuse(Problem::over_limit, "sub-emitters can be " + std::to_string(max_depth_) + " deep at most");
      }
    }
    depths_[emitter] = depth;
    return {};
  }

 private:
  static constexpr int kUnvisited = -1;
  static constexpr int kOnTheWay = -2;

  const EffectDef& effect_;
  int max_depth_;
  std::vector<int> depths_;
};

}  // namespace

std::string emitter_path(std::size_t emitter, std::string_view key) {
  return emitter == 0 ? std::string(key) : entry_path(kExtraEmittersKey, emitter - 1, key);
}

Result<void> check_totals(const EffectDef& effect, const Limits& limits) {
  if (effect.emitters.empty()) return failure(Problem::bad_value, "", "an effect needs at least one emitter");
  if (std::cmp_greater(effect.emitters.size(), limits.emitters)) {
    return failure(Problem::over_limit, std::string(kExtraEmittersKey),
                   "an effect can have " + std::to_string(limits.emitters) + " emitters at most");
  }
  std::int64_t particles = 0;
  std::int64_t exact = 0;
  double work = 0;
  std::size_t longest_prewarm = 0;
  for (std::size_t index = 0; index < effect.emitters.size(); ++index) {
    const EmitterDef& emitter = effect.emitters[index];
    for (const Force& force : emitter.forces) exact += is_mutual(force) && force.exact ? emitter.max_particles : 0;
    if (exact > limits.exact_particles) {
      return failure(Problem::over_limit, emitter_path(index, "maxParticles"),
                     "exact mutual attraction allows " + std::to_string(limits.exact_particles) +
                         " particles in an effect; turn exact off");
    }
    const bool has_trail = emitter.trail.length > 0;
    particles += std::int64_t{emitter.max_particles} * (has_trail ? 1 + std::int64_t{emitter.trail.segments} : 1);
    if (particles > limits.particles) {
      return failure(Problem::over_limit, emitter_path(index, "maxParticles"),
                     "the effect would hold " + std::to_string(particles) + " particles" +
                         (has_trail ? " and trail points" : "") + "; the limit is " + std::to_string(limits.particles));
    }
    work += work_of(emitter);
    if (emitter.emission.prewarm > effect.emitters[longest_prewarm].emission.prewarm) longest_prewarm = index;
  }
  const double most_seconds = limits.prewarm_work / (60 * work);
  if (effect.emitters[longest_prewarm].emission.prewarm > most_seconds) {
    return failure(Problem::over_limit, emitter_path(longest_prewarm, "prewarm"),
                   "prewarming so large an effect for so long would stall the game; the most is " +
                       std::to_string(static_cast<std::int64_t>(most_seconds)) + " s");
  }
  return {};
}

std::optional<std::size_t> find_emitter(const EffectDef& effect, std::string_view name) {
  const auto found = std::ranges::find(effect.emitters, name, &EmitterDef::name);
  if (name.empty() || found == effect.emitters.end()) return std::nullopt;
  return static_cast<std::size_t>(found - effect.emitters.begin());
}

Result<void> validate(const EffectDef& effect, const Limits& limits) {
  if (auto totals = check_totals(effect, limits); !totals) return totals;
  ChainCheck chains(effect, limits.sub_emitter_depth);
  for (std::size_t index = 0; index < effect.emitters.size(); ++index) {
    if (auto values = check_values(emitter_parameters(), &effect.emitters[index]); !values) {
      values.error().key = emitter_path(index, values.error().key);
      return values;
    }
    if (auto chain = chains.visit(index); !chain) return chain;
  }
  return {};
}

bool is_valid(const Force& force) { return check_values(kForceTable, &force).has_value(); }
bool is_valid(const Collider& collider) { return check_values(kColliderTable, &collider).has_value(); }

}  // namespace mote::detail
