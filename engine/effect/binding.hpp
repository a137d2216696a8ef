/// Ties a row of the parameter table to a member of a struct.
#pragma once

#include <algorithm>
#include <array>
#include <mote/parameters.hpp>
#include <type_traits>

namespace mote::detail {

/// What can be done to a member of one C++ type. Values reach `set` already checked and of the right kind.
struct Storage {
  ParameterType type;
  Value (*get)(const void* member) = nullptr;
  void (*set)(void* member, const Value& value) = nullptr;
  std::size_t (*size)(const void* list) = nullptr;
  void* (*entry)(void* list, std::size_t index) = nullptr;
  void (*insert)(void* list, std::size_t index) = nullptr;
  void (*erase)(void* list, std::size_t index) = nullptr;
};

template <class T>
consteval ParameterType type_of() {
  if (std::is_same_v<T, bool>) return ParameterType::boolean;
  if (std::is_same_v<T, std::string>) return ParameterType::text;
  if (std::is_enum_v<T>) return ParameterType::choice;
  return std::is_integral_v<T> ? ParameterType::integer : ParameterType::number;
}

/// The alternative of Value that carries a T.
template <class T>
using Carrier = std::conditional_t<std::is_same_v<T, bool> || std::is_same_v<T, std::string>, T, double>;

template <class T>
inline constexpr Storage kStorage{
    .type = type_of<T>(),
    .get = [](const void* member) -> Value { return static_cast<Carrier<T>>(*static_cast<const T*>(member)); },
    .set = [](void* member,
              const Value& value) { *static_cast<T*>(member) = static_cast<T>(std::get<Carrier<T>>(value)); },
};

/// A list that leaves out the vector's first `kSkipped` elements.
template <class T, std::size_t kSkipped>
inline constexpr Storage kListStorage{
    .type = ParameterType::list,
    .size = [](const void* list) { return static_cast<const std::vector<T>*>(list)->size() - kSkipped; },
    .entry = [](void* list, std::size_t index) -> void* {
      return &(*static_cast<std::vector<T>*>(list))[kSkipped + index];
    },
    .insert =
        [](void* list, std::size_t index) {
          auto& entries = *static_cast<std::vector<T>*>(list);
          entries.emplace(entries.begin() + static_cast<std::ptrdiff_t>(kSkipped + index));
        },
    .erase =
        [](void* list, std::size_t index) {
          auto& entries = *static_cast<std::vector<T>*>(list);
          entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(kSkipped + index));
        },
};

template <class T>
inline constexpr Storage kStorage<std::vector<T>> = kListStorage<T, 0>;

template <class Owner, class Member>
Owner owner_of(Member Owner::*);

template <class Owner>
Value initial_value(const Binding& binding) {
  Owner defaults{};
  return binding.storage->get(binding.locate(&defaults));
}

/// A row for the member reached by a chain of member pointers: `row<&EmitterDef::life, &Varied<float>::mean>(...)`.
template <auto kFirst, auto... kRest>
consteval Parameter row(Parameter parameter) {
  using Owner = decltype(owner_of(kFirst));
  using Member = std::remove_reference_t<decltype(((std::declval<Owner&>().*kFirst).*....*kRest))>;
  parameter.type = kStorage<Member>.type;
  parameter.binding = {
      .storage = &kStorage<Member>,
      .locate = [](void* owner) -> void* { return &((static_cast<Owner*>(owner)->*kFirst).*....*kRest); },
      .initial = initial_value<Owner>,
  };
  return parameter;
}

template <class Owner>
Owner argument_of(bool (*)(const Owner&));

/// Adapts `bool predicate(const Owner&)` for Parameter::in_use.
template <auto kPredicate>
bool when(const void* owner) {
  return kPredicate(*static_cast<const decltype(argument_of(kPredicate))*>(owner));
}

/// Rows that share a group, an origin and, unless they have their own, a condition of use.
template <std::size_t kCount>
consteval auto group(std::string_view name, Origin origin, bool (*in_use)(const void*),
                     std::array<Parameter, kCount> rows) {
  for (Parameter& parameter : rows) {
    parameter.group = name;
    parameter.origin = origin;
    if (parameter.in_use == nullptr) parameter.in_use = in_use;
  }
  return rows;
}

template <std::size_t... kCounts>
consteval auto joined(const std::array<Parameter, kCounts>&... parts) {
  std::array<Parameter, (kCounts + ...)> all{};
  auto next = all.begin();
  ((next = std::ranges::copy(parts, next).out), ...);
  return all;
}

/// The row for `extraEmitters`, whose owner is the EffectDef.
const Parameter& extra_emitters_parameter();

}  // namespace mote::detail
