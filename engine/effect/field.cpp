#include <charconv>
#include <cmath>
#include <mote/parameters.hpp>
#include <utility>

#include "effect/binding.hpp"
#include "effect/validate.hpp"

namespace mote {
namespace {

std::string spelled(double number) {
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::general, 7).ptr};
}

tl::unexpected<Diagnostic> refusal(const Parameter& parameter, std::string message) {
  return failure(Problem::bad_value, std::string(parameter.key), std::move(message));
}

Result<Value> checked_choice(const Parameter& parameter, const Value& value) {
  const auto* name = std::get_if<std::string>(&value);
  const auto* number = std::get_if<double>(&value);
  for (const Choice& choice : parameter.choices) {
    if ((name != nullptr && same_name(*name, choice.name)) ||
        (number != nullptr && std::trunc(*number) == choice.number)) {
      return static_cast<double>(choice.number);
    }
  }
  std::string message = name != nullptr ? '"' + *name + '"' : number != nullptr ? spelled(*number) : "a boolean";
  const char* separator = " is not one of: ";
  for (const Choice& choice : parameter.choices) {
    message.append(std::exchange(separator, ", ")).append(choice.name);
    if (parameter.origin != Origin::mote) message += " (" + std::to_string(choice.number) + ")";
  }
  return refusal(parameter, std::move(message));
}

Result<Value> checked_number(const Parameter& parameter, const Value& value) {
  const auto* given = std::get_if<double>(&value);
  if (given == nullptr) return refusal(parameter, "needs a number");
  if (!std::isfinite(*given)) return refusal(parameter, "needs a finite number, not " + spelled(*given));
  const Range allowed = parameter.allowed;
  const bool is_integer = parameter.type == ParameterType::integer;
  // A float member holds the nearest float to a limit, which may lie just outside it.
  const auto stored = [&](double number) {
    return is_integer ? std::trunc(number) : std::abs(number) > Range{}.max ? number : static_cast<float>(number);
  };
  const double number = stored(*given);
  if (number < stored(allowed.min)) {
    return refusal(parameter, spelled(*given) + " is too small; the least is " + spelled(allowed.min));
  }
  if (number > stored(allowed.max)) {
    return refusal(parameter, spelled(*given) + " is too large; the most is " + spelled(allowed.max));
  }
  return number;
}

}  // namespace

Result<Value> detail::checked(const Parameter& parameter, const Value& value) {
  switch (parameter.type) {
    case ParameterType::number:
    case ParameterType::integer: return checked_number(parameter, value);
    case ParameterType::choice: return checked_choice(parameter, value);
    case ParameterType::boolean:
      if (std::holds_alternative<bool>(value)) return value;
      if (const auto* number = std::get_if<double>(&value); number != nullptr && std::isfinite(*number)) {
        return *number != 0;
      }
      return refusal(parameter, "needs true or false");
    case ParameterType::text:
      if (std::holds_alternative<std::string>(value)) return value;
      return refusal(parameter, "needs text");
    case ParameterType::list: break;
  }
  return refusal(parameter, "is a list; name a key of one entry, as in " + std::string(parameter.key) + "[0]." +
                                std::string(parameter.items.front().key));
}

Result<void> detail::check_length(const Parameter& list, std::size_t entries) {
  if (static_cast<double>(entries) <= list.allowed.max) return {};
  return failure(Problem::over_limit, std::string(list.key),
                 "can hold " + spelled(list.allowed.max) + " entries at most");
}

bool Field::in_use() const { return parameter_->in_use == nullptr || parameter_->in_use(owner_); }

Value Field::get() const { return parameter_->binding.storage->get(address()); }

Result<void> Field::set(const Value& value) const {
  const Result<Value> accepted = detail::checked(*parameter_, value);
  if (!accepted) return tl::make_unexpected(accepted.error());
  parameter_->binding.storage->set(address(), *accepted);
  return {};
}

std::size_t Field::size() const {
  return parameter_->type == ParameterType::list ? parameter_->binding.storage->size(address()) : 0;
}

std::vector<Field> Field::entry(std::size_t index) const {
  return bind(parameter_->items, parameter_->binding.storage->entry(address(), index));
}

Result<void> Field::insert(std::size_t index) const {
  Result<void> room = detail::check_length(*parameter_, size() + 1);
  if (room) parameter_->binding.storage->insert(address(), index);
  return room;
}

void Field::erase(std::size_t index) const { parameter_->binding.storage->erase(address(), index); }

std::vector<Field> Field::bind(std::span<const Parameter> table, void* owner) {
  std::vector<Field> fields;
  fields.reserve(table.size() + 1);
  for (const Parameter& parameter : table) fields.push_back({parameter, owner});
  return fields;
}

std::vector<Field> fields_of(EmitterDef& emitter) { return Field::bind(emitter_parameters(), &emitter); }

std::vector<Field> fields_of(EffectDef& effect) {
  if (effect.emitters.empty()) effect.emitters.emplace_back();
  std::vector<Field> fields = fields_of(effect.emitters.front());
  fields.push_back({detail::extra_emitters_parameter(), &effect});
  return fields;
}

}  // namespace mote
