#pragma once

#include <cstddef>
#include <deque>
#include <mote/effect.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/timing.hpp"

namespace mote::editor {

/// An effect being edited, with its history and selection. It is always valid: a refused change does nothing.
///
/// All changes between two calls of `settle` are one step of the history, so a whole drag is undone at once.
class Draft {
 public:
  explicit Draft(Effect effect);

  [[nodiscard]] const Effect& effect() const { return now_.effect; }
  [[nodiscard]] const EffectDef& definition() const { return now_.effect.definition(); }
  [[nodiscard]] std::size_t size() const { return now_.ids.size(); }

  [[nodiscard]] std::size_t selected() const { return now_.selected; }
  [[nodiscard]] const EmitterDef& emitter() const { return definition().emitters[now_.selected]; }
  void select(std::size_t index);
  /// Stays with an emitter as the list changes. The emitters that the draft began with are numbered from 0.
  [[nodiscard]] int id(std::size_t index) const { return now_.ids[index]; }

  // Changes. `label` names the step in the history. All but `replace` and `turn_over` act on the selected emitter.
  /// Links from sub-emitters follow a change of name.
  [[nodiscard]] Result<void> change(std::string label, EmitterDef emitter);
  [[nodiscard]] Result<void> replace(std::string label, EffectDef definition);
  /// Adds an emitter after the selected one, under a name that is free, and selects it.
  [[nodiscard]] Result<void> add(EmitterDef emitter);
  /// As `add`, and makes the particles of the emitter that was selected trigger it.
  [[nodiscard]] Result<void> add_sub_emitter(EmitterDef emitter, SubEmitter link);
  [[nodiscard]] Result<void> duplicate();
  /// Also removes the links to it.
  [[nodiscard]] Result<void> remove();
  [[nodiscard]] Result<void> move_to(std::size_t index);
  /// As `replace`, with what the file's numbers mean when they are read the other way up.
  [[nodiscard]] Result<void> turn_over(std::string label, EffectDef definition);
  /// Whether the history has an odd number of those steps.
  [[nodiscard]] bool is_turned_over() const { return now_.turned_over; }

  /// Ends the step in progress. One that changed nothing in the end leaves no trace.
  void settle();
  /// Takes back the step in progress.
  void abandon();
  void undo();
  void redo();
  /// Of the step that `undo` or `redo` would take; empty if there is none.
  [[nodiscard]] std::string undo_label() const;
  [[nodiscard]] std::string redo_label() const;

  // Mute and solo are for looking. They are neither saved nor undone.
  [[nodiscard]] bool is_muted(std::size_t index) const { return muted_.contains(id(index)); }
  [[nodiscard]] bool is_solo(std::size_t index) const { return solo_.contains(id(index)); }
  void toggle_mute(std::size_t index);
  void toggle_solo(std::size_t index);
  [[nodiscard]] bool is_shown(std::size_t index) const;
  /// The effect to play. An emitter that is not shown still runs, unseen, to trigger its sub-emitters.
  [[nodiscard]] const Effect& preview() const { return preview_; }

 private:
  struct State {
    Effect effect;
    std::vector<int> ids{};
    std::size_t selected = 0;
    std::string label{};  ///< Of the step that led here.
    bool turned_over = false;
  };

  Result<void> commit(std::string label, EffectDef definition, std::vector<int> ids, std::size_t selected);
  Result<void> insert(std::string label, EmitterDef emitter, std::optional<SubEmitter> link);
  void enter(State state);
  void refresh_preview();

  State now_;
  std::optional<State> before_step_;
  std::deque<State> past_;
  std::vector<State> future_;
  int next_id_ = 0;
  std::set<int> muted_;
  std::set<int> solo_;
  Effect preview_;
};

/// Leaves every pixel as it was.
inline constexpr Blend kUnseen{BlendFactor::zero, BlendFactor::one};

/// An emitter's name or, if it has none, the one it gets when it comes to need one.
[[nodiscard]] std::string name_of(const EffectDef& effect, std::size_t index);

using tools::trigger_of;

}  // namespace mote::editor
