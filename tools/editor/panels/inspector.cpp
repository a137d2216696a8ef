#include "editor/panels/inspector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/effect_source.hpp"
#include "editor/model/starters.hpp"

namespace mote::editor {
namespace {

using namespace ui;

struct Page {
  const char* title;
  std::array<std::string_view, 3> groups;
};
/// A group that is named nowhere goes on the first page.
constexpr std::array<Page, 6> kPages{{
    {"Emitter", {"Emitter", "Emission"}},
    {"Shape", {"Shape"}},
    {"Motion", {"Flight", "Orbit", "Physics"}},
    {"Look", {"Colour", "Size", "Spin"}},
    {"Sprite", {"Sprite", "Flipbook", "Trail"}},
    {"Triggers", {"Sub-emitters"}},
}};

std::size_t page_of(std::string_view group) {
  const auto page =
      std::ranges::find_if(kPages, [&](const Page& each) { return std::ranges::count(each.groups, group) > 0; });
  return page == kPages.end() ? 0 : static_cast<std::size_t>(page - kPages.begin());
}

/// The name comes first, and then the groups as their pages list them.
std::ptrdiff_t rank_of(const Row& row) {
  if (row.parameter().key == "emitterName") return -1;
  const std::size_t page = page_of(row.parameter().group);
  const auto& groups = kPages[page].groups;
  return static_cast<std::ptrdiff_t>(page * (groups.size() + 1)) +
         (std::ranges::find(groups, row.parameter().group) - groups.begin());
}

/// What the table cannot know to be unused, because it depends on the other emitters.
bool is_unused_in_effect(const Form& form, const Parameter& parameter) {
  if (parameter.key == "sourcePositionx") return form.index > 0;
  return parameter.group == "Emission" && parameter.key != "prewarm" && trigger_of(form.effect, form.index);
}

void draw_rule() {
  const Rect gap = next_row(7);
  fill({{gap.min.x, gap.max.y - 1}, gap.max}, kLine);
}

constexpr std::string_view kWayUpLabel = "Y points down";

/// Says whether its switch was flipped.
bool draw_way_up(bool y_down) {
  draw_text(next_row(22), "File", {.font = Font::strong});
  Rect row = next_row();
  if (rests_on(row)) {
    tooltip(kWayUpLabel,
            "Whether the file's numbers are for a y-down screen. Switch it if the effect plays upside down.",
            kWayUpKey);
  }
  const bool flipped = toggle("way up", cut_right(row, px(kControlsWidth)), y_down);
  draw_text(row, kWayUpLabel, {.color = kLabel});
  return flipped;
}

void collect_sprites(const EffectDef& effect, std::vector<Sprite>& sprites) {
  for (const EmitterDef& emitter : effect.emitters) {
    const Sprite& sprite = emitter.sprite;
    const auto same = [&](const Sprite& other) { return *other.texture == *sprite.texture; };
    if (sprite.texture && std::ranges::none_of(sprites, same)) sprites.push_back(sprite);
  }
}

}  // namespace

void set_picture(EmitterDef& emitter, PictureUse use, std::string name, TextureRef picture) {
  (use == PictureUse::mask ? emitter.shape.mask_file_name : emitter.sprite.texture_file_name) = std::move(name);
  (use == PictureUse::mask ? emitter.shape.mask : emitter.sprite.texture) = std::move(picture);
}

void Inspector::draw(Rect area, EditedFile& file, Toast& toast) {
  Draft& draft = file.draft();
  draw_header(cut_top(area, px(76)));
  // Each page keeps its own place in its scrolling.
  const std::string id = fmt::format("inspector {}", search_.empty() ? page_ : kPages.size());
  const Panel panel(id.c_str(), area, kPanel, px(12, 4), Panel::kScrolling);
  const Scope scope(static_cast<std::size_t>(draft.id(draft.selected())));

  Form form{.effect = draft.definition(), .index = draft.selected()};
  form.picture_picker = std::bind_front(&Inspector::pick_picture, this);
  const bool shows_way_up =
      !file.path().empty() &&
      (search_.empty() ? page_ == 0 : mentions(kWayUpLabel, search_) || mentions(kWayUpKey, search_));
  const std::optional<std::size_t> trigger = draw_rows(form, shows_way_up);
  const bool turned = shows_way_up && draw_way_up(file.is_y_down());
  next_row(6);
  if (turned) {
    toast.report(file.turn_over());
    return;
  }
  if (trigger) {
    draft.select(*trigger);
    page_ = page_of("Sub-emitters");
    search_.clear();
    return;
  }
  if (!form.refusal && form.emitter == draft.emitter()) return;

  complete_choices(draft.emitter(), form.emitter);
  const Result<void> done =
      form.refusal ? tl::make_unexpected(*form.refusal) : draft.change(form.label, std::move(form.emitter));
  toast.report(done);
  // What is typed takes effect at each key, so a text that is refused must not leave its beginning behind.
  if (!done && ImGui::GetIO().WantTextInput) draft.abandon();
}

void Inspector::draw_header(Rect area) {
  const Panel panel("inspector pages", area, kPanel);
  Rect tabs = cut_top(area, px(38));
  fill(tabs, kChrome);
  tabs = inset(tabs, px(5, 0));
  float slack = tabs.size().x;
  for (const Page& page : kPages) slack -= width_of(page.title, Font::strong);
  for (std::size_t index = 0; index < kPages.size(); ++index) {
    Rect tab = cut_left(tabs, width_of(kPages[index].title, Font::strong) + slack / kPages.size());
    if (hit_area(kPages[index].title, tab)) {
      page_ = index;
      search_.clear();
    }
    const bool shown = index == page_ && search_.empty();
    draw_text(tab, kPages[index].title,
              {.color = shown || ImGui::IsItemHovered() ? kText : kDim,
               .font = shown ? Font::strong : Font::body,
               .align = 0.5f});
    if (shown) fill(inset(cut_bottom(tab, px(2)), px(6, 0)), kAccent, 1);
  }

  Rect field = inset(area, px(12, 0));
  cut_top(field, px(9));
  cut_right(field, ImGui::GetStyle().ScrollbarSize);
  field = cut_top(field, px(kControl));
  const Rect end{{field.max.x - px(kControl), field.min.y}, field.max};
  if (!search_.empty() && hit_area("clear", end)) search_.clear();
  if (std::exchange(focus_search_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::PushStyleColor(ImGuiCol_FrameBg, kChrome);
  text_field("search", field, search_, "Find a parameter (Ctrl+F)", ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleColor();
  draw_icon(search_.empty() ? Icon::search : Icon::cross, end.center(), kDim);
}

std::optional<std::size_t> Inspector::draw_rows(Form& form, bool more_follow) const {
  const std::optional<std::size_t> trigger = trigger_of(form.effect, form.index);
  bool go_to_trigger = false;
  std::string_view group;
  std::vector<Row> rows = rows_of(fields_of(form.emitter));
  std::ranges::stable_sort(rows, {}, rank_of);
  for (const Row& row : rows) {
    const Parameter& parameter = row.parameter();
    if (search_.empty() ? page_of(parameter.group) != page_ : !row.matches(search_)) continue;
    if (is_unused_in_effect(form, parameter)) continue;
    if (parameter.group != group) {
      if (!group.empty()) draw_rule();
      group = parameter.group;
      draw_text(next_row(22), group, {.font = Font::strong});
      if (group == "Emission" && trigger) {
        paragraph(fmt::format("It emits only when {} triggers it.", name_of(form.effect, *trigger)), kDim);
        go_to_trigger = button(next_row(), "Set when and how many");
      }
    }
    draw_row(form, row);
    if (parameter.key == "subEmitters" && form.emitter.sub_emitters.empty()) {
      paragraph(parameter.help, kDim, Font::small);
      paragraph("For a new one, press + above the list of emitters and choose Sub-emitter.", kDim, Font::small);
    }
  }
  if (group.empty() && !more_follow) paragraph("Nothing that is in use goes by that name.", kDim);
  if (!group.empty() && more_follow) draw_rule();
  return go_to_trigger ? trigger : std::nullopt;
}

std::vector<Sprite> Inspector::sprites_on_offer(const EffectDef& effect) {
  if (shipped_sprites_.empty()) {
    shipped_sprites_.push_back(starter_emitter().sprite);
    for (const tools::EffectSource& source : tools::shipped_effects()) {
      if (const auto loaded = load(source.path, tools::load_options(source))) {
        collect_sprites(loaded->definition(), shipped_sprites_);
      }
    }
  }
  std::vector<Sprite> sprites = shipped_sprites_;
  collect_sprites(effect, sprites);
  return sprites;
}

void Inspector::pick_picture(Form& form, const Row& row, const Rect& area) {
  const PictureUse use = row.parameter().key == "textureFileName" ? PictureUse::texture : PictureUse::mask;
  const TextureRef own = use == PictureUse::mask ? form.emitter.shape.mask : form.emitter.sprite.texture;
  const TextureRef shown = own ? own : material_of(form.emitter.sprite).texture;
  const std::string name = std::get<std::string>(row.fields.front().get());

  const Rect card = area.joined(next_controls());
  const bool clicked = hit_area("picture", card);
  fill(card, ImGui::IsItemHovered() ? kHover : kField, 4);
  Rect inside = inset(card, px(4, 4));
  const Rect thumbnail = cut_left(inside, inside.size().y);
  fill(thumbnail, kStage, 3);
  painter_.paint(inset(thumbnail, px(2, 2)), shown);
  draw_icon(Icon::down, cut_right(inside, px(18)).center(), kDim);
  inside = inset(inside, px(8, 5));
  const char* unnamed = own ? "Embedded" : use == PictureUse::mask ? "The texture" : "Soft dot";
  draw_text(cut_top(inside, px(20)), name.empty() ? unnamed : name);
  draw_text(inside, fmt::format("{} × {}", shown->width(), shown->height()), {.color = kDim, .font = Font::small});

  if (!begin_popup("pictures", card, clicked)) return;
  constexpr std::size_t kColumns = 6;
  const std::vector<Sprite> sprites = sprites_on_offer(form.effect);
  Rect strip;
  for (std::size_t index = 0; index < sprites.size(); ++index) {
    const Sprite& sprite = sprites[index];
    const Scope scope(index);
    if (index % kColumns == 0) strip = next_row(52, kColumns * 56 - 4);
    const Rect cell = column(strip, index % kColumns, kColumns);
    if (hit_area("sprite", cell)) {
      set_picture(form.emitter, use, sprite.texture_file_name, sprite.texture);
      if (use == PictureUse::texture) {
        // How the picture is cut up and filtered comes with it.
        Sprite& changed = form.emitter.sprite;
        std::tie(changed.filter, changed.region_origin, changed.region_size, changed.flipbook) =
            std::tie(sprite.filter, sprite.region_origin, sprite.region_size, sprite.flipbook);
      }
      ImGui::CloseCurrentPopup();
    }
    fill(cell, ImGui::IsItemHovered() ? kHover : kStage, 4);
    painter_.paint(inset(cell, px(4, 4)), sprite.texture);
    if (own && *own == *sprite.texture) outline(cell, kAccent, 4);
    if (rests_on(cell)) tooltip(sprite.texture_file_name);
  }
  if (option("From a file…")) browse_for_picture_(use);
  if (use == PictureUse::mask && option("The texture")) set_picture(form.emitter, use, "", nullptr);
  ImGui::EndPopup();
}

}  // namespace mote::editor
