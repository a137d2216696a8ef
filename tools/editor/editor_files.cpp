#include <SDL_video.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <mote/files.hpp>
#include <utility>

#include "editor/editor.hpp"

namespace mote::editor {

using namespace ui;
namespace fs = std::filesystem;

namespace {

/// One line for each, the gravest first.
std::string listed(std::vector<Diagnostic> warnings) {
  constexpr std::size_t kMostListed = 10;
  std::ranges::stable_sort(warnings, std::greater(), &Diagnostic::severity);
  std::string text;
  for (const Diagnostic& warning : std::span(warnings).first(std::min(warnings.size(), kMostListed))) {
    text += (text.empty() ? "• " : "\n• ") + warning.key + (warning.key.empty() ? "" : ": ") + warning.message;
  }
  if (warnings.size() > kMostListed) text += "\n• and " + std::to_string(warnings.size() - kMostListed) + " more";
  return text;
}

}  // namespace

void Editor::after_asking(Action next) {
  if (!file_ || !file_->is_modified()) {
    later(std::move(next));
    return;
  }
  show(question("Save the changes to " + file_->name() + "?", "They will be lost if you do not.",
                {{"Cancel"}, {"Don't save", [=, this] { later(next); }}, {"Save", [=, this] { save(next); }}}));
}

void Editor::edit(EditedFile file) {
  file_ = std::move(file);
  in_gallery_ = false;
  if (const auto found = file_->diagnostics(); std::ranges::count(found, Severity::error, &Diagnostic::severity) > 0) {
    toast_.say("Defaults stand in for this file's bad values. Notes lists them.", Severity::warning);
  }
  if (!file_->path().empty()) folder_ = file_->path().parent_path();
  if (stage_) {
    stage_->show(file_->draft().preview());
  } else {
    stage_.emplace(file_->draft().preview());
    // A change while paused replays from the start, which must stay quick however long the window has been open.
    stage_->playback().longest_run = 120;
  }
}

void Editor::open(const tools::EffectSource& source) {
  // A file that does not open is no reason to ask. One that does is opened again, in case the answer saves over it.
  if (!toast_.report(EditedFile::open(source, options_))) return;
  after_asking([=, this] {
    if (Result<EditedFile> file = EditedFile::open(source, options_); toast_.report(file)) edit(std::move(*file));
  });
}

void Editor::browse_to_open() {
  show(file_browser({.title = "Open an effect",
                     .folder = folder_,
                     .extensions = {".plist", ".pex", ".json"},
                     .done = [this](const fs::path& path) { open({.path = path}); }}));
}

void Editor::take_dropped(const fs::path& path) {
  if (!is_editing() || !load_texture(path)) {
    open({.path = path});
    return;
  }
  show(question(to_utf8(path.filename()),
                "Use this picture as the emitter's texture, or as a backdrop behind the effect?",
                {{"Cancel"}, {"Backdrop", [=, this] { use_backdrop(path); }}, {"Texture", [=, this] {
                                                                                 use_picture(path, PictureUse::texture);
                                                                               }}}));
}

void Editor::save(const Action& then) {
  if (file_->path().empty()) {
    save_as(then);
    return;
  }
  const auto saved = file_->save();
  if (!saved && saved.error().problem == Problem::cannot_hold) {
    show(question("This format cannot hold the effect", to_string(saved.error()),
                  {{"Cancel"}, {"Save as a plist…", [=, this] { save_as(then); }}}));
  } else {
    finish_save(saved, then);
  }
}

void Editor::finish_save(const Result<std::vector<fs::path>>& saved, const Action& then) {
  if (!toast_.report(saved)) return;
  std::string news = "Saved " + file_->name();
  for (const fs::path& picture : *saved) news += ", and " + to_utf8(picture.filename()) + " beside it";
  toast_.say(news);
  folder_ = file_->path().parent_path();
  sidebar_.check_again();
  if (then) later(then);
}

void Editor::save_as(const Action& then) {
  const auto pictures = std::make_shared<Pictures>(Pictures::keep);
  const auto choose_pictures = [pictures](Rect area) {
    draw_text(cut_left(area, px(64)), "Pictures", {.color = kLabel});
    const std::array<std::string, 3> names{"As they are", "Embed", "Extract"};
    if (const auto chosen = segments(cut_left(area, px(250)), names, static_cast<std::size_t>(*pictures))) {
      *pictures = static_cast<Pictures>(*chosen);
    }
  };
  const auto done = [=, this](const fs::path& path) { save_to(path, *pictures, then); };
  show(file_browser({.title = "Save as .plist, .pex or .json",
                     .folder = folder_,
                     .extensions = {".plist", ".pex", ".json"},
                     .new_name = to_utf8(from_utf8(file_->name()).replace_extension(".plist")),
                     .extra = choose_pictures,
                     .done = done}));
}

void Editor::save_to(const fs::path& path, Pictures pictures, const Action& then) {
  const Result<PlannedSave> plan = file_->plan_save_as(path, pictures);
  if (!toast_.report(plan)) return;
  const auto write = [=, this] { finish_save(file_->save_as(*plan), then); };
  std::vector<Diagnostic> warnings = plan->warnings;
  if (warnings.empty()) return write();

  const std::string name = to_utf8(path.filename());
  const bool loses = std::ranges::count(warnings, Severity::warning, &Diagnostic::severity) > 0;
  const bool is_blank =
      std::erase_if(warnings, [](const Diagnostic& each) { return each.problem == Problem::invisible; }) > 0;
  std::vector<Answer> answers{{"Cancel"}, {loses ? "Save anyway" : "Save", write}};
  // Enter chooses the last, so that one loses nothing.
  if (loses && plan->document.format() != Format::plist)
    answers.push_back({"Save as a plist…", [=, this] { save_as(then); }});
  Dialog dialog = question(is_blank ? name + " would show nothing at all"
                           : loses  ? name + " cannot hold all of the effect"
                                    : "Save as " + name + "?",
                           listed(std::move(warnings)), std::move(answers));
  dialog.width = 640;
  show(std::move(dialog));
}

void Editor::browse_for_image(std::string title, std::function<void(const fs::path&)> done) {
  show(file_browser({.title = std::move(title),
                     .folder = folder_,
                     .extensions = {".png", ".jpg", ".jpeg", ".tif", ".tiff"},
                     .done = std::move(done)}));
}

void Editor::use_picture(const fs::path& path, PictureUse use) {
  const Result<EditedFile::Picture> picture = file_->load_picture(path);
  if (!toast_.report(picture)) return;
  const auto take = [=, this] {
    EmitterDef changed = file_->draft().emitter();
    set_picture(changed, use, picture->name, picture->texture);
    toast_.report(file_->draft().change("Picture", std::move(changed)));
  };
  if (!picture->is_copy) return take();
  show(question(picture->name + " is outside the effect's folder",
                "An effect finds pictures only in its own folder and under --assets. So " + file_->name() +
                    " would get a copy of this one, and would not follow later changes to " + to_utf8(path) +
                    ".\n\nTo keep the two linked, move the picture into the effect's folder and choose it there.",
                {{"Cancel"}, {"Use a copy", take}}));
}

void Editor::use_backdrop(const fs::path& path) {
  if (const Result<TextureRef> picture = load_texture(path); toast_.report(picture)) stage_->set_backdrop(*picture);
}

void Editor::ask_to_export() {
  const auto choose_file = [this](tools::ExportOptions options, const char* extension) {
    options.seed = stage_->playback().seed();
    // A PNG with the effect's own name is often its texture.
    const char* suffix = std::string_view(extension) != ".png" ? "" : options.sheet ? "_sheet" : "_still";
    const std::string name = to_utf8(from_utf8(file_->name()).stem()) + suffix + extension;
    show(file_browser({.title = "Export as",
                       .folder = folder_,
                       .extensions = {extension},
                       .new_name = name,
                       .done = [=, this](const fs::path& path) {
                         // The browser has asked about a file that is there now, but not about one that comes later.
                         tools::ExportOptions asked = options;
                         if (std::error_code ignored; !exists(path, ignored)) asked.may_replace = never_replace;
                         later([=, this] { export_to(path, asked); });
                       }}));
  };
  show(export_settings(static_cast<float>(stage_->playback().time()), choose_file));
}

/// Runs between two frames, and draws frames of its own until it is done.
void Editor::export_to(const fs::path& path, const tools::ExportOptions& options) {
  if (!toast_.report(tools::check_spares_pictures(path, {.path = file_->path()}, options_))) return;
  using Clock = std::chrono::steady_clock;
  const std::string name = to_utf8(path.filename());
  float share = 0;
  dialog_ = {.title = "Exporting " + name, .body = [&](const Frame& frame) {
               meter(next_row(6), share, kAccent);
               return dialog_buttons(frame, std::array{"Cancel"}).has_value() || frame.close;
             }};
  Clock::time_point next_frame = Clock::now();
  const auto progress = [&](float done) {
    share = done;
    if (dialog_ && Clock::now() >= next_frame) {
      const Clock::time_point start = Clock::now();
      SDL_Window* const exporter = SDL_GL_GetCurrentWindow();
      SDL_GLContext const context = SDL_GL_GetCurrentContext();
      draw(window_.begin_frame(true));
      window_.end_frame();
      SDL_GL_MakeCurrent(exporter, context);
      // However slowly the window draws, most of the time goes to the export.
      next_frame = Clock::now() + 4 * (Clock::now() - start);
    }
    return dialog_.has_value();
  };
  const Result<void> exported = tools::export_effect(file_->draft().preview(), path, options, progress);
  const bool cancelled = !std::exchange(dialog_, std::nullopt);
  if (!cancelled && toast_.report(exported)) toast_.say("Exported " + name);
}

void Editor::recover(const Leftover& leftover) {
  after_asking([=, this] {
    if (Result<EditedFile> file = recovery_.recover(leftover, options_); toast_.report(file)) edit(std::move(*file));
    leftovers_ = recovery_.leftovers();
  });
}

}  // namespace mote::editor
