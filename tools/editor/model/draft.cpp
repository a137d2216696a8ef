#include "editor/model/draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace mote::editor {
namespace {

constexpr std::size_t kMostUndoSteps = 1000;

bool has_emitter_named(const EffectDef& effect, std::string_view name) {
  return std::ranges::find(effect.emitters, name, &EmitterDef::name) != effect.emitters.end();
}

/// "sparks", or else "sparks 2", "sparks 3" and so on.
std::string free_name(const EffectDef& effect, const std::string& wanted) {
  const std::size_t space = wanted.find_last_not_of("0123456789");
  const std::string stem = space != std::string::npos && wanted[space] == ' ' ? wanted.substr(0, space) : wanted;
  std::string name = wanted;
  for (int number = 2; has_emitter_named(effect, name); ++number) name = fmt::format("{} {}", stem, number);
  return name;
}

/// The names that emitters go by must be fixed before the list changes, or a link refers to them.
EffectDef with_names(EffectDef effect) {
  const std::vector<std::string> names = distinct_names(effect);
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (effect.emitters[index].name.empty()) effect.emitters[index].name = names[index];
  }
  return effect;
}

template <class T>
auto place_in(std::vector<T>& list, std::size_t index) {
  return list.begin() + static_cast<std::ptrdiff_t>(index);
}

template <class T>
T take_from(std::vector<T>& list, std::size_t index) {
  T taken = std::move(list[index]);
  list.erase(place_in(list, index));
  return taken;
}

void toggle_member(std::set<int>& set, int member) {
  if (set.erase(member) == 0) set.insert(member);
}

}  // namespace

std::string name_of(const EffectDef& effect, std::size_t index) {
  const std::string& name = effect.emitters[index].name;
  return name.empty() ? distinct_names(effect)[index] : name;
}

Draft::Draft(Effect effect) : now_{.effect = effect}, preview_(std::move(effect)) {
  now_.ids.resize(definition().emitters.size());
  std::iota(now_.ids.begin(), now_.ids.end(), 0);
  next_id_ = static_cast<int>(size());
}

void Draft::select(std::size_t index) {
  settle();
  now_.selected = std::min(index, size() - 1);
}

Result<void> Draft::change(std::string label, EmitterDef changed) {
  if (changed == emitter()) return {};
  EffectDef next = definition();
  const std::string old_name = emitter().name;
  const std::string new_name = changed.name;
  if (new_name != old_name && !new_name.empty() && has_emitter_named(next, new_name)) {
    return failure(Problem::bad_value, "emitterName", fmt::format("another emitter is called \"{}\"", new_name));
  }
  if (new_name.empty() && trigger_of(next, selected())) {
    return failure(Problem::bad_sub_emitter, "emitterName", "a sub-emitter needs a name");
  }
  if (changed.sub_emitters != emitter().sub_emitters) {
    next = with_names(std::move(next));
    if (new_name.empty()) changed.name = next.emitters[selected()].name;
  }
  next.emitters[selected()] = std::move(changed);
  for (EmitterDef& other : next.emitters) {
    for (SubEmitter& link : other.sub_emitters) {
      if (link.emitter == old_name) link.emitter = new_name;
    }
  }
  return commit(std::move(label), std::move(next), now_.ids, selected());
}

Result<void> Draft::replace(std::string label, EffectDef next) {
  std::vector<int> ids = now_.ids;
  while (ids.size() < next.emitters.size()) ids.push_back(next_id_++);
  ids.resize(next.emitters.size());
  const std::size_t selection = std::min(selected(), ids.size() - 1);
  return commit(std::move(label), std::move(next), std::move(ids), selection);
}

Result<void> Draft::turn_over(std::string label, EffectDef next) {
  return replace(std::move(label), std::move(next)).map([&] { now_.turned_over = !now_.turned_over; });
}

Result<void> Draft::add(EmitterDef added) { return insert("Add emitter", std::move(added), std::nullopt); }

Result<void> Draft::add_sub_emitter(EmitterDef added, SubEmitter link) {
  return insert("Add sub-emitter", std::move(added), std::move(link));
}

Result<void> Draft::duplicate() {
  return insert("Duplicate emitter", with_names(definition()).emitters[selected()], std::nullopt);
}

Result<void> Draft::insert(std::string label, EmitterDef added, std::optional<SubEmitter> link) {
  EffectDef next = with_names(definition());
  added.name = free_name(next, added.name.empty() ? fmt::format("Emitter {}", size() + 1) : added.name);
  added.source_position.mean = {};
  if (link) {
    link->emitter = added.name;
    next.emitters[selected()].sub_emitters.push_back(std::move(*link));
  }
  const std::size_t index = selected() + 1;
  next.emitters.insert(place_in(next.emitters, index), std::move(added));
  std::vector<int> ids = now_.ids;
  ids.insert(place_in(ids, index), next_id_++);
  return commit(std::move(label), std::move(next), std::move(ids), index);
}

Result<void> Draft::remove() {
  if (size() == 1) return failure(Problem::bad_value, "", "an effect needs at least one emitter");
  EffectDef next = definition();
  std::vector<int> ids = now_.ids;
  const Vec2 start = next.emitters.front().source_position.mean;
  const EmitterDef removed = take_from(next.emitters, selected());
  take_from(ids, selected());
  next.emitters.front().source_position.mean = start;
  if (!has_emitter_named(next, removed.name)) {
    for (EmitterDef& other : next.emitters) {
      std::erase_if(other.sub_emitters, [&](const SubEmitter& link) { return link.emitter == removed.name; });
    }
  }
  return commit("Delete emitter", std::move(next), std::move(ids), std::min(selected(), size() - 2));
}

Result<void> Draft::move_to(std::size_t index) {
  if (index == selected() || index >= size()) return {};
  EffectDef next = with_names(definition());
  std::vector<int> ids = now_.ids;
  // The first emitter's position is the whole effect's, so it stays with the first place.
  const Vec2 start = std::exchange(next.emitters.front().source_position.mean, {});
  const auto shift = [&](auto& list) {
    auto moved = take_from(list, selected());
    list.insert(place_in(list, index), std::move(moved));
  };
  shift(next.emitters);
  shift(ids);
  next.emitters.front().source_position.mean = start;
  return commit("Reorder emitters", std::move(next), std::move(ids), index);
}

Result<void> Draft::commit(std::string label, EffectDef next, std::vector<int> ids, std::size_t selection) {
  return Effect::create(std::move(next)).map([&](Effect created) {
    if (!before_step_) before_step_ = now_;
    enter({std::move(created), std::move(ids), selection, std::move(label), now_.turned_over});
  });
}

void Draft::settle() {
  if (!before_step_) return;
  if (before_step_->effect.definition() == definition() && before_step_->turned_over == now_.turned_over) {
    abandon();
    return;
  }
  past_.push_back(*std::exchange(before_step_, std::nullopt));
  if (past_.size() > kMostUndoSteps) past_.pop_front();
  future_.clear();
}

void Draft::abandon() {
  if (before_step_) enter(*std::exchange(before_step_, std::nullopt));
}

void Draft::undo() {
  settle();
  if (past_.empty()) return;
  future_.push_back(now_);
  enter(std::move(past_.back()));
  past_.pop_back();
}

void Draft::redo() {
  settle();
  if (future_.empty()) return;
  past_.push_back(now_);
  enter(take_from(future_, future_.size() - 1));
}

std::string Draft::undo_label() const { return before_step_ || !past_.empty() ? now_.label : ""; }

std::string Draft::redo_label() const { return before_step_ || future_.empty() ? "" : future_.back().label; }

void Draft::toggle_mute(std::size_t index) {
  toggle_member(muted_, id(index));
  refresh_preview();
}

void Draft::toggle_solo(std::size_t index) {
  toggle_member(solo_, id(index));
  refresh_preview();
}

bool Draft::is_shown(std::size_t index) const {
  const bool any_solo = std::ranges::any_of(now_.ids, [&](int each) { return solo_.contains(each); });
  return any_solo ? is_solo(index) : !is_muted(index);
}

void Draft::enter(State state) {
  now_ = std::move(state);
  refresh_preview();
}

void Draft::refresh_preview() {
  EffectDef shown = definition();
  for (std::size_t index = 0; index < size(); ++index) {
    if (!is_shown(index)) shown.emitters[index].sprite.blend = kUnseen;
  }
  preview_ = shown == definition() ? effect() : Effect::create(std::move(shown)).value_or(effect());
}

}  // namespace mote::editor
