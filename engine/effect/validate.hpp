#pragma once

#include <mote/effect.hpp>
#include <mote/parameters.hpp>
#include <optional>

namespace mote::detail {

/// The value as the parameter would store it, or why it cannot.
Result<Value> checked(const Parameter& parameter, const Value& value);
Result<void> check_length(const Parameter& list, std::size_t entries);

/// The index of the first emitter with this name.
std::optional<std::size_t> find_emitter(const EffectDef& effect, std::string_view name);

/// The path of one of an emitter's keys, from the top of the file.
std::string emitter_path(std::size_t emitter, std::string_view key);

/// Checks the size of the whole against the limits.
Result<void> check_totals(const EffectDef& effect, const Limits& limits);

/// Checks every value against the table, and the whole against the limits.
Result<void> validate(const EffectDef& effect, const Limits& limits);

/// Whether the game may add these to a World.
bool is_valid(const Force& force);
bool is_valid(const Collider& collider);

}  // namespace mote::detail
