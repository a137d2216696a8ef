#pragma once

#include <imgui.h>

#include <deque>
#include <functional>
#include <mote/gl_renderer.hpp>

namespace mote::editor::ui {

/// Draws with the engine's own renderer in among the widgets, straight into the window.
class Painter {
 public:
  using Job = std::function<void(GlRenderer&)>;

  explicit Painter(GlRenderer renderer) : renderer_(std::move(renderer)) {}

  /// The job runs when the frame ends, with `area` as its viewport. All that it refers to must live until then.
  void paint(const Rect& area, Job job);
  /// A picture as large as fits in `area`, without stretching it.
  void paint(const Rect& area, TextureRef picture);
  /// Forgets the jobs of the frame that has ended.
  void clear() { jobs_.clear(); }

 private:
  GlRenderer renderer_;
  std::deque<std::function<void(const Rect& clip)>> jobs_;
};

void clear_window(ImU32 color);

/// Draws a picture around the world's origin, a texel to a unit.
void draw_picture(GlRenderer& renderer, const TextureRef& picture, const Camera& camera);

}  // namespace mote::editor::ui
