// The editors of curves, gradients and palettes.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "editor/model/plane.hpp"
#include "editor/panels/form.hpp"

namespace mote::editor {
namespace {

using namespace ui;

/// The numbers of one entry of a list, in the order of its table. A key's time comes first.
using Entry = std::vector<double>;

struct GraphPreset {
  const char* name;
  std::vector<Entry> keys;
};

Entry entry_of(const Field& list, std::size_t index) {
  Entry entry;
  for (const Field& field : list.entry(index)) entry.push_back(number_of(field));
  return entry;
}

std::vector<Entry> keys_in_order(const Field& list) {
  std::vector<Entry> keys(list.size());
  for (std::size_t index = 0; index < keys.size(); ++index) keys[index] = entry_of(list, index);
  std::ranges::stable_sort(keys, {}, [](const Entry& key) { return key[0]; });
  return keys;
}

bool insert_entry(Form& form, const Field& list, std::size_t place, const Entry& entry) {
  if (!form.insert(list, place)) return false;
  const std::vector<Field> fields = list.entry(place);
  for (std::size_t index = 0; index < fields.size(); ++index) form.set(fields[index], entry[index]);
  return true;
}

double in_hundredths(double value) { return std::round(value * 100) / 100 + 0.0; }

/// A key that would leave the graph as it is.
Entry key_at(const std::vector<Entry>& keys, double time) {
  const auto after = std::ranges::find_if(keys, [&](const Entry& key) { return key[0] > time; });
  Entry key = after == keys.end() ? keys.back() : *after;
  if (after != keys.begin() && after != keys.end()) {
    const Entry& before = *(after - 1);
    const double share = (time - before[0]) / (key[0] - before[0]);
    for (std::size_t index = 1; index < key.size(); ++index) key[index] = std::lerp(before[index], key[index], share);
  }
  key[0] = time;
  return key;
}

/// The entry of a list that its editor shows the numbers of. ImGui remembers it for each row.
class Selection {
 public:
  explicit Selection(const Field& list) : list_(list) {}
  [[nodiscard]] std::size_t get() const {
    return std::min(static_cast<std::size_t>(ImGui::GetStateStorage()->GetInt(id_)), list_.size() - 1);
  }
  void set(std::size_t index) const { ImGui::GetStateStorage()->SetInt(id_, static_cast<int>(index)); }
  [[nodiscard]] std::vector<Field> fields() const { return list_.entry(get()); }

 private:
  const Field& list_;
  ImGuiID id_ = ImGui::GetID("selection");
};

/// Says whether the list has keys to show.
bool offer_presets(Form& form, const Field& list, Rect controls, std::span<const GraphPreset> presets) {
  const auto clear = [&] {
    while (list.size() > 0) list.erase(0);
  };
  if (list.size() > 0 && icon_button(cut_right(controls, px(kControl)), {Icon::cross, "Remove"})) clear();
  const std::string summary =
      list.size() == 0 ? "None" : fmt::format("{} key{}", list.size(), list.size() == 1 ? "" : "s");
  if (begin_dropdown("presets", controls, summary)) {
    for (const GraphPreset& preset : presets) {
      if (!option(preset.name)) continue;
      clear();
      for (const Entry& key : preset.keys) insert_entry(form, list, list.size(), key);
    }
    ImGui::EndPopup();
  }
  return list.size() > 0;
}

/// Lets the mouse pick, add, drag and remove the keys of a graph. Says whether the selected key is being dragged.
bool handle_keys(Form& form, const Field& list, const Rect& area, const Rect& plot,
                 const std::function<float(const Entry&)>& distance_to) {
  const Selection selection(list);
  hit_area("graph", area, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  if (rests_on(area)) tooltip("Click to add a key, drag to move one, and right-click to remove one.");
  const double time = in_hundredths(std::clamp((ImGui::GetMousePos().x - plot.min.x) / plot.size().x, 0.f, 1.f));
  if (ImGui::IsItemActivated()) {
    std::optional<std::size_t> nearest;
    std::size_t place = 0;
    float reach = px(9);
    for (std::size_t index = 0; index < list.size(); ++index) {
      const Entry key = entry_of(list, index);
      if (key[0] <= time) place = index + 1;
      if (distance_to(key) > reach) continue;
      reach = distance_to(key);
      nearest = index;
    }
    if (ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
      if (nearest && list.size() > 1) list.erase(*nearest);
    } else if (nearest) {
      selection.set(*nearest);
    } else if (insert_entry(form, list, place, key_at(keys_in_order(list), time))) {
      selection.set(place);
      return true;
    }
  }
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(2))) return false;
  form.set(selection.fields()[0], time);
  return true;
}

/// The strip for the selected entry, with a button that removes it. Gives the room for its numbers.
Rect selected_entry_strip(const Field& list, const char* noun, bool& remove) {
  Rect strip = next_row();
  const Rect controls = cut_right(strip, px(kControlsWidth));
  cut_right(strip, px(4));
  remove = icon_button(cut_right(strip, px(kControl)), {.icon = Icon::bin, .tip = "Remove this one"});
  draw_text(strip, fmt::format("{} {}", noun, Selection(list).get() + 1), {.color = kDim});
  return controls;
}

Color color_of_key(const Entry& key) {
  return {static_cast<float>(key[1]), static_cast<float>(key[2]), static_cast<float>(key[3]),
          static_cast<float>(key[4])};
}

}  // namespace

void edit_curve(Form& form, const Field& curve, Rect controls) {
  const std::array<GraphPreset, 5> presets{{{"Level", {{0, 1}, {1, 1}}},
                                            {"Rise", {{0, 0}, {1, 1}}},
                                            {"Fall", {{0, 1}, {1, 0}}},
                                            {"In and out", {{0, 0}, {0.2, 1}, {0.6, 1}, {1, 0}}},
                                            {"Flash", {{0, 0}, {0.08, 1}, {0.35, 0.3}, {1, 0}}}}};
  if (!offer_presets(form, curve, controls, presets)) return;
  const Rect area = next_row(96);
  const Rect plot = inset(area, px(10, 10));

  // The scale holds still during a drag, and fits the keys again after it.
  ImGuiStorage& state = *ImGui::GetStateStorage();
  if (!ImGui::IsAnyMouseDown() || state.GetFloat(ImGui::GetID("high")) == 0) {
    Range range{0, 1};
    for (const Entry& key : keys_in_order(curve)) range = {std::min(range.min, key[1]), std::max(range.max, key[1])};
    state.SetFloat(ImGui::GetID("low"), static_cast<float>(range.min));
    state.SetFloat(ImGui::GetID("high"), static_cast<float>(range.max * 1.2));
  }
  const float low = state.GetFloat(ImGui::GetID("low"));
  const float per_pixel = (state.GetFloat(ImGui::GetID("high")) - low) / plot.size().y;
  const auto place = [&](const Entry& key) {
    return Vec2{plot.min.x + static_cast<float>(key[0]) * plot.size().x,
                plot.max.y - (static_cast<float>(key[1]) - low) / per_pixel};
  };
  const Vec2 mouse = vec(ImGui::GetMousePos());
  const Selection selection(curve);
  if (handle_keys(form, curve, area, plot, [&](const Entry& key) { return length_of(place(key) - mouse); })) {
    form.set(selection.fields()[1], in_hundredths(low + std::max(plot.max.y - mouse.y, 0.f) * per_pixel));
  }

  fill(area, kChrome, 4);
  ImGui::PushClipRect(im(area.min), im(area.max), true);
  for (const double level : {0, 1}) stroke(std::array{place({0, level}), place({1, level})}, kField, 1);
  draw_text({place({0, 1}) + px(0, 2), place({1, 1}) + px(0, 16)}, "1",
            {.color = kDim, .font = Font::small, .align = 1});
  const std::vector<Entry> keys = keys_in_order(curve);
  std::vector<Vec2> line;
  if (keys.front()[0] > 0) line.push_back(place({0, keys.front()[1]}));
  for (const Entry& key : keys) line.push_back(place(key));
  if (keys.back()[0] < 1) line.push_back(place({1, keys.back()[1]}));
  stroke(line, kAccent, 1.5f);
  for (const Entry& key : keys) draw_dot(place(key), 3.5f, kAccent);
  draw_dot(place(entry_of(curve, selection.get())), 5, kText);
  ImGui::PopClipRect();

  bool remove = false;
  const Rect numbers = selected_entry_strip(curve, "Key", remove);
  edit_number(form, selection.fields()[0], column(numbers, 0, 2), "at");
  edit_number(form, selection.fields()[1], column(numbers, 1, 2), "×");
  if (remove) curve.erase(selection.get());
}

void edit_gradient(Form& form, const Field& gradient, Rect controls) {
  const std::array<GraphPreset, 4> presets{{
      {"White", {{0, 1, 1, 1, 1}, {1, 1, 1, 1, 1}}},
      {"Flame", {{0, 1, 0.95, 0.7, 1}, {0.35, 1, 0.5, 0.1, 1}, {1, 0.5, 0.05, 0.02, 0}}},
      {"Frost", {{0, 1, 1, 1, 1}, {0.4, 0.4, 0.8, 1, 1}, {1, 0.15, 0.25, 0.9, 0}}},
      {"Rainbow",
       {{0, 1, 0.2, 0.2, 1},
        {0.25, 1, 0.9, 0.2, 1},
        {0.5, 0.2, 1, 0.4, 1},
        {0.75, 0.2, 0.5, 1, 1},
        {1, 0.8, 0.3, 1, 1}}},
  }};
  if (!offer_presets(form, gradient, controls, presets)) return;
  const Rect area = next_row(44);
  Rect plot = inset(area, px(7, 0));
  const auto x_of = [&](const Entry& key) { return plot.min.x + static_cast<float>(key[0]) * plot.size().x; };
  handle_keys(form, gradient, area, plot,
              [&](const Entry& key) { return std::abs(x_of(key) - ImGui::GetMousePos().x); });

  const Rect bar = cut_top(plot, px(26));
  checker(bar, 6.5f);
  std::vector<Entry> keys = keys_in_order(gradient);
  keys.push_back(key_at(keys, 1));
  Entry last = key_at(keys, -1);
  last[0] = 0;
  for (const Entry& key : keys) {
    const ImU32 left = packed(color_of_key(last));
    const ImU32 right = packed(color_of_key(key));
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x_of(last), bar.min.y}, {x_of(key), bar.max.y}, left, right,
                                                        right, left);
    last = key;
  }
  const Selection selection(gradient);
  for (std::size_t index = 0; index < gradient.size(); ++index) {
    const Entry key = entry_of(gradient, index);
    const Vec2 stop{x_of(key), plot.center().y + px(1)};
    const ImU32 rim = index == selection.get() ? kText : kPressed;
    stroke(std::array{Vec2{stop.x, bar.max.y}, stop}, rim, 2);
    draw_dot(stop, 7, rim);
    draw_dot(stop, 5, faded(packed(color_of_key(key)), 1));
  }

  bool remove = false;
  const std::vector<Field> fields = selection.fields();
  edit_number(form, fields[0], selected_entry_strip(gradient, "Key", remove), "at");
  edit_color(form, std::span(fields).subspan(1), next_controls());
  if (remove) gradient.erase(selection.get());
}

void edit_palette(Form& form, const Field& palette, Rect controls) {
  const Selection selection(palette);
  const std::size_t count = palette.size();
  for (std::size_t index = 0; index <= count; ++index) {
    if (controls.size().x < px(kControl)) controls = next_controls();
    const Rect cell = cut_left(controls, px(kControl));
    cut_left(controls, px(2));
    const Scope scope(index);
    if (index < count) {
      if (hit_area("entry", cell)) selection.set(index);
      draw_swatch(cell, color_of(palette.entry(index)));
      if (index == selection.get()) outline(cell, kText, 3, 2);
    } else if (icon_button(cell, {Icon::plus, "Add a colour"})) {
      // Each new colour is far round the wheel from the last.
      Color color;
      ImGui::ColorConvertHSVtoRGB(std::fmod(static_cast<float>(count) * 0.382f, 1.f), 0.7f, 1, color.r, color.g,
                                  color.b);
      insert_entry(form, palette, count, {in_hundredths(color.r), in_hundredths(color.g), in_hundredths(color.b), 1});
      selection.set(count);
    }
  }
  if (palette.size() == 0) return;
  bool remove = false;
  edit_color(form, selection.fields(), selected_entry_strip(palette, "Colour", remove));
  if (remove) palette.erase(selection.get());
}

}  // namespace mote::editor
