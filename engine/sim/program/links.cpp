#include "sim/program/links.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

#include "effect/binding.hpp"
#include "effect/validate.hpp"
#include "sim/program/mix.hpp"

namespace mote::sim {
namespace {

/// Calls `visit(parameter, number)` for each number, choice and flag, and for the length of each list.
template <class Visit>
void for_each_value(std::span<const Parameter> table, const void* owner, const Visit& visit) {
  for (const Parameter& parameter : table) {
    const detail::Storage& storage = *parameter.binding.storage;
    void* const member = parameter.binding.locate(const_cast<void*>(owner));  // Only read.
    if (parameter.type == ParameterType::list) {
      visit(parameter, static_cast<double>(storage.size(member)));
      for (std::size_t index = 0; index < storage.size(member); ++index) {
        for_each_value(parameter.items, storage.entry(member, index), visit);
      }
    } else if (parameter.type != ParameterType::text) {
      const Value value = storage.get(member);
      visit(parameter, parameter.type == ParameterType::boolean ? std::get<bool>(value) : std::get<double>(value));
    }
  }
}

/// An emitter is known by its name. Those that share one, or have none, are numbered in the order of their values,
/// which few edits change.
void identify(Program& program) {
  const std::vector<EmitterDef>& defs = program.definition.emitters;
  std::vector<std::vector<double>> values(defs.size());
  for (std::size_t index = 0; index < defs.size(); ++index) {
    if (std::ranges::count(defs, defs[index].name, &EmitterDef::name) == 1) continue;
    for_each_value(emitter_parameters(), &defs[index], [&](const Parameter&, double value) { values[index].push_back(value); });
  }
  for (std::size_t index = 0; index < defs.size(); ++index) {
    std::uint64_t& identity = program.emitters[index].identity = mix_text(0, defs[index].name);
    for (std::size_t other = 0; other < defs.size(); ++other) {
      if (defs[other].name == defs[index].name && std::tie(values[other], other) < std::tie(values[index], index)) ++identity;
    }
  }
}

void order_children_first(Program& program, std::uint32_t emitter) {
  if (std::ranges::count(program.tick_order, emitter) > 0) return;
  for (const Link& link : program.emitters[emitter].links) order_children_first(program, link.emitter);
  program.tick_order.push_back(emitter);
}

}  // namespace

std::uint64_t hash_of(const EmitterDef& emitter) {
  std::uint64_t hash = 0;
  // Zeros are left out, so that a new key changes no hash until it is used.
  for_each_value(emitter_parameters(), &emitter, [&](const Parameter& parameter, double value) {
    if (value != 0) hash = mix(hash, std::bit_cast<std::uint64_t>(value) + mix_text(0, parameter.key));
  });
  return hash;
}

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
