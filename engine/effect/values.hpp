#pragma once

#include "effect/binding.hpp"

namespace mote::detail {

/// Calls `visit(parameter, number)` for each number, choice and flag, and for the length of each list.
template <class Visit>
void for_each_value(std::span<const Parameter> table, const void* owner, const Visit& visit) {
  for (const Parameter& parameter : table) {
    const Storage& storage = *parameter.binding.storage;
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

}  // namespace mote::detail
