#include "keys/item_rotation.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "keys/dialect.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

bool has_item_rotation(const Node& root) {
  const Node* angle = root.find("angle");
  return angle != nullptr && angle->place.spelling == Spelling::item_rotation;
}

Vec2 turned_by(Vec2 vector, float degrees) {
  // Rounded, so that quarter turns are exact and every maths library agrees.
  const auto tidy = [](double share) { return std::round(share * 1e9) / 1e9; };
  const double radians = std::fmod(degrees, 360.0) * std::numbers::pi / 180;
  const double cosine = tidy(std::cos(radians));
  const double sine = tidy(std::sin(radians));
  return {static_cast<float>(vector.x * cosine - vector.y * sine),
          static_cast<float>(vector.x * sine + vector.y * cosine)};
}

Vec2 upended(Vec2 vector) { return {vector.x, 0 - vector.y}; }

void reverse_swirls(EmitterDef& emitter) {
  for (Varied<float>* swirl : {&emitter.flight.tangential_acceleration, &emitter.orbit.degrees_per_second}) {
    swirl->mean = 0 - swirl->mean;
  }
}

void turn_birth_box(EmitterDef& emitter) {
  const Vec2 across = turned_by({1, 0}, emitter.angle.mean);
  Vec2& box = emitter.source_position.variance;
  if (std::abs(across.y) > std::abs(across.x)) std::swap(box.x, box.y);
}

}  // namespace

void apply_item_rotation(const Node& root, EmitterDef& first) {
  if (!has_item_rotation(root)) return;
  turn_birth_box(first);
  reverse_swirls(first);
  first.flight.gravity = turned_by(upended(first.flight.gravity), first.angle.mean);
}

void undo_item_rotation(const Node& root, EmitterDef& first) {
  if (!has_item_rotation(root)) return;
  turn_birth_box(first);
  reverse_swirls(first);
  // Turning there and back rounds, so the file's own numbers are kept if they still do.
  const auto number = [&](std::string_view key) {
    return static_cast<float>(parse_number(root.text_of(key)).value_or(0));
  };
  const float up = Dialect(Format::felgo_json).within(root).is_y_down() ? -1 : 1;
  const Vec2 as_written{number("gravityx"), up * number("gravityy")};
  Vec2& gravity = first.flight.gravity;
  const bool is_unchanged = turned_by(upended(as_written), first.angle.mean) == gravity;
  gravity = is_unchanged ? as_written : upended(turned_by(gravity, -first.angle.mean));
}

}  // namespace mote::io
