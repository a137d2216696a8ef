// Finding a field by a path such as `forces[0].strength`.
#include <algorithm>
#include <charconv>
#include <mote/parameters.hpp>

namespace mote {
namespace {

enum class PastTheEnd : std::uint8_t { refuse, append };

Result<Field> follow(EffectDef& effect, std::string_view path, PastTheEnd past_the_end) {
  const auto steps = split_path(path);
  if (!steps) return tl::make_unexpected(steps.error());
  const auto unknown = [&](std::string message) {
    return failure(Problem::unknown_key, std::string(path), std::move(message));
  };

  std::vector<Field> fields = fields_of(effect);
  for (std::size_t step = 0;; step += 2) {
    const auto* key = step < steps->size() ? std::get_if<std::string_view>(&(*steps)[step]) : nullptr;
    if (key == nullptr) return unknown("an entry's number must be followed by one of its keys");
    const auto found =
        std::ranges::find_if(fields, [&](const Field& field) { return same_name(field.parameter().key, *key); });
    if (found == fields.end()) return unknown("no parameter is called " + std::string(*key));
    const Field field = *found;
    if (step + 1 == steps->size()) return field;

    const auto* index = std::get_if<std::size_t>(&(*steps)[step + 1]);
    if (field.parameter().type != ParameterType::list) return unknown(std::string(*key) + " is not a list");
    if (index == nullptr) return unknown(std::string(*key) + " is a list; pick an entry, as in [0]");
    if (*index == field.size() && past_the_end == PastTheEnd::append) {
      if (const auto added = field.insert(*index); !added) return tl::make_unexpected(added.error());
    }
    if (*index >= field.size()) {
      return unknown(std::string(*key) + " has " + std::to_string(field.size()) + " entries, numbered from 0");
    }
    fields = field.entry(*index);
  }
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

Result<std::vector<PathStep>> split_path(std::string_view path) {
  std::vector<PathStep> steps;
  for (std::string_view rest = path; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find_first_of(".[]"));
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    if (word.empty()) continue;
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
    const bool is_index = error == std::errc{} && end == word.data() + word.size();
    steps.push_back(is_index ? PathStep{index} : PathStep{word});
  }
  if (steps.empty() || !std::holds_alternative<std::string_view>(steps.front())) {
    return failure(Problem::unknown_key, std::string(path), "a path starts with a key, as in forces[0].strength");
  }
  return steps;
}

Result<Field> find_field(EffectDef& effect, std::string_view path) { return follow(effect, path, PastTheEnd::refuse); }

Result<void> set_parameter(EffectDef& effect, std::string_view path, const Value& value) {
  EffectDef changed = effect;
  const Result<Field> field = follow(changed, path, PastTheEnd::append);
  if (!field) return tl::make_unexpected(field.error());
  if (Result<void> done = field->set(value); !done) {
    done.error().key = path;
    return done;
  }
  effect = std::move(changed);
  return {};
}

}  // namespace mote
