#pragma once

#include <mote/geometry.hpp>

namespace mote {

/// The part of the world that fills the viewport. It acts only at drawing.
struct Camera {
  Vec2 center{};
  Vec2 size{2, 2};     ///< Width and height in world units. A negative one mirrors the picture.
  float rotation = 0;  ///< Degrees that the camera is turned clockwise, so that the picture turns the other way.

  /// One world unit to a pixel, with the origin at the top left if y is down and the bottom left if it is up.
  [[nodiscard]] static constexpr Camera pixels(int width, int height) {
    return showing({{0, 0}, {static_cast<float>(width), static_cast<float>(height)}});
  }
  [[nodiscard]] static constexpr Camera showing(const Rect& area) { return {area.center(), area.size()}; }

  /// The least box around what is seen, for `World::draw_list`.
  [[nodiscard]] Rect visible() const;
  /// From the world to OpenGL's clip space: -1 to 1 across the viewport, y up.
  [[nodiscard]] Affine world_to_clip(YAxis y_axis) const;
  /// From the world to pixels from the top left of a viewport of the given size: `world_to_screen(...) * point`.
  [[nodiscard]] Affine world_to_screen(Vec2 viewport, YAxis y_axis) const;
  /// The reverse, as for the mouse.
  [[nodiscard]] Affine screen_to_world(Vec2 viewport, YAxis y_axis) const;

  friend constexpr bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace mote
