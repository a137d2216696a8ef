#include "editor/panels/sidebar.hpp"

#include <SDL_keycode.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "editor/model/starters.hpp"
#include "editor/panels/inspector.hpp"
#include "editor/ui/widgets.hpp"

namespace mote::editor {
namespace {

using namespace ui;

constexpr float kEmitterRow = 40;
constexpr float kEmitterPitch = kEmitterRow + 5;

ImU32 color_of_pool(std::size_t live, std::size_t pool) { return live >= pool ? kAccent : kGreen; }
float share_of(std::size_t live, std::size_t pool) {
  return pool == 0 ? 0 : static_cast<float>(live) / static_cast<float>(pool);
}

void draw_cost(Rect area, Stage& stage) {
  const Panel panel("cost", area, kPanel);
  area = inset(area, px(12, 8));
  const Cost& cost = stage.cost();
  const std::size_t live = stage.playback().world().particle_count();
  const std::size_t pool = pool_of(stage.playback().effect());
  const auto line = [&](const char* label, const std::string& value, const char* help) {
    const Rect strip = cut_top(area, px(21));
    draw_text(strip, label, {.color = kLabel});
    draw_text(strip, value, {.align = 1});
    if (rests_on(strip)) tooltip(label, help);
  };
  line("Particles", fmt::format("{} / {}", live, pool), "Alive now, against the pool. A full pool holds back births.");
  meter(inset(cut_top(area, px(12)), px(0, 4)), share_of(live, pool), color_of_pool(live, pool));
  line("Update", as_duration(cost.update_seconds), "The processor's time to simulate a frame and make its DrawList.");
  line("Draw", as_duration(cost.draw_seconds), "The processor's time to hand a frame to OpenGL.");
  line("Draw calls", fmt::format("{}", cost.draw_calls),
       "Most blends share one call, with each other and with other effects.");
  line(
      "Overdraw", fmt::format("{:.1f}×", cost.overdraw),
      "Layers of sprites over an average pixel of the effect's bounds. Fewer and smaller sprites are cheaper to fill.");
}

/// Where a diagnostic's path leads.
struct Destination {
  std::size_t emitter = 0;
  std::string_view path;  ///< Within that emitter.
};

Destination destination_of(std::string_view path) {
  const auto steps = split_path(path);
  if (!steps || steps->size() < 3 || steps->front() != PathStep(kExtraEmittersKey)) return {0, path};
  const auto* extra = std::get_if<std::size_t>(&(*steps)[1]);
  const auto* key = std::get_if<std::string_view>(&(*steps)[2]);
  if (extra == nullptr || key == nullptr) return {0, path};
  return {*extra + 1, path.substr(static_cast<std::size_t>(key->data() - path.data()))};
}

/// The parameter that a path starts with, if there is one.
std::string parameter_in(std::string_view path) {
  const std::string_view key = path.substr(0, path.find_first_of(".["));
  const auto is_meant = [&](const Parameter& parameter) { return same_name(parameter.key, key); };
  return std::string(key == kWayUpKey || std::ranges::any_of(emitter_parameters(), is_meant) ? key : "");
}

/// Every file with a picture gets a note on where that came from, which is no cause for concern.
std::size_t count_concerns(const std::vector<Diagnostic>& all) {
  return all.size() - static_cast<std::size_t>(std::ranges::count(all, Problem::picture_source, &Diagnostic::problem));
}

}  // namespace

std::vector<Command> emitter_commands(Draft& draft, Toast& toast) {
  const std::size_t index = draft.selected();
  const bool has_next = index + 1 < draft.size();
  return {
      {"Add emitter", {'e', true, true}, [&] { toast.report(draft.add(starter_emitter())); }},
      {"Add sub-emitter", {}, [&] { toast.report(draft.add_sub_emitter(starter_sub_emitter(), starter_link())); }},
      {"Duplicate", {'d', true}, [&] { toast.report(draft.duplicate()); }},
      {"Delete", {SDLK_DELETE}, [&] { toast.report(draft.remove()); }, draft.size() > 1},
      {},
      {"Move up", {SDLK_UP, true}, [&, index] { toast.report(draft.move_to(index - 1)); }, index > 0},
      {"Move down", {SDLK_DOWN, true}, [&, index] { toast.report(draft.move_to(index + 1)); }, has_next},
      {"Select previous", {SDLK_UP}, [&, index] { draft.select(index - 1); }, index > 0},
      {"Select next", {SDLK_DOWN}, [&, index] { draft.select(index + 1); }, has_next},
      {},
      {"Solo", {'s'}, [&, index] { draft.toggle_solo(index); }, true, draft.is_solo(index)},
      {"Mute", {'m'}, [&, index] { draft.toggle_mute(index); }, true, draft.is_muted(index)},
  };
}

std::optional<std::string> Sidebar::draw(Rect area, EditedFile& file, Stage& stage, Toast& toast) {
  Draft& draft = file.draft();
  if (checked_ != draft.effect() && !ImGui::IsAnyMouseDown()) {
    checked_ = draft.effect();
    problems_.clear();
    cocos_differences_.clear();
    for (Diagnostic& diagnostic : file.diagnostics()) {
      (diagnostic.problem == Problem::differs_in_cocos ? cocos_differences_ : problems_)
          .push_back(std::move(diagnostic));
    }
    std::ranges::stable_sort(problems_, std::greater(), &Diagnostic::severity);
  }
  count_particles(stage.playback());

  draw_cost(cut_bottom(area, px(134)), stage);
  cut_bottom(area, 1);
  const float wanted = px(46 + kEmitterPitch * static_cast<float>(std::max<std::size_t>(draft.size(), 4)));
  draw_emitters(cut_top(area, std::min(wanted, std::round(area.size().y * 0.6f))), draft, toast);
  cut_top(area, 1);
  return draw_diagnostics(area, draft);
}

void Sidebar::count_particles(Playback& playback) {
  constexpr std::size_t kMostToCount = 100'000;
  constexpr int kFramesBetweenCounts = 6;
  const std::size_t emitters = playback.effect().definition().emitters.size();
  const std::size_t live = playback.world().particle_count();
  if (emitters == 1) {
    counts_ = {live};
  } else if (live > kMostToCount) {
    counts_.clear();
  } else if (counts_.size() != emitters || playback.paused || ImGui::GetFrameCount() % kFramesBetweenCounts == 0) {
    counts_.assign(emitters, 0);
    for (const Particle& particle : playback.world().particles(playback.handle())) ++counts_[particle.emitter];
  }
}

void Sidebar::draw_emitters(Rect area, Draft& draft, Toast& toast) const {
  {
    Rect header = cut_top(area, px(38));
    const Panel panel("emitter tools", header, kChrome);
    header = inset(header, px(6, 6));
    const auto next = [&] { return cut_right(header, px(kControl)); };
    if (icon_button(next(), {Icon::bin, "Delete (Del)", false, draft.size() > 1})) toast.report(draft.remove());
    if (icon_button(next(), {Icon::copy, "Duplicate (Ctrl+D)"})) toast.report(draft.duplicate());
    const Rect add = next();
    if (begin_popup("add", add, icon_button(add, {Icon::plus, "Add an emitter"}))) {
      const std::vector<Command> commands = emitter_commands(draft, toast);
      if (option("Emitter", false, "Plays alongside the others.")) commands[0].run();
      if (option("Sub-emitter", false, "Emits where the selected emitter's particles die.")) commands[1].run();
      ImGui::EndPopup();
    }
    draw_text(inset(header, px(6, 0)), "Emitters", {.font = Font::strong});
  }
  const Panel panel("emitters", area, kPanel, px(6, 6), ImGuiWindowFlags_None);
  std::optional<std::size_t> dragged_to;
  for (std::size_t index = 0; index < draft.size(); ++index) draw_emitter(draft, index, dragged_to);
  if (dragged_to) toast.report(draft.move_to(*dragged_to));
}

void Sidebar::draw_emitter(Draft& draft, std::size_t index, std::optional<std::size_t>& dragged_to) const {
  const Scope scope(static_cast<std::size_t>(draft.id(index)));
  const EmitterDef& emitter = draft.definition().emitters[index];
  const Rect whole = next_row(kEmitterRow);
  if (index == draft.selected()) fill(whole, kField, 5);
  Rect row = inset(whole, px(4, 7));
  const bool muted = draft.is_muted(index);
  if (icon_button(cut_right(row, px(24)), {muted ? Icon::eye_shut : Icon::eye, "Mute (M)", muted}))
    draft.toggle_mute(index);
  if (icon_button(cut_right(row, px(24)), {Icon::solo, "Solo (S)", draft.is_solo(index)})) draft.toggle_solo(index);

  hit_area("row", whole);
  if (ImGui::IsItemHovered()) fill(whole, faded(kText, 0.04f), 5);
  if (ImGui::IsItemActivated()) draft.select(index);
  const float mouse = ImGui::GetMousePos().y;
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (mouse < whole.min.y - px(6) && index > 0) dragged_to = index - 1;
    if (mouse > whole.max.y + px(6)) dragged_to = index + 1;
  }

  const bool seen = draft.is_shown(index) && emitter.enabled;
  const Vec2 badge = cut_left(row, px(24)).center();
  const ImU32 tint = faded(packed(emitter.start_color.mean), seen ? 1 : 0.3f);
  const std::optional<std::size_t> trigger = trigger_of(draft.definition(), index);
  if (trigger) {
    draw_icon(Icon::branch, badge, seen ? kLabel : kDim);
  } else {
    draw_dot(badge, 6, kPressed);
    draw_dot(badge, 5, tint);
  }
  if (rests_on(row)) {
    tooltip(name_of(draft.definition(), index), trigger ? "Triggered by " + name_of(draft.definition(), *trigger) : "",
            "Drag to reorder. Later emitters are drawn on top.");
  }
  row = inset(row, px(3, -4));
  draw_text(cut_top(row, px(19)), name_of(draft.definition(), index), {.color = seen ? kText : kDim});
  const std::string live = index < counts_.size() ? fmt::format("{} / ", counts_[index]) : "";
  draw_text(row, emitter.enabled ? fmt::format("{}{}", live, emitter.max_particles) : "Not enabled",
            {.color = kDim, .font = Font::small});
}

std::optional<std::string> Sidebar::draw_diagnostics(Rect area, Draft& draft) {
  {
    const Rect header = cut_top(area, px(42));
    const Panel panel("diagnostic tabs", header, kPanel);
    const auto title = [](const char* name, std::size_t count) {
      return count == 0 ? name : fmt::format("{} ({})", name, count);
    };
    const std::array titles{title("Notes", count_concerns(problems_)), title("cocos2d-x", cocos_differences_.size())};
    if (const auto tab = segments(inset(header, px(10, 8)), titles, showing_cocos_ ? 1 : 0)) showing_cocos_ = *tab == 1;
  }
  const Panel panel("diagnostics", area, kPanel, px(12, 2), ImGuiWindowFlags_None);
  const std::vector<Diagnostic>& shown = showing_cocos_ ? cocos_differences_ : problems_;
  const auto entry = [](Icon icon, ImU32 color, std::string_view key, std::string_view message) {
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    draw_icon(icon, corner + px(7, 7), color);
    if (!key.empty()) {
      Rect title = next_row(12);
      cut_left(title, px(22));
      draw_text(inset(title, px(0, -1)), key, {.font = Font::small});
    }
    paragraph(message, key.empty() ? kLabel : kDim, Font::small, 22);
    return Rect{corner, next_row(1).max};
  };
  if (count_concerns(shown) == 0) {
    entry(Icon::tick, kGreen, "", showing_cocos_ ? "cocos2d-x plays this effect the same way." : "Nothing is wrong.");
  }
  std::optional<std::string> clicked;
  for (std::size_t index = 0; index < shown.size(); ++index) {
    const Diagnostic& diagnostic = shown[index];
    const Scope scope(index);
    const Icon icon = diagnostic.severity == Severity::note ? Icon::info : Icon::alert;
    const auto [emitter, path] = destination_of(diagnostic.key);
    const std::string title = emitter > 0 && emitter < draft.size()
                                  ? fmt::format("{}: {}", name_of(draft.definition(), emitter), path)
                                  : diagnostic.key;
    const Rect place = entry(icon, ink_for(diagnostic.severity), title, diagnostic.message);
    if (!path.empty() && list_row("go", inset(place, px(-5, -2)), false)) {
      draft.select(emitter);
      clicked = parameter_in(path);
    }
  }
  return clicked;
}

}  // namespace mote::editor
