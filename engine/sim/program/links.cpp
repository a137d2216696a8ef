#include "sim/program/links.hpp"

#include <algorithm>
#include <numeric>

#include "effect/binding.hpp"
#include "effect/validate.hpp"
#include "sim/program/mix.hpp"

namespace mote::sim {
namespace {

std::uint64_t stir_values(std::uint64_t hash, std::span<const Parameter> table, const void* owner) {
  for (const Parameter& parameter : table) {
    const detail::Storage& storage = *parameter.binding.storage;
    void* const member = parameter.binding.locate(const_cast<void*>(owner));  // Only read.
    // Defaults are left out, so that a new key changes no hash.
    if (parameter.type == ParameterType::list) {
      for (std::size_t index = 0; index < storage.size(member); ++index) {
        hash = stir_values(mix_text(hash, parameter.key), parameter.items, storage.entry(member, index));
      }
    } else if (const Value value = storage.get(member);
               parameter.type != ParameterType::text && value != parameter.default_value()) {
      const auto* number = std::get_if<double>(&value);
      hash = mix(mix_text(hash, parameter.key), number != nullptr ? std::bit_cast<std::uint64_t>(*number + 0.0) : 0);
    }
  }
  return hash;
}

/// An emitter is known by its name. Those that share one, or have none, are numbered in the order of their contents.
void identify(Program& program) {
  const std::vector<EmitterDef>& defs = program.definition.emitters;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> keys;
  for (const EmitterDef& def : defs) {
    const bool has_namesake = std::ranges::count(defs, def.name, &EmitterDef::name) > 1;
    keys.emplace_back(mix_text(0, def.name), has_namesake ? hash_of(def) : 0);
  }
  for (std::size_t index = 0; index < keys.size(); ++index) {
    std::uint64_t& identity = program.emitters[index].identity = keys[index].first;
    for (std::size_t other = 0; other < keys.size(); ++other) {
      if (keys[other].first == keys[index].first && std::pair{keys[other], other} < std::pair{keys[index], index}) {
        ++identity;
      }
    }
  }
}

void order_children_first(Program& program, std::uint32_t emitter) {
  if (std::ranges::count(program.tick_order, emitter) > 0) return;
  for (const Link& link : program.emitters[emitter].links) order_children_first(program, link.emitter);
  program.tick_order.push_back(emitter);
}

}  // namespace

std::uint64_t hash_of(const EmitterDef& emitter) { return stir_values(0, emitter_parameters(), &emitter); }

void link_emitters(Program& program) {
  identify(program);
  for (std::size_t index = 0; index < program.emitters.size(); ++index) {
    EmitterProgram& parent = program.emitters[index];
    for (const SubEmitter& settings : program.definition.emitters[index].sub_emitters) {
      const std::size_t child = detail::find_emitter(program.definition, settings.emitter).value();
      parent.links.push_back({settings, static_cast<std::uint32_t>(child)});
      parent.has_links = program.emitters[child].triggered = true;
      program.emitters[child].inherits_color |= settings.inherit_color;
    }
  }
  // Two parents of one child take its particle numbers in turn, so their order must not be the file's.
  std::vector<std::uint32_t> by_identity(program.emitters.size());
  std::iota(by_identity.begin(), by_identity.end(), 0);
  std::ranges::sort(by_identity, {}, [&](std::uint32_t index) { return program.emitters[index].identity; });
  program.tick_order.clear();
  for (const std::uint32_t emitter : by_identity) order_children_first(program, emitter);
}

}  // namespace mote::sim
