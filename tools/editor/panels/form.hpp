/// Widgets made from the parameter table.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "editor/model/rows.hpp"
#include "editor/ui/widgets.hpp"

namespace mote::editor {

/// Of the controls beside a row's label, before scaling.
inline constexpr float kControlsWidth = 228;

/// One frame's changes to a copy of the selected emitter, which all the Fields point into.
struct Form {
  const EffectDef& effect;
  std::size_t index;
  EmitterDef emitter = effect.emitters[index];
  std::function<void(Form&, const Row&, const Rect&)> picture_picker{};

  std::string label{};  ///< Of the last row that changed the emitter.
  std::optional<Diagnostic> refusal{};

  void set(const Field& field, const Value& value);
  /// Says whether there was room.
  bool insert(const Field& list, std::size_t place);
};

/// Draws a row as the next strips of the present panel.
void draw_row(Form& form, const Row& row);

// The parts that rows are made of.
[[nodiscard]] inline double number_of(const Field& field) { return std::get<double>(field.get()); }
void edit_number(Form& form, const Field& field, const Rect& area, std::string_view prefix = {});
/// `channels` are red, green, blue and alpha.
[[nodiscard]] Color color_of(std::span<const Field> channels);
void draw_swatch(const Rect& area, Color color);
void edit_color(Form& form, std::span<const Field> channels, Rect area);
/// The part of a new strip that lies beneath the controls of a row, leaving out its label.
[[nodiscard]] Rect next_controls();

// Each has `controls` beside the row's label, and takes more strips if the list has entries.
void edit_curve(Form& form, const Field& curve, Rect controls);
void edit_gradient(Form& form, const Field& gradient, Rect controls);
void edit_palette(Form& form, const Field& palette, Rect controls);

}  // namespace mote::editor
