#include "editor/model/guides.hpp"

#include <algorithm>
#include <utility>

#include "editor/model/plane.hpp"

namespace mote::editor {
namespace {

constexpr float kLaunchArm = 96;  // Pixels of the screen.
constexpr float kTurnArm = 24;
constexpr float kWindSeconds = 0.5f;  // A wind's arrow is its force times this.

/// Grips give whole pixels and degrees, as a person would type them.
float whole(float value) { return std::round(value) + 0.f; }
Vec2 whole(Vec2 v) { return {whole(v.x), whole(v.y)}; }

/// Draws in the emitter's axes, which start at its offset.
class GuideBuilder {
 public:
  GuideBuilder(const EmitterDef& emitter, float pixel) : emitter_(emitter), pixel_(pixel) {}

  Guides build(bool with_offset) && {
    if (with_offset) {
      grip("Offset in the effect", {}, [](EmitterDef& e, Vec2 to) { e.offset = whole(e.offset + to); });
    }
    kind_ = GuideKind::launch;
    launch();
    kind_ = GuideKind::shape;
    if (emitter_.motion == Motion::radius) {
      orbit();
      return std::move(guides_);
    }
    shape();
    kind_ = GuideKind::force;
    for (std::size_t index = 0; index < emitter_.forces.size(); ++index) force(index);
    kind_ = GuideKind::collider;
    for (std::size_t index = 0; index < emitter_.colliders.size(); ++index) collider(index);
    return std::move(guides_);
  }

 private:
  /// Finds a member of the emitter that is being changed.
  template <class T>
  using Member = std::function<T&(EmitterDef&)>;

  void launch() {
    const auto [angle, variance] = emitter_.angle;
    const float drawn = emitter_.motion == Motion::radius ? 180 : 0;  // An orbit starts opposite its angle.
    const float spread = std::min(std::abs(variance), 180.f);
    const float arm = kLaunchArm * pixel_;
    const float fan = arm * 0.7f;
    std::vector<Vec2> sector = arc({}, fan, angle + drawn - spread, 2 * spread);
    if (spread < 180) {
      sector.insert(sector.begin(), Vec2{});
      sector.emplace_back();
    }
    outline(std::move(sector), true);
    outline({{}, heading(angle + drawn) * arm});
    grip("Angle", heading(angle + drawn) * arm,
         [=](EmitterDef& e, Vec2 to) { e.angle.mean = whole(angle_near(angle_of(to) - drawn, e.angle.mean)); });
    grip("Angle variance", heading(angle + drawn - spread) * fan, [=](EmitterDef& e, Vec2 to) {
      e.angle.variance = whole(std::abs(angle_near(angle_of(to) - drawn - e.angle.mean, 0)));
    });
  }

  void orbit() {
    circle("Start radius", {}, emitter_.orbit.start_radius.mean, -30,
           [](EmitterDef& e) -> float& { return e.orbit.start_radius.mean; });
    if (emitter_.orbit.finish_radius.mean == kSameAsStart) return;
    circle("Finish radius", {}, emitter_.orbit.finish_radius.mean, -60,
           [](EmitterDef& e) -> float& { return e.orbit.finish_radius.mean; });
  }

  void shape() {
    const Shape& shape = emitter_.shape;
    const Vec2 scatter = emitter_.source_position.variance;
    if (shape.type == ShapeType::point || scatter != Vec2{}) outline(rectangle({}, scatter * 2, 0), true);
    if (shape.type == ShapeType::point) {
      // It stands a little outside its corner, to be clear of the emitter when there is no scatter.
      const Vec2 clearance = Vec2{14, -14} * pixel_;
      grip("Scatter", Vec2{std::abs(scatter.x), -std::abs(scatter.y)} + clearance, [=](EmitterDef& e, Vec2 to) {
        e.source_position.variance = whole({std::max(to.x - clearance.x, 0.f), std::max(clearance.y - to.y, 0.f)});
      });
    } else if (shape.type == ShapeType::polygon) {
      polygon();
    } else if (shape.type == ShapeType::circle || shape.type == ShapeType::ring || shape.type == ShapeType::arc) {
      round_shape();
    } else {
      box(
          {}, shape.size, shape.type == ShapeType::line, shape.rotation,
          [](EmitterDef& e) -> Vec2& { return e.shape.size; },
          [](EmitterDef& e) -> float& { return e.shape.rotation; });
    }
  }

  void round_shape() {
    const Shape& shape = emitter_.shape;
    const bool is_arc = shape.type == ShapeType::arc;
    const float start = is_arc ? shape.arc_start - shape.rotation : 180;
    const float sweep = is_arc ? shape.arc_sweep : 360;
    circle(
        "Radius", {}, shape.radius, start + sweep / 2, [](EmitterDef& e) -> float& { return e.shape.radius; }, sweep);
    if (shape.type == ShapeType::circle) return;
    circle(
        "Inner radius", {}, shape.inner_radius, is_arc ? start + sweep / 2 : start,
        [](EmitterDef& e) -> float& { return e.shape.inner_radius; }, sweep);
    if (!is_arc) return;
    for (const float side : {start, start + sweep}) {
      outline({heading(side) * shape.inner_radius, heading(side) * shape.radius});
    }
    grip("Arc start", heading(start) * shape.radius,
         [](EmitterDef& e, Vec2 to) { e.shape.arc_start = whole(angle_near(angle_of(to) + e.shape.rotation, 0)); });
    grip("Arc sweep", heading(start + sweep) * shape.radius, [=](EmitterDef& e, Vec2 to) {
      e.shape.arc_sweep = std::clamp(whole(angle_near(angle_of(to) - start, e.shape.arc_sweep)), -360.f, 360.f);
    });
  }

  void polygon() {
    std::vector<Vec2> corners;
    for (const Vec2 point : emitter_.shape.points) {
      const std::size_t index = corners.size();
      corners.push_back(turned(point, -emitter_.shape.rotation));
      grip("Corner", corners.back(),
           [=](EmitterDef& e, Vec2 to) { e.shape.points[index] = whole(turned(to, e.shape.rotation)); });
    }
    if (!corners.empty()) corners.push_back(corners.front());
    outline(std::move(corners));
  }

  void force(std::size_t index) {
    const Force& force = emitter_.forces[index];
    if (force.type == ForceType::wind) {
      outline({{}, force.vector * kWindSeconds});
      grip("Wind", force.vector * kWindSeconds,
           [=](EmitterDef& e, Vec2 to) { e.forces[index].vector = whole(to * (1 / kWindSeconds)); });
    }
    const char* name = force.type == ForceType::attractor  ? "Attractor"
                       : force.type == ForceType::repeller ? "Repeller"
                       : force.type == ForceType::vortex   ? "Vortex"
                                                           : nullptr;
    if (name == nullptr) return;
    outline(arc(force.vector, 13 * pixel_, 0, 360));
    grip(name, force.vector, [=](EmitterDef& e, Vec2 to) { e.forces[index].vector = whole(to); });
    if (force.radius <= 0) return;
    outline(arc(force.vector, force.radius, 0, 360), true);
    grip("Reach", force.vector + Vec2{force.radius, 0}, [=](EmitterDef& e, Vec2 to) {
      e.forces[index].radius = std::max(whole(length_of(to - e.forces[index].vector)), 1.f);
    });
  }

  void collider(std::size_t index) {
    const Collider& collider = emitter_.colliders[index];
    const auto place = [=](EmitterDef& e, Vec2 to) { e.colliders[index].position = whole(to); };
    if (collider.type == ColliderType::line) {
      outline({collider.position, collider.end});
      grip("Line start", collider.position, place);
      grip("Line end", collider.end, [=](EmitterDef& e, Vec2 to) { e.colliders[index].end = whole(to); });
      grip("Line", (collider.position + collider.end) * 0.5f, [=](EmitterDef& e, Vec2 to) {
        Collider& line = e.colliders[index];
        const Vec2 shift = whole(to - (line.position + line.end) * 0.5f);
        line.position = line.position + shift;
        line.end = line.end + shift;
      });
      return;
    }
    grip("Collider", collider.position, place);
    if (collider.type == ColliderType::circle) {
      circle("Radius", collider.position, collider.radius, 0,
             [=](EmitterDef& e) -> float& { return e.colliders[index].radius; });
    } else {
      box(
          collider.position, collider.size, false, collider.rotation,
          [=](EmitterDef& e) -> Vec2& { return e.colliders[index].size; },
          [=](EmitterDef& e) -> float& { return e.colliders[index].rotation; });
    }
  }

  /// An arc of `sweep` degrees, with the grip for its radius in the middle, at `angle`.
  void circle(std::string label, Vec2 center, float radius, float angle, const Member<float>& member,
              float sweep = 360) {
    outline(arc(center, radius, angle - sweep / 2, sweep));
    grip(std::move(label), center + heading(angle) * radius,
         [=](EmitterDef& e, Vec2 to) { member(e) = whole(length_of(to - center)); });
  }

  /// A flat box is a line, and keeps its height. `rotation` is clockwise.
  void box(Vec2 center, Vec2 size, bool flat, float rotation, const Member<Vec2>& size_member,
           const Member<float>& rotation_member) {
    if (flat) size.y = 0;
    outline(rectangle(center, size, rotation));
    grip("Size", center + turned({size.x / 2, -size.y / 2}, -rotation), [=](EmitterDef& e, Vec2 to) {
      const Vec2 half = turned(to - center, rotation);
      size_member(e).x = whole(2 * std::abs(half.x));
      if (!flat) size_member(e).y = whole(2 * std::abs(half.y));
    });
    const Vec2 left = heading(180 - rotation);
    const Vec2 lever = center + left * (size.x / 2 + kTurnArm * pixel_);
    outline({center + left * (size.x / 2), lever}, true);
    grip("Rotation", lever,
         [=](EmitterDef& e, Vec2 to) { rotation_member(e) = whole(angle_near(180 - angle_of(to - center), 0)); });
  }

  static std::vector<Vec2> arc(Vec2 center, float radius, float start, float sweep) {
    constexpr int kPieces = 64;
    std::vector<Vec2> points;
    for (int step = 0; step <= kPieces; ++step) {
      points.push_back(center + heading(start + sweep * static_cast<float>(step) / kPieces) * radius);
    }
    return points;
  }

  static std::vector<Vec2> rectangle(Vec2 center, Vec2 size, float rotation) {
    std::vector<Vec2> points{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    for (Vec2& point : points) point = center + turned({point.x * size.x / 2, point.y * size.y / 2}, -rotation);
    return points;
  }

  void outline(std::vector<Vec2> points, bool faint = false) {
    for (Vec2& point : points) point = point + emitter_.offset;
    guides_.outlines.push_back({kind_, std::move(points), faint});
  }

  void grip(std::string label, Vec2 position, std::function<void(EmitterDef&, Vec2)> drag) {
    guides_.grips.push_back({kind_, std::move(label), position + emitter_.offset,
                             [drag = std::move(drag)](EmitterDef& e, Vec2 to) { drag(e, to - e.offset); }});
  }

  const EmitterDef& emitter_;
  float pixel_;
  GuideKind kind_ = GuideKind::offset;
  Guides guides_;
};

}  // namespace

Guides guides_of(const EmitterDef& emitter, float pixel, bool with_offset) {
  return GuideBuilder(emitter, pixel).build(with_offset);
}

}  // namespace mote::editor
