#include "editor/stage/stage.hpp"

#include <SDL_keycode.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "editor/model/plane.hpp"
#include "editor/ui/widgets.hpp"

namespace mote::editor {
namespace {

using namespace ui;

constexpr float kLeastZoom = 0.02f;
constexpr float kMostZoom = 32;
constexpr float kMostZoomToFit = 2;
constexpr float kOrbitDegreesPerSecond = 120;
constexpr ImU32 kLightBackdrop = rgb(0xD9DCE1);

template <class Work>
float seconds_taken(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<float>(std::chrono::steady_clock::now() - start).count();
}

void smooth_toward(float& shown, float measured) { shown += (measured - shown) * (shown == 0 ? 1 : 0.08f); }

}  // namespace

Playback::Path showcase_path(const Effect& effect) {
  if (tools::showcase_position(effect, 0.3) == Vec2{}) return {};
  return [effect](double time) { return tools::showcase_position(effect, time); };
}

std::size_t pool_of(const Effect& effect) {
  std::size_t pool = 0;
  for (const EmitterDef& emitter : effect.definition().emitters)
    pool += static_cast<std::size_t>(emitter.max_particles);
  return pool;
}

std::string as_duration(float seconds) {
  if (seconds >= 1e-3f) return fmt::format("{:.1f} ms", seconds * 1e3f);
  return fmt::format("{:.0f} µs", seconds * 1e6f);
}

Stage::Stage(const Effect& effect) : playback_(effect) { show(effect); }

void Stage::show(const Effect& effect) {
  playback_.start(effect, showcase_path(effect));
  cost_ = {};
  fit();
}

void Stage::set_backdrop(TextureRef picture) {
  picture_ = std::move(picture);
  picture_center_ = camera_.center;
  backdrop_ = Backdrop::picture;
}

void Stage::fit() {
  playback_.recenter();
  wanted_view_ = tools::frame_effect(playback_.effect(), playback_.seed()).view.joined({});
}

void Stage::toggle_orbit() {
  const float radius = std::min(camera_.size.x, camera_.size.y) / 5;
  const auto circle = [radius](double time) {
    return heading(static_cast<float>(std::fmod(time * kOrbitDegreesPerSecond, 360))) * radius;
  };
  playback_.set_path(playback_.has_path() ? Playback::Path() : circle);
}

void Stage::zoom_by(float factor, Vec2 about) {
  const float before = std::exchange(zoom_, std::clamp(zoom_ * factor, kLeastZoom, kMostZoom));
  camera_.center = about + (camera_.center - about) * (before / zoom_);
}

std::vector<Command> Stage::view_commands() {
  const auto next_backdrop = [this] {
    backdrop_ = static_cast<Backdrop>((static_cast<int>(backdrop_) + 1) % (picture_ ? 4 : 3));
  };
  return {
      {"Fit the effect", {'f'}, [this] { fit(); }},
      {"Actual size", {'1'}, [this] { zoom_ = 1; }},
      {"Zoom in", {'='}, [this] { zoom_by(1.25f, camera_.center); }},
      {"Zoom out", {'-'}, [this] { zoom_by(0.8f, camera_.center); }},
      {},
      {"Next backdrop", {'b'}, next_backdrop},
      {.label = "Orbit", .keys = {'o'}, .run = [this] { toggle_orbit(); }, .ticked = playback_.has_path()},
  };
}

std::vector<Command> Stage::playback_commands() {
  Playback& playback = playback_;
  return {
      {playback.paused ? "Play" : "Pause", {SDLK_SPACE}, [&] { playback.paused = !playback.paused; }},
      {"Restart", {'r'}, [&] { playback.restart(); }},
      {"Step back", {SDLK_LEFT}, [&] { playback.step(-1); }},
      {"Step on", {SDLK_RIGHT}, [&] { playback.step(1); }},
  };
}

void Stage::draw(Rect area, const Frame& frame, Painter& painter, const Extras& extras) {
  toolbar(cut_top(area, px(38)), extras);
  timeline_.draw(area, playback_, extras.selected_emitter);
  const float update_seconds = seconds_taken([&] {
    if (!timeline_.is_scrubbing()) playback_.advance(frame.seconds);
  });
  smooth_toward(cost_.frame_seconds, frame.seconds);

  const Panel panel("stage", area, backdrop_ == Backdrop::light ? kLightBackdrop : kStage);
  const Vec2 size = area.size() * (1 / toolkit().scale);
  if (size.x <= 0 || size.y <= 0) return;
  if (const auto wanted = std::exchange(wanted_view_, std::nullopt)) {
    camera_.center = wanted->center();
    zoom_ =
        std::clamp(0.9f * std::min(size.x / wanted->size().x, size.y / wanted->size().y), kLeastZoom, kMostZoomToFit);
  }
  camera_.size = size * (1 / zoom_);
  const StageView view{Affine{.origin = area.min} * camera_.world_to_screen(area.size(), YAxis::up),
                       camera_.screen_to_world(area.size(), YAxis::up) * Affine{.origin = area.min * -1}, 1 / zoom_};
  paint(area, painter, update_seconds);
  if (extras.overlay) extras.overlay(area, view);
  navigate(area, view);
}

void Stage::toolbar(Rect area, const Extras& extras) {
  const Panel panel("toolbar", area, kChrome);
  area = inset(area, px(8, 6));
  const float square = px(kControl);

  const Rect movers = cut_left(area, px(136));
  if (const auto mover =
          segments(movers, std::array<std::string, 2>{"Emitter", "Parent"}, playback_.mover == Mover::parent)) {
    playback_.mover = static_cast<Mover>(*mover);
  }
  if (rests_on(movers)) {
    tooltip("What dragging and orbiting move",
            "Free particles follow neither, Relative ones follow the parent, and Grouped ones follow both.");
  }
  cut_left(area, px(4));
  if (icon_button(cut_left(area, square), {Icon::orbit, "Orbit (O)", playback_.has_path()})) toggle_orbit();

  if (icon_button(cut_right(area, square), {Icon::fit, "Fit the effect (F)"})) fit();
  cut_right(area, px(4));
  if (begin_dropdown("zoom", cut_right(area, px(76)), fmt::format("{:.0f}%", zoom_ * 100))) {
    for (const float zoom : {0.25f, 0.5f, 1.f, 2.f, 4.f}) {
      if (option(fmt::format("{:.0f}%", zoom * 100), zoom == zoom_)) zoom_ = zoom;
    }
    ImGui::EndPopup();
  }
  cut_right(area, px(12));

  if (extras.pick_backdrop || picture_) {
    const bool shown = backdrop_ == Backdrop::picture;
    if (icon_button(cut_right(area, square), {Icon::picture, "A screenshot of your game as backdrop", shown})) {
      if (picture_ && !shown) {
        backdrop_ = Backdrop::picture;
      } else if (extras.pick_backdrop) {
        extras.pick_backdrop();
      }
    }
  }
  for (const auto& [backdrop, name] : {std::pair(Backdrop::checker, "Checker backdrop"),
                                       {Backdrop::light, "Light backdrop"},
                                       {Backdrop::dark, "Dark backdrop"}}) {
    const Rect cell = cut_right(area, square);
    if (hit_area(name, cell)) backdrop_ = backdrop;
    const Rect swatch = around(cell.center(), px(8, 8));
    fill(swatch, backdrop == Backdrop::light ? kLightBackdrop : kStage, 3);
    if (backdrop == Backdrop::checker) checker(inset(swatch, px(1, 1)), 7);
    outline(swatch, backdrop == backdrop_ ? kAccent : ImGui::IsItemHovered() ? kLabel : kPressed, 3);
    if (rests_on(cell)) tooltip(name);
  }
  if (extras.tools) extras.tools(area);
}

void Stage::paint(const Rect& area, Painter& painter, float update_seconds) {
  if (backdrop_ == Backdrop::checker) checker(area, 16);
  painter.paint(area, [this, camera = camera_, update_seconds](GlRenderer& renderer) {
    if (backdrop_ == Backdrop::picture)
      draw_picture(renderer, picture_, {camera.center - picture_center_, camera.size});
    DrawList list;
    const float list_seconds = seconds_taken([&] { list = playback_.world().draw_list(); });
    if (!playback_.paused) smooth_toward(cost_.update_seconds, update_seconds + list_seconds);
    smooth_toward(cost_.draw_seconds,
                  seconds_taken([&] { cost_.draw_calls = renderer.draw(list, camera).draw_calls; }));
    constexpr int kFramesBetweenEstimates = 8;
    if (playback_.paused || ImGui::GetFrameCount() % kFramesBetweenEstimates == 0) {
      const std::optional<Rect> bounds = playback_.world().bounds(playback_.handle());
      cost_.overdraw = bounds ? overdraw(playback_.world().draw_list(), Camera::showing(*bounds)) : 0;
    }
  });
}

void Stage::draw_markers(const StageView& view) const {
  const Vec2 emitter = view.to_screen * playback_.emitter_position();
  const Vec2 parent = view.to_screen * playback_.parent_position();
  const ImU32 ink = faded(backdrop_ == Backdrop::light ? kStage : kText, 0.55f);
  for (const Vec2 arm : {px(1, 0), px(-1, 0), px(0, 1), px(0, -1)}) {
    stroke(std::array{emitter + arm * 6, emitter + arm * 12}, ink, 1);
  }
  if (playback_.mover != Mover::parent && playback_.parent_position() == Vec2{}) return;
  outline(around(parent, px(16, 16)), ink, 4);
  stroke(std::array{parent, emitter}, faded(ink, 0.25f), 1);
  draw_text(around(parent + px(0, 26), px(40, 8)), "Parent", {.color = ink, .font = Font::small, .align = 0.5f});
}

void Stage::navigate(const Rect& area, const StageView& view) {
  const ImGuiIO& io = ImGui::GetIO();
  hit_area("stage", area, ImGuiButtonFlags_MouseButtonMask_);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive() || playback_.has_path()) draw_markers(view);
  if (ImGui::IsWindowHovered() && io.MouseWheel != 0)
    zoom_by(std::pow(1.15f, io.MouseWheel), view.to_world * vec(io.MousePos));
  if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) return;
  ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  const Vec2 distance = view.to_world.basis * vec(io.MouseDelta);
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !io.KeyShift) {
    playback_.shift(distance);
  } else {
    camera_.center = camera_.center - distance;
  }
}

}  // namespace mote::editor
