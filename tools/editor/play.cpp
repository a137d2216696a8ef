#include <SDL_keycode.h>
#include <fmt/format.h>

#include <array>
#include <mote/files.hpp>
#include <mote/reloader.hpp>
#include <utility>

#include "editor/commands.hpp"
#include "editor/stage/gallery.hpp"
#include "editor/stage/stage.hpp"
#include "editor/ui/widgets.hpp"

namespace mote::editor {
namespace {

using namespace ui;

/// The window of `mote play`: a gallery beside the stage, whose effect follows its file.
class Player {
 public:
  Player(Window& window, const std::vector<tools::EffectSource>& sources, const tools::OpenOptions& options)
      : window_(window), options_(options), gallery_(sources, options), stage_(nothing()) {
    select(0);
  }

  void run() {
    while (!closed_) {
      const Frame frame = window_.begin_frame(!stage_.playback().paused || gallery_.size() > 1);
      closed_ = frame.close;
      for (const std::filesystem::path& path : frame.dropped) take_dropped(path);
      run_shortcut(frame, commands());
      run_shortcut(frame, stage_.view_commands());
      run_shortcut(frame, stage_.playback_commands());
      follow_file();
      draw(frame);
      window_.end_frame();
    }
  }

 private:
  static Effect nothing() { return Effect::create({}).value(); }

  std::vector<Command> commands() {
    const auto move = [this](std::size_t steps) {
      return [=, this] { select((selected_ + steps) % gallery_.size()); };
    };
    return {{"Next effect", {SDLK_DOWN}, move(1)},
            {"Previous effect", {SDLK_UP}, move(gallery_.size() - 1)},
            {"Next position type", {'p'}, [this] { set_position_type((position_type() + 1) % 3); }},
            {"Quit", {SDLK_ESCAPE}, [this] { closed_ = true; }},
            {"Quit", {'q', true}, [this] { closed_ = true; }}};
  }

  std::size_t position_type() {
    const Playback& playback = stage_.playback();
    return static_cast<std::size_t>(
        playback.position_type().value_or(playback.effect().definition().emitters[0].position_type));
  }
  void set_position_type(std::size_t type) { stage_.playback().set_position_type(static_cast<PositionType>(type)); }

  void select(std::size_t index) {
    selected_ = index;
    gallery_.reveal(index);
    error_.reset();
    const tools::EffectSource& source = gallery_.source(index);
    reloader_ = Reloader(tools::load_options(source, options_));
    const Result<LoadedEffect> loaded = reloader_.watch(source.path).map(&WatchedEffect::current);
    note(loaded);
    has_loaded_ = loaded.has_value();
    stage_.show(loaded ? Effect(*loaded) : nothing());
    window_.set_title(source.name() + " - mote play");
  }

  void follow_file() {
    for (const Reload& reload : reloader_.poll(stage_.playback().world())) {
      note(reload.effect);
      if (!reload.effect) continue;
      if (!std::exchange(has_loaded_, true)) stage_.show(*reload.effect);
      stage_.playback().set_effect(*reload.effect);
      if (gallery_.size() > 1) gallery_.update(selected_, *reload.effect);
      fmt::print("reloaded {}\n", to_utf8(reload.path));
      std::fflush(stdout);
    }
  }

  void note(const Result<LoadedEffect>& loaded) {
    if (loaded) {
      tools::report(loaded->warnings);
      error_.reset();
    } else if (error_ != to_string(loaded.error())) {
      tools::report(loaded.error());
      error_ = to_string(loaded.error());
    }
  }

  /// A picture becomes the backdrop, and anything else joins the gallery.
  void take_dropped(const std::filesystem::path& path) {
    if (const Result<TextureRef> picture = load_texture(path)) {
      stage_.set_backdrop(*picture);
      return;
    }
    const auto sources = tools::find_effects(std::array{to_utf8(path)});
    if (!sources) {
      error_ = to_string(sources.error());
      return;
    }
    const std::size_t first = gallery_.size();
    for (const tools::EffectSource& source : *sources) gallery_.add(source);
    if (first < gallery_.size()) select(first);
  }

  void draw(const Frame& frame) {
    Rect area = frame.area;
    if (gallery_.size() > 1) {
      const Panel panel("gallery", cut_left(area, px(292)), kPanel, px(8, 8), Panel::kScrolling);
      if (const auto clicked = gallery_.draw(120, selected_, frame.seconds, window_.painter())) select(*clicked);
      cut_left(area, 1);
    }
    stage_.draw(area, frame, window_.painter(),
                {.tools = [this](Rect& toolbar) { draw_position_types(toolbar); },
                 .overlay = [this](const Rect& stage, const StageView&) { draw_readout(stage); }});
  }

  void draw_position_types(Rect& toolbar) {
    cut_left(toolbar, px(12));
    const Rect area = cut_left(toolbar, px(220));
    if (const auto type = segments(area, std::array<std::string, 3>{"Free", "Relative", "Grouped"}, position_type())) {
      set_position_type(*type);
    }
    if (rests_on(area)) tooltip("Position type (P)", "Drag on the stage to see what particles in flight follow.");
  }

  void draw_readout(const Rect& stage) {
    Playback& playback = stage_.playback();
    const Cost& cost = stage_.cost();
    const std::array<std::pair<const char*, std::string>, 4> lines{{
        {"Particles", fmt::format("{} / {}", playback.world().particle_count(), pool_of(playback.effect()))},
        {"Update", as_duration(cost.update_seconds)},
        {"Draw", as_duration(cost.draw_seconds)},
        {"Frame", as_duration(cost.frame_seconds)},
    }};
    const Vec2 corner = stage.min + px(12, 12);
    Rect card{corner, corner + Vec2{std::max(px(190), width_of(lines[0].second) + px(90)), px(120)}};
    fill(card, faded(kChrome, 0.85f), 7);
    card = inset(card, px(12, 8));
    draw_text(cut_top(card, px(24)), gallery_.source(selected_).name(), {.font = Font::strong});
    for (const auto& [label, value] : lines) {
      const Rect line = cut_top(card, px(20));
      draw_text(line, label, {.color = kDim, .font = Font::small});
      draw_text(line, value, {.font = Font::small, .align = 1});
    }

    if (!error_) return;
    ImGui::SetNextWindowPos({stage.min.x, stage.max.y}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({stage.size().x, 0});
    ImGui::Begin("error", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs);
    paragraph(*error_, kError);
    if (has_loaded_) paragraph("The last good version is playing.", kDim, Font::small);
    ImGui::End();
  }

  Window& window_;
  tools::OpenOptions options_;
  Gallery gallery_;
  Stage stage_;
  Reloader reloader_;
  std::size_t selected_ = 0;
  std::optional<std::string> error_;
  bool has_loaded_ = false;
  bool closed_ = false;
};

}  // namespace
}  // namespace mote::editor

mote::tools::Exit mote::tools::run_play(const PlayCommandOptions& options) {
  const auto sources = find_effects(options.files);
  if (!sources) return fail(sources.error());
  // One bad file among many is shown as such in the gallery. One on its own is a failure.
  if (sources->size() == 1) {
    const auto effect = load(sources->front().path, load_options(sources->front(), options.open));
    if (!effect) return fail(effect.error());
  }
  Result<editor::ui::Window> window = editor::ui::Window::open(options.scale);
  if (!window) return fail(window.error());
  editor::Player(*window, *sources, options.open).run();
  return Exit::done;
}
