/// What the stage draws over an emitter, and the grips by which it is changed there. All in the effect's axes.
#pragma once

#include <cstdint>
#include <functional>
#include <mote/definition.hpp>
#include <string>
#include <vector>

namespace mote::editor {

enum class GuideKind : std::uint8_t { offset, launch, shape, force, collider };

struct Outline {
  GuideKind kind;
  std::vector<Vec2> points;
  bool faint = false;
};

struct Grip {
  GuideKind kind;
  std::string label;
  Vec2 position;
  /// Changes the emitter that the grip was made from, so that the grip comes to stand at a point.
  std::function<void(EmitterDef&, Vec2)> drag;
};

struct Guides {
  std::vector<Outline> outlines;
  std::vector<Grip> grips;  ///< Dragging one never changes their number or order.
};

/// `pixel` is the length of one pixel of the screen, which keeps arms that have no length of their own in reach.
[[nodiscard]] Guides guides_of(const EmitterDef& emitter, float pixel, bool with_offset);

}  // namespace mote::editor
