#include "export/shoot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote::tools {
namespace {

/// Widens `view` to the shape of the picture.
Rect fitted(const Rect& view, Extent size) {
  const Vec2 pixels{static_cast<float>(size.width), static_cast<float>(size.height)};
  const Vec2 half = pixels * (std::max(view.size().x / pixels.x, view.size().y / pixels.y) / 2);
  return {view.center() - half, view.center() + half};
}

}  // namespace

Plan plan_still(const Framing& framing, const ExportOptions& options, Extent size, Color background) {
  size = options.size.value_or(size);
  return {.view = fitted(options.view.value_or(options.time ? framing.view : framing.best_view), size),
          .size = size,
          .background = options.background.value_or(background),
          .start = options.time.value_or(framing.best_time),
          .seed = options.seed};
}

Plan plan_clip(const Framing& framing, const ExportOptions& options, Extent size, Color background) {
  Plan plan = plan_still(framing, options, size, background);
  plan.view = fitted(options.view.value_or(framing.view), plan.size);
  plan.start = options.start.value_or(framing.start);
  const double rest = framing.endless ? framing.length : std::max<double>(framing.length - plan.start, kTick);
  plan.length = options.time ? *options.time : rest;
  if (options.sheet) {
    plan.frames = options.sheet->width * options.sheet->height;
  } else {
    plan.frames = std::max(static_cast<int>(std::lround(plan.length * options.fps)), 1);
    plan.length = plan.frames / static_cast<double>(options.fps);
  }
  // At time 0 nothing has been born, which would waste the first frame: the one that previews show.
  if (!options.start && !framing.endless) plan.start = std::min<double>(plan.length / plan.frames / 2, 2 * kTick);
  plan.seamless = options.seamless && framing.endless;
  return plan;
}

Shoot::Shoot(Effect effect, const Plan& plan)
    : effect_(std::move(effect)), plan_(plan), showcase_(effect_, plan.seed) {}

Result<Image> Shoot::frame(int index, Canvas& canvas) {
  if (plan_.seamless && !loop_) {
    Result<Loop> loop = Loop::create(effect_, {plan_.start, plan_.length, plan_.frames, plan_.seed});
    if (!loop) return tl::unexpected(loop.error());
    loop_ = std::move(*loop);
  }
  const DrawList list = loop_ ? loop_->frame(index) : showcase_.at(plan_.start + plan_.length * index / plan_.frames);
  return canvas.draw(list, plan_.view, plan_.size, plan_.background);
}

}  // namespace mote::tools
