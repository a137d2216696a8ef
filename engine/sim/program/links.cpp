#include "sim/program/links.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "effect/validate.hpp"
#include "effect/values.hpp"
#include "sim/program/mix.hpp"

namespace mote::sim {
namespace {

/// An emitter is known by its name. A lone unnamed one, as in a classic file, is 0.
void identify(Program& program) {
  const std::vector<std::string> names = distinct_names(program.definition);
  for (std::size_t index = 0; index < names.size(); ++index) {
    program.emitters[index].identity = mix_text(0, names[index]) - mix_text(0, "Emitter 1");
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
  detail::for_each_value(emitter_parameters(), &emitter, [&](const Parameter& parameter, double value) {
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
