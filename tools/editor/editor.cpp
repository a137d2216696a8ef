#include "editor/editor.hpp"

#include <SDL_filesystem.h>
#include <SDL_keycode.h>
#include <fmt/format.h>

#include <algorithm>
#include <mote/files.hpp>
#include <utility>

#include "editor/commands.hpp"
#include "editor/panels/grips.hpp"

namespace mote::editor {
namespace {

using namespace ui;

constexpr float kSidebarWidth = 232;
constexpr float kInspectorWidth = 380;

/// A strip across the top of `area` that waits for an answer, without holding anything up.
void banner(Rect& area, std::string_view text, const std::vector<Answer>& answers) {
  Rect strip = cut_top(area, px(42));
  const Panel panel(fmt::format("banner {}", strip.min.y).c_str(), strip, rgb(0x3A3120));
  strip = inset(strip, px(8, 8));
  for (auto answer = answers.rbegin(); answer != answers.rend(); ++answer) {
    const Emphasis emphasis = answer == answers.rbegin() ? Emphasis::primary : Emphasis::quiet;
    if (button(cut_right(strip, button_width(answer->label)), answer->label, emphasis)) answer->run();
    cut_right(strip, px(6));
  }
  draw_icon(Icon::alert, cut_left(strip, px(24)).center(), kWarning);
  draw_text(inset(strip, px(6, 0)), text);
}

void draw_logo(Vec2 center) {
  draw_dot(center + px(-2, 2), 5, kAccent);
  draw_dot(center + px(6, -4), 2.5f, faded(kAccent, 0.75f));
  draw_dot(center + px(-1, -8), 1.6f, faded(kAccent, 0.5f));
}

std::filesystem::path recovery_folder() {
  const std::unique_ptr<char, decltype(&SDL_free)> own(SDL_GetPrefPath("", "mote"), SDL_free);
  return (own ? from_utf8(own.get()) : std::filesystem::temp_directory_path() / "mote") / "recovery";
}

}  // namespace

Editor::Editor(Window& window, std::optional<EditedFile> file, tools::OpenOptions options, Recovery recovery)
    : window_(window),
      options_(std::move(options)),
      recovery_(std::move(recovery)),
      leftovers_(recovery_.leftovers()),
      gallery_(tools::shipped_effects(), {}),
      inspector_(window.painter(), [this](PictureUse use) {
        browse_for_image("Choose a picture", [=, this](const std::filesystem::path& path) { use_picture(path, use); });
      }) {
  if (file) edit(std::move(*file));
}

void Editor::run() {
  while (!closed_) {
    const Frame frame = window_.begin_frame(!is_editing() || !stage_->playback().paused);
    if (frame.close) after_asking([this] { closed_ = true; });
    if (!frame.dropped.empty() && !dialog_) take_dropped(frame.dropped.front());
    draw(frame);
    window_.end_frame();
    if (file_ && window_.gesture_ended()) file_->draft().settle();
    while (!queue_.empty()) {
      for (const Action& action : std::exchange(queue_, {})) action();
    }
    keep_up(frame.seconds);
  }
  recovery_.release();
}

void Editor::show(Dialog dialog) {
  later([this, dialog = std::move(dialog)] { dialog_ = dialog; });
}

/// Follows the disk, and keeps the recovery copy, the stage and the title in step with the draft.
void Editor::keep_up(float seconds) {
  constexpr float kSecondsBetweenCopies = 0.5f;
  window_.set_title(file_ ? fmt::format("{}{} - mote", file_->is_modified() ? "*" : "", file_->name()) : "mote");
  if (!file_) return;
  if (file_->follow_disk()) {
    toast_.say("Reloaded " + file_->name() + ", which changed on disk");
    sidebar_.check_again();
  }
  stage_->playback().set_effect(file_->draft().preview());
  seconds_since_copy_ += seconds;
  if (seconds_since_copy_ < kSecondsBetweenCopies || ImGui::IsAnyMouseDown()) return;
  seconds_since_copy_ = 0;
  if (const Result<void> kept = recovery_.keep(*file_); !kept) {
    toast_.say("Unsaved work would not survive a crash: " + to_string(kept.error()), Severity::warning);
    seconds_since_copy_ = -60;
  }
}

void Editor::draw(const Frame& frame) {
  for (const Menu& each : menus()) run_shortcut(frame, each.commands);
  Rect area = frame.area;
  draw_top_bar(cut_top(area, px(36)), menus());
  cut_top(area, 1);
  draw_banners(area);
  if (is_editing()) {
    draw_workspace(area, frame);
  } else {
    draw_gallery(area, frame);
    toast_.draw(area, frame.seconds);
  }
  draw_dialog(dialog_, frame);
}

std::vector<Command> Editor::file_commands() {
  const bool editing = is_editing();
  const bool on_disk = editing && !file_->path().empty();
  const auto move_pictures = [this](Pictures pictures) { return [=, this] { save_to(file_->path(), pictures, {}); }; };
  std::vector<Command> commands{
      {"New",
       {'n', true},
       [this] { after_asking([this] { edit(EditedFile::untitled("untitled.plist", options_)); }); }},
      {"Gallery", {'g', true}, [this] { later([this] { in_gallery_ = !in_gallery_; }); }, file_.has_value(), !editing},
      {"Open…", {'o', true}, [this] { browse_to_open(); }},
      {},
      {"Save", {'s', true}, [this] { save(); }, editing},
      {"Save as…", {'s', true, true}, [this] { save_as(); }, editing},
      {"Save with pictures embedded", {}, move_pictures(Pictures::embed), on_disk},
      {"Save with pictures extracted", {}, move_pictures(Pictures::extract), on_disk},
      {"Export…", {'e', true}, [this] { ask_to_export(); }, editing},
      {},
      {"Quit", {'q', true}, [this] { after_asking([this] { closed_ = true; }); }},
  };
  for (Command& command : commands) command.while_typing = !dialog_;
  return commands;
}

std::vector<Command> Editor::edit_commands() {
  Draft& draft = file_->draft();
  const auto named = [](const char* verb, const std::string& step) {
    return step.empty() ? verb : fmt::format("{}: {}", verb, step);
  };
  const bool can_redo = !draft.redo_label().empty();
  return {
      {named("Undo", draft.undo_label()), {'z', true}, [&] { draft.undo(); }, !draft.undo_label().empty()},
      {named("Redo", draft.redo_label()), {'z', true, true}, [&] { draft.redo(); }, can_redo},
      {"", {'y', true}, [&] { draft.redo(); }, can_redo},
      {"Find a parameter", {'f', true}, [this] { inspector_.focus_search(); }},
  };
}

std::vector<Editor::Menu> Editor::menus() {
  std::vector<Menu> all{{"File", file_commands()}};
  if (!is_editing()) return all;
  std::vector<Command> view = stage_->view_commands();
  view.push_back({"Handles", {'h'}, [this] { showing_guides_ = !showing_guides_; }, true, showing_guides_});
  const auto list_shortcuts = [this] {
    std::vector<Command> commands;
    for (const Menu& each : menus()) commands.insert(commands.end(), each.commands.begin(), each.commands.end());
    show(shortcut_sheet(commands));
  };
  all.insert(all.end(), {{"Edit", edit_commands()},
                         {"Emitter", emitter_commands(file_->draft(), toast_)},
                         {"View", view},
                         {"Play", stage_->playback_commands()},
                         {"Help", {{"Shortcuts", {SDLK_F1}, list_shortcuts}}}});
  return all;
}

void Editor::draw_top_bar(Rect area, const std::vector<Menu>& all) {
  Rect menu_area = cut_left(area, px(400));
  {
    const Rect corner = cut_left(menu_area, px(34));
    const Panel panel("logo", corner, kChrome);
    draw_logo(corner.center() + px(3, 1));
  }
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(7), (area.size().y - ImGui::GetFontSize()) / 2});
  {
    const Panel panel("menus", menu_area, kChrome, {}, Panel::kFixed | ImGuiWindowFlags_MenuBar);
    const bool has_bar = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(px(10, 8)));
    if (has_bar) {
      for (const Menu& each : all) menu(each.title, each.commands);
      ImGui::EndMenuBar();
    }
    ImGui::PopStyleVar();
  }

  const Panel panel("title", area, kChrome);
  if (!is_editing()) return;
  Rect tools = inset(cut_right(area, px(400)), px(8, 5));
  const bool modified = file_->is_modified();
  const bool worth_saving = modified || file_->path().empty();
  if (button(cut_right(tools, px(68)), "Save", worth_saving ? Emphasis::primary : Emphasis::normal)) save();
  cut_right(tools, px(6));
  if (button(cut_right(tools, px(72)), "Export")) ask_to_export();
  cut_right(tools, px(10));
  Draft& draft = file_->draft();
  if (icon_button(cut_right(tools, px(30)), {Icon::redo, "Redo (Ctrl+Shift+Z)", false, !draft.redo_label().empty()}))
    draft.redo();
  if (icon_button(cut_right(tools, px(30)), {Icon::undo, "Undo (Ctrl+Z)", false, !draft.undo_label().empty()}))
    draft.undo();

  const float width = std::min(width_of(file_->name(), Font::strong), area.size().x - px(40));
  const Rect name = around(area.center(), {width / 2, px(12)});
  draw_text(name, file_->name(), {.font = Font::strong});
  if (modified) draw_dot({name.max.x + px(10), name.center().y}, 3, kAccent);
  if (rests_on(name)) tooltip(file_->path().empty() ? "Not saved yet" : to_utf8(file_->path()));
}

void Editor::draw_banners(Rect& area) {
  if (is_editing() && file_->is_in_conflict()) {
    banner(area, file_->name() + " has changed on disk. Keep your version, which replaces that change, or reload?",
           {{"Keep mine", [this] { file_->keep_mine(); }}, {"Reload", [this] { toast_.report(file_->reload()); }}});
  }
  // One at a time. While a file is open, only its own.
  const auto leftover = std::ranges::find_if(leftovers_, [&](const Leftover& each) {
    return !is_editing() || each.original == (file_->path().empty() ? from_utf8(file_->name()) : file_->path());
  });
  if (leftover == leftovers_.end()) return;
  const auto discard = [&] {
    Recovery::discard(*leftover);
    later([this] { leftovers_ = recovery_.leftovers(); });
  };
  banner(area, fmt::format("The editor closed with unsaved changes to {}.", to_utf8(leftover->original.filename())),
         {{"Discard", discard}, {"Recover", [&] { recover(*leftover); }}});
}

void Editor::draw_gallery(Rect area, const Frame& frame) {
  const float margin = std::max((area.size().x - px(1400)) / 2, px(40));
  Rect header = cut_top(area, px(112));
  {
    const Panel panel("welcome", header, kPanel);
    header = inset(header, {margin, px(26)});
    Rect buttons = inset(cut_right(header, px(380)), px(0, 14));
    if (button(cut_right(buttons, px(112)), "New effect", Emphasis::primary)) {
      after_asking([this] { edit(EditedFile::untitled("untitled.plist", options_)); });
    }
    cut_right(buttons, px(8));
    if (button(cut_right(buttons, px(112)), "Open a file…")) browse_to_open();
    cut_right(buttons, px(8));
    if (file_ && button(cut_right(buttons, px(72)), "Back", Emphasis::quiet)) later([this] { in_gallery_ = false; });
    draw_text(cut_top(header, px(36)), "Start from an effect", {.font = Font::title});
    draw_text(header, "Pick one to edit a copy of it, or drop a .plist, .pex or .json file on this window.",
              {.color = kDim});
  }
  const Panel panel("gallery", area, kPanel, {margin, 0}, ImGuiWindowFlags_None);
  if (const auto clicked = gallery_.draw(165, std::nullopt, frame.seconds, window_.painter())) {
    open(gallery_.source(*clicked));
  }
  next_row(20);
}

void Editor::draw_workspace(Rect area, const Frame& frame) {
  Draft& draft = file_->draft();
  if (auto key = sidebar_.draw(cut_left(area, px(kSidebarWidth)), *file_, *stage_, toast_))
    inspector_.search(std::move(*key));
  inspector_.draw(cut_right(area, px(kInspectorWidth)), *file_, toast_);

  const auto tools = [this](Rect& toolbar) {
    cut_left(toolbar, px(2));
    if (icon_button(cut_left(toolbar, px(kControl)), {Icon::guides, "Handles (H)", showing_guides_})) {
      showing_guides_ = !showing_guides_;
    }
  };
  Rect view = area;
  const auto overlay = [&](const Rect& stage, const StageView& mapping) {
    view = stage;
    if (!showing_guides_) return;
    if (const Result<void> done = edit_on_stage(draft, mapping, stage_->playback().emitter_position()); !done)
      toast_.report(done);
  };
  const auto pick_backdrop = [this] {
    browse_for_image("Choose a backdrop", std::bind_front(&Editor::use_backdrop, this));
  };
  stage_->draw(inset(area, {1, 0}), frame, window_.painter(), {tools, overlay, pick_backdrop, draft.selected()});
  toast_.draw(view, frame.seconds);
}

}  // namespace mote::editor

mote::tools::Exit mote::tools::run_edit(const EditOptions& options) {
  if (options.file.empty() && !options.open.overrides.empty()) {
    report(Diagnostic{.message = "--set needs a FILE to change"});
    return Exit::bad_usage;
  }
  std::optional<editor::EditedFile> file;
  if (!options.file.empty()) {
    auto opened = find_effect(options.file).and_then([&](const EffectSource& source) {
      return editor::EditedFile::open(source, options.open);
    });
    if (!opened) return fail(opened.error());
    file = std::move(*opened);
  }
  Result<editor::ui::Window> window = editor::ui::Window::open(options.scale);
  if (!window) return fail(window.error());
  editor::Editor(*window, std::move(file), {.assets = options.open.assets}, editor::Recovery(editor::recovery_folder()))
      .run();
  return Exit::done;
}
