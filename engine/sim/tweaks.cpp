#include "sim/tweaks.hpp"

#include <tuple>

#include "sim/program.hpp"

namespace mote::sim {
namespace {

/// Both paths are well formed.
bool same_path(std::string_view a, std::string_view b) {
  return std::ranges::equal(*split_path(a), *split_path(b), [](const PathStep& x, const PathStep& y) {
    const auto* x_key = std::get_if<std::string_view>(&x);
    const auto* y_key = std::get_if<std::string_view>(&y);
    return x_key != nullptr && y_key != nullptr ? same_name(*x_key, *y_key) : x == y;
  });
}

}  // namespace

Result<void> Tweaks::set(std::string_view path, const Value& value) {
  EffectDef definition = result_.definition();
  const bool adds_entry = !find_field(definition, path);
  if (Result<void> accepted = set_parameter(definition, path, value); !accepted) return accepted;
  if (find_field(definition, path)->parameter().key.ends_with("FileName")) {
    return failure(Problem::bad_value, std::string(path),
                   "a World reads no files; put the picture in a definition, and use set_effect");
  }
  Result<Effect> changed = Effect::create(std::move(definition), Program::of(result_).limits);
  if (!changed) return tl::make_unexpected(changed.error());
  result_ = std::move(*changed);

  const auto earlier =
      std::ranges::find_if(changes_, [&](const Change& change) { return same_path(change.path, path); });
  if (earlier == changes_.end()) {
    changes_.push_back({std::string(path), value, adds_entry});
  } else {
    earlier->value = value;
  }
  return {};
}

Tweaks Tweaks::applied_to(const Effect& replacement) const {
  Tweaks tweaks(replacement);
  for (const Change& change : changes_) {
    EffectDef definition = tweaks.result_.definition();
    if (change.adds_entry || find_field(definition, change.path)) std::ignore = tweaks.set(change.path, change.value);
  }
  return tweaks;
}

}  // namespace mote::sim
