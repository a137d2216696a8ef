#include "editor/stage/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "editor/ui/widgets.hpp"

namespace mote::editor {
namespace {

using namespace ui;

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (power * factor >= least) return power * factor;
  }
  return power * 10;
}

void seed_controls(Rect& area, Playback& playback) {
  const bool locked = playback.seed_locked;
  const char* tip = locked ? "The seed is locked: each run is the same" : "The seed changes with each run";
  if (icon_button(cut_right(area, px(kControl)), {locked ? Icon::lock : Icon::unlock, tip, locked})) {
    playback.seed_locked = !locked;
  }
  cut_right(area, px(4));
  double seed = playback.seed();
  if (adjust_number("seed", cut_right(area, px(84)), seed, {.prefix = "Seed"}, {0, UINT32_MAX}, 1)) {
    playback.set_seed(static_cast<std::uint32_t>(seed));
  }
}

void transport(Rect area, Playback& playback) {
  const auto next = [&] { return cut_left(area, px(kControl + 4)); };
  if (icon_button(next(), {Icon::restart, "Restart (R)"})) playback.restart();
  if (icon_button(next(), {Icon::step_back, "Step back (Left)"})) playback.step(-1);
  const IconButton play =
      playback.paused ? IconButton{Icon::play, "Play (Space)", true} : IconButton{Icon::pause, "Pause (Space)"};
  if (icon_button(next(), play)) playback.paused = !playback.paused;
  if (icon_button(next(), {Icon::step_on, "Step on (Right)"})) playback.step(1);
  cut_left(area, px(10));
  draw_text(cut_left(area, px(70)), fmt::format("{:.2f} s", playback.time()), {.font = Font::strong});

  seed_controls(area, playback);
  cut_right(area, px(12));
  if (icon_button(cut_right(area, px(kControl)), {Icon::loop, "Play again when finished", playback.looping})) {
    playback.looping = !playback.looping;
  }
  cut_right(area, px(4));
  if (begin_dropdown("speed", cut_right(area, px(72)), fmt::format("{:g}×", playback.speed))) {
    for (const float speed : {0.1f, 0.25f, 0.5f, 1.f, 2.f}) {
      if (option(fmt::format("{:g}×", speed), speed == playback.speed)) playback.speed = speed;
    }
    ImGui::EndPopup();
  }
  draw_text(area, fmt::format("tick {:.0f}", playback.time() / kTick), {.color = kDim, .font = Font::small});
}

}  // namespace

void Timeline::draw(Rect& area, Playback& playback, std::optional<std::size_t> selected_emitter) {
  if (measured_ != playback.effect()) {
    measured_ = playback.effect();
    lanes_ = tools::lanes_of(measured_->definition());
    span_ = tools::span_of(measured_->definition());
  }
  Rect own = cut_bottom(area, px(92));
  const Panel panel("timeline", own, kChrome);
  own = inset(own, px(8, 6));
  transport(cut_top(own, px(kControl)), playback);
  cut_top(own, px(4));
  track(inset(own, px(6, 0)), playback, selected_emitter);
}

void Timeline::track(Rect area, Playback& playback, std::optional<std::size_t> selected_emitter) {
  hit_area("scrub", inset(area, px(-6, 0)));
  const bool moved = ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0;
  scrubbing_ = ImGui::IsItemActive();
  if (scrubbing_ && moved) {
    const float share = std::clamp((ImGui::GetMousePos().x - area.min.x) / area.size().x, 0.f, 0.999f);
    playback.seek(std::floor((start_ + share * span_) / kTick + 0.5) * kTick);
  }
  if (playback.time() < start_ - kTick || playback.time() > start_ + span_ + kTick) {
    start_ = std::floor(playback.time() / span_) * span_;
  }
  const auto x_at = [&, whole = area](double time) {
    return std::round(whole.min.x + static_cast<float>(std::clamp((time - start_) / span_, 0.0, 1.0)) * whole.size().x);
  };

  const Rect ruler = cut_top(area, px(18));
  fill(area, kPanel, 4);
  const double step = round_step(span_ * px(56) / std::max(area.size().x, 1.f));
  for (double mark = std::ceil(start_ / step); mark * step < start_ + span_; ++mark) {
    const float x = x_at(mark * step);
    fill({{x, ruler.min.y + px(4)}, {x + 1, area.max.y}}, kLine);
    if (x + px(34) > ruler.max.x) continue;
    draw_text({{x + px(5), ruler.min.y}, ruler.max}, fmt::format("{:g}", mark * step),
              {.color = kDim, .font = Font::small});
  }

  // Strong while an emitter emits, and faint while its last particles live on.
  const Rect lanes = inset(area, px(0, 3));
  const float pitch = std::min(lanes.size().y / static_cast<float>(lanes_.size()), px(13));
  float top = lanes.center().y - pitch * static_cast<float>(lanes_.size()) / 2;
  for (std::size_t index = 0; index < lanes_.size(); ++index, top += pitch) {
    const tools::Lane& lane = lanes_[index];
    const ImU32 color = index == selected_emitter.value_or(index) ? kAccent : kDim;
    const auto bar = [&](float end, float alpha) {
      if (lane.last_death <= lane.begin || end < start_ || lane.begin > start_ + span_) return;
      const float left = x_at(lane.begin);
      fill({{left, std::round(top + pitch * 0.15f)},
            {std::max(x_at(end), left + px(3)), std::round(top + pitch * 0.85f)}},
           faded(color, alpha), 2);
    };
    bar(lane.last_death, 0.22f);
    bar(lane.last_birth, 0.6f);
  }

  const float now = x_at(playback.time());
  fill({{now - px(1), ruler.min.y + px(4)}, {now + px(1), area.max.y}}, kText);
  fill(around({now, ruler.min.y + px(7)}, px(4, 5)), kText, 2);
}

}  // namespace mote::editor
