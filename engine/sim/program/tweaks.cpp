#include "sim/program/tweaks.hpp"

#include <functional>
#include <tuple>

#include "effect/validate.hpp"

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

Tweaks::Tweaks(const Program& original) : program_(original) {
  for (std::size_t index = 0; index < program_.emitters.size(); ++index) {
    program_.emitters[index].definition = &program_.definition.emitters[index];
  }
}

Tweaks::Tweaks(const Tweaks& other) : Tweaks(other.program_) {
  changes_ = other.changes_;
  for (Change& change : changes_) locate(change);
}

void Tweaks::locate(Change& change) {
  const std::vector<PathStep> steps = *split_path(change.path);
  const std::size_t key = same_name(std::get<std::string_view>(steps[0]), kExtraEmittersKey) ? 2 : 0;
  change.emitter = key > 0 ? std::get<std::size_t>(steps[1]) + 1 : 0;
  change.in_list = steps.size() > key + 1;
  EmitterDef& emitter = program_.definition.emitters[change.emitter];
  const auto outermost = std::ranges::find_if(emitter_parameters(), [&](const Parameter& parameter) {
    return same_name(parameter.key, std::get<std::string_view>(steps[key]));
  });
  change.member = outermost->binding.locate(&emitter);
  change.field = *find_field(program_.definition, change.path);
  // Names and links concern other emitters too.
  if (outermost->type == ParameterType::text || change.member == &emitter.sub_emitters) change.field.reset();
}

Result<void> Tweaks::set(std::string_view path, const Value& value, const Catalog& catalog) {
  Program changed{.definition = program_.definition, .limits = program_.limits};
  const bool adds_entry = !find_field(changed.definition, path);
  if (Result<void> accepted = set_parameter(changed.definition, path, value); !accepted) return accepted;
  if (find_field(changed.definition, path)->parameter().key.ends_with("FileName")) {
    return failure(Problem::bad_value, std::string(path),
                   "a World reads no files; put the picture in a definition, and use set_effect");
  }
  if (Result<void> compiled = compile(changed, catalog); !compiled) return compiled;
  program_ = std::move(changed);

  const auto earlier =
      std::ranges::find_if(changes_, [&](const Change& change) { return same_path(change.path, path); });
  if (earlier == changes_.end()) {
    changes_.push_back({std::string(path), value, adds_entry});
  } else {
    *earlier = {std::string(path), value, earlier->adds_entry};
  }
  for (Change& change : changes_) locate(change);
  return {};
}

Tweaks::Change* Tweaks::repeatable(std::string_view path) {
  const auto found = std::ranges::find(changes_, path, &Change::path);
  return found != changes_.end() && found->field ? &*found : nullptr;
}

Result<void> Tweaks::set_again(Change& change, const Value& value, const Catalog& catalog) {
  const Field field = change.field.value();
  if (Result<void> accepted = field.set(value); !accepted) {
    accepted.error().key = change.path;
    return accepted;
  }
  if (Result<void> fits = detail::check_totals(program_.definition, program_.limits); !fits) {
    std::ignore = field.set(change.value);
    return fits;
  }
  change.value = value;
  recompile(program_, change.emitter, change.member, change.in_list, catalog);
  return {};
}

bool Tweaks::keeps_paths() const {
  return std::ranges::all_of(changes_, [&](const Change& change) {
    const EmitterDef& def = program_.definition.emitters[change.emitter];
    const std::less_equal<const void*> in_order;
    return (in_order(&def.start_color, change.member) && in_order(change.member, &def.hue_variance)) ||
           change.member == &def.max_particles || change.member == &def.emission.rate;
  });
}

void Tweaks::repeat(const Tweaks& other, const Catalog& catalog) {
  for (const Change& change : other.changes_) {
    if (change.adds_entry || find_field(program_.definition, change.path)) {
      std::ignore = set(change.path, change.value, catalog);
    }
  }
}

}  // namespace mote::sim
