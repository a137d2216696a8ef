#include "editor/panels/form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <mote/numbers.hpp>

#include "editor/model/draft.hpp"
#include "editor/model/starters.hpp"

namespace mote::editor {
namespace {

using namespace ui;

void explain(const Row& row, const Parameter& parameter) {
  const bool whole_color = row.kind == RowKind::color && &parameter == &row.parameter();
  const char* who = parameter.group.empty() || parameter.origin == Origin::cocos ? "" : "  ·  cocos2d-x ignores it";
  tooltip(row.label, whole_color ? "Red, green, blue and alpha, each from 0 to 1." : parameter.help,
          fmt::format("{}{}", parameter.key, who));
}

void edit_choice(Form& form, const Field& field, const Rect& area) {
  const std::span<const Choice> choices = field.parameter().choices;
  std::vector<std::string> names;
  for (const Choice& choice : choices) names.push_back(as_words(choice.name));
  const auto current =
      static_cast<std::size_t>(std::ranges::find(choices, number_of(field), &Choice::number) - choices.begin());
  std::optional<std::size_t> chosen;
  if (choices.size() <= 3) {
    chosen = segments(area, names, current);
  } else if (begin_dropdown("choice", area, names[current])) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (option(names[index], index == current)) chosen = index;
    }
    ImGui::EndPopup();
  }
  if (chosen) form.set(field, static_cast<double>(choices[*chosen].number));
}

/// Lists the emitters that can be triggered, and gives the name of the one chosen.
std::optional<std::string> choose_emitter(const Form& form, std::string_view current) {
  std::optional<std::string> chosen;
  for (std::size_t index = 0; index < form.effect.emitters.size(); ++index) {
    const std::string name = name_of(form.effect, index);
    if (index != form.index && option(name, name == current)) chosen = name;
  }
  ImGui::EndPopup();
  return chosen;
}

void edit_field(Form& form, const Field& field, const Rect& area, std::string_view prefix = {}) {
  const Parameter& parameter = field.parameter();
  const Scope scope(parameter.key);
  if (parameter.type == ParameterType::choice) {
    edit_choice(form, field, area);
  } else if (parameter.type == ParameterType::boolean) {
    if (toggle("toggle", area, std::get<bool>(field.get()))) form.set(field, !std::get<bool>(field.get()));
  } else if (parameter.type == ParameterType::text) {
    std::string text = std::get<std::string>(field.get());
    if (parameter.key != "emitter") {
      if (text_field("text", area, text, name_of(form.effect, form.index).c_str(), ImGuiInputTextFlags_AutoSelectAll))
        form.set(field, text);
    } else if (begin_dropdown("emitter", area, text)) {
      if (const auto name = choose_emitter(form, text)) form.set(field, *name);
    }
  } else {
    edit_number(form, field, area, prefix);
  }
}

void edit_blend(Form& form, const Row& row, const Rect& area) {
  Sprite& sprite = form.emitter.sprite;
  const BlendPreset* current = blend_preset_of(sprite);
  if (begin_dropdown("preset", area, current != nullptr ? current->name : "Custom")) {
    for (const BlendPreset& preset : blend_presets()) {
      if (option(preset.name, &preset == current, preset.help)) sprite = preset.applied_to(sprite);
    }
    ImGui::EndPopup();
  }
  for (const auto& [field, name] : {std::pair(row.fields[0], "Source"), {row.fields[1], "Destination"}}) {
    Rect strip = next_row();
    const Rect controls = cut_right(strip, px(kControlsWidth));
    draw_text(inset(strip, px(12, 0)), name, {.color = kDim});
    edit_field(form, field, controls);
    if (rests_on(controls)) explain(row, field.parameter());
  }
}

/// Forces, colliders and sub-emitters start from a choice; any other entry from its defaults.
void add_entry(Form& form, const Field& list, const Rect& area) {
  const Parameter& parameter = list.parameter();
  const bool is_links = parameter.key == "subEmitters";
  if (is_links && form.effect.emitters.size() == 1) {
    draw_text(area, "Needs a second emitter", {.color = kDim});
    return;
  }
  const bool clicked = button(area, "Add");
  const std::size_t end = list.size();
  if (parameter.items.front().choices.empty()) {
    if (clicked) form.insert(list, end);
    return;
  }
  if (!begin_popup("add", area, clicked)) return;
  if (is_links) {
    if (const auto name = choose_emitter(form, ""); name && form.insert(list, end)) {
      form.emitter.sub_emitters.back() = starter_link();
      form.emitter.sub_emitters.back().emitter = *name;
    }
    return;
  }
  for (const Choice& type : parameter.items.front().choices) {
    if (!option(as_words(type.name)) || !form.insert(list, end)) continue;
    if (parameter.key == "forces") form.emitter.forces.back() = starter_force(static_cast<ForceType>(type.number));
    if (parameter.key == "colliders") {
      form.emitter.colliders.back() = starter_collider(static_cast<ColliderType>(type.number));
    }
  }
  ImGui::EndPopup();
}

void edit_list(Form& form, const Row& row, const Rect& controls) {
  const Field& list = row.fields.front();
  add_entry(form, list, controls);
  std::optional<std::size_t> removed;
  for (std::size_t index = 0; index < list.size(); ++index) {
    const Scope scope(index);
    Rect header = next_row(22);
    const float top = header.min.y;
    if (icon_button(cut_right(header, px(22)), {Icon::cross, "Remove"})) removed = index;
    const std::string_view noun = std::string_view(row.label).substr(0, row.label.size() - 1);
    draw_text(inset(header, px(10, 0)), fmt::format("{} {}", noun, index + 1), {.font = Font::strong});
    ImGui::Indent(px(10));
    for (const Row& inner : rows_of(list.entry(index))) draw_row(form, inner);
    ImGui::Unindent(px(10));
    fill({{header.min.x, top + px(3)}, {header.min.x + px(2), ImGui::GetCursorScreenPos().y - px(5)}}, kPressed, 1);
    next_row(2);
  }
  if (removed) list.erase(*removed);
}

/// A gradient or palette is a factor, so it shows its own colours only on white particles.
void offer_white(EmitterDef& emitter) {
  const auto whitened = [](Color color) { return Color{.a = color.a}; };
  Color& start = emitter.start_color.mean;
  Color& finish = emitter.finish_color.mean;
  if (start == whitened(start) && finish == whitened(finish)) return;
  Rect strip = next_row(22);
  if (button(cut_right(strip, button_width("Make white") - px(12)), "Make white")) {
    start = whitened(start);
    finish = whitened(finish);
  }
  draw_text(strip, "Multiplies the start and finish colours.", {.color = kDim, .font = Font::small});
}

void edit_fields(Form& form, const Row& row, Rect controls) {
  const bool is_vector = row.kind == RowKind::pair && row.fields[1].parameter().key.find('y') != std::string_view::npos;
  const auto prefix = [&](std::size_t index) -> std::string_view {
    if (row.kind == RowKind::varied && index == 1) return "±";
    return !is_vector ? "" : index == 0 ? "x" : "y";
  };
  if (row.kind == RowKind::color_variance) {
    draw_text(cut_left(controls, px(kControl + 4)), "± ", {.color = kDim, .align = 0.5f});
  }
  for (std::size_t index = 0; index < row.fields.size(); ++index) {
    const Rect area = column(controls, index, row.fields.size());
    edit_field(form, row.fields[index], area, prefix(index));
    if (rests_on(area)) explain(row, row.fields[index].parameter());
  }
}

}  // namespace

void Form::set(const Field& field, const Value& value) {
  if (const Result<void> done = field.set(value); !done) refusal = done.error();
}

bool Form::insert(const Field& list, std::size_t place) {
  const Result<void> done = list.insert(place);
  if (!done) refusal = done.error();
  return done.has_value();
}

Rect next_controls() {
  Rect strip = next_row();
  return cut_right(strip, px(kControlsWidth));
}

void edit_number(Form& form, const Field& field, const Rect& area, std::string_view prefix) {
  const Parameter& parameter = field.parameter();
  const Scope scope(parameter.key);
  const double value = number_of(field);
  const NumberInput input = number_field(
      "number", area,
      {.value = value,
       .prefix = prefix,
       .unit = parameter.unit,
       .meaning = meaning_of(parameter, value),
       .share = static_cast<float>((parameter.typical.min < -1 ? std::abs(value) : value) / parameter.typical.max)});
  if (input.drag) form.set(field, scrubbed(parameter, input.drag->start, input.drag->pixels, ImGui::GetIO().KeyShift));
  if (!input.typed) return;
  if (const Result<double> number = parse_number(*input.typed)) {
    form.set(field, *number);
  } else {
    form.refusal = failure(Problem::bad_value, std::string(parameter.key), number.error().message).value();
  }
}

Color color_of(std::span<const Field> channels) {
  const auto channel = [&](std::size_t index) { return static_cast<float>(number_of(channels[index])); };
  return {channel(0), channel(1), channel(2), channel(3)};
}

void draw_swatch(const Rect& area, Color color) {
  // The left half shows the colour whatever its alpha.
  Rect right = inset(area, px(1, 1));
  fill(cut_left(right, std::round(right.size().x / 2)), faded(packed(color), 1));
  checker(right, 6);
  fill(right, packed(color));
  outline(area, kPressed, 3);
}

void edit_color(Form& form, std::span<const Field> channels, Rect area) {
  const Color color = color_of(channels);
  const Rect swatch = cut_left(area, px(kControl));
  const bool clicked = hit_area("swatch", swatch);
  draw_swatch(swatch, color);
  if (begin_popup("picker", swatch, clicked)) {
    const std::array before{color.r, color.g, color.b, color.a};
    std::array after = before;
    ImGui::SetNextItemWidth(px(240));
    ImGui::ColorPicker4("##picker", after.data(),
                        ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview);
    for (std::size_t index = 0; index < after.size(); ++index) {
      if (after[index] != before[index]) form.set(channels[index], std::round(after[index] * 1e4) / 1e4);
    }
    ImGui::EndPopup();
  }
  cut_left(area, px(4));
  for (std::size_t index = 0; index < channels.size(); ++index) {
    const Rect part = column(area, index, channels.size());
    edit_number(form, channels[index], part);
    if (rests_on(part)) tooltip(channels[index].parameter().help, {}, channels[index].parameter().key);
  }
}

void draw_row(Form& form, const Row& row) {
  const Scope scope(row.parameter().key);
  const EmitterDef before = form.emitter;
  Rect label = next_row();
  const Rect controls = cut_right(label, px(kControlsWidth));
  draw_text(label, row.label, {.color = kLabel});
  if (rests_on(label)) explain(row, row.parameter());
  switch (row.kind) {
    case RowKind::color: edit_color(form, row.fields, controls); break;
    case RowKind::blend: edit_blend(form, row, controls); break;
    case RowKind::picture: form.picture_picker(form, row, controls); break;
    case RowKind::curve: edit_curve(form, row.fields.front(), controls); break;
    case RowKind::gradient: edit_gradient(form, row.fields.front(), controls); break;
    case RowKind::palette: edit_palette(form, row.fields.front(), controls); break;
    case RowKind::list: edit_list(form, row, controls); break;
    default: edit_fields(form, row, controls); break;
  }
  const bool is_tint = row.kind == RowKind::palette || row.parameter().key == "colorGradient";
  if (is_tint && row.fields.front().size() > 0) offer_white(form.emitter);
  if (form.emitter != before) form.label = row.label;
}

}  // namespace mote::editor
