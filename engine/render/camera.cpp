#include <cmath>
#include <mote/camera.hpp>
#include <numbers>

namespace mote {
namespace {

constexpr Mat2 stretching(float x, float y) { return {{x, 0}, {0, y}}; }

/// Between the world's axes and axes with y up, either way.
constexpr Mat2 upright(YAxis y_axis) { return stretching(1, y_axis == YAxis::up ? 1.0f : -1.0f); }

Mat2 turning_anticlockwise(float degrees) {
  const float radians = degrees * std::numbers::pi_v<float> / 180;
  const Vec2 x_axis{std::cos(radians), std::sin(radians)};
  return {x_axis, {-x_axis.y, x_axis.x}};
}

/// Puts the camera's centre at `middle`, and makes its view `extent` across.
Affine projection(const Camera& camera, YAxis y_axis, Vec2 extent, Vec2 middle) {
  const Mat2 basis = stretching(extent.x / camera.size.x, extent.y / camera.size.y) *
                     turning_anticlockwise(camera.rotation) * upright(y_axis);
  return {basis, middle - basis * camera.center};
}

}  // namespace

Rect Camera::visible() const {
  const auto [across, up] = turning_anticlockwise(rotation) * stretching(size.x / 2, size.y / 2);
  const Vec2 reach{std::abs(across.x) + std::abs(up.x), std::abs(across.y) + std::abs(up.y)};
  return {center - reach, center + reach};
}

Affine Camera::world_to_clip(YAxis y_axis) const { return projection(*this, y_axis, {2, 2}, {0, 0}); }

Affine Camera::world_to_screen(Vec2 viewport, YAxis y_axis) const {
  return projection(*this, y_axis, {viewport.x, -viewport.y}, viewport * 0.5f);
}

Affine Camera::screen_to_world(Vec2 viewport, YAxis y_axis) const {
  const Mat2 basis =
      upright(y_axis) * turning_anticlockwise(-rotation) * stretching(size.x / viewport.x, -size.y / viewport.y);
  return {basis, center - basis * (viewport * 0.5f)};
}

}  // namespace mote
