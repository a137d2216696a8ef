/// Forces and colliders. In an effect they stand in the emitter's axes; added to a World, in the world's.
#pragma once

#include <cstdint>
#include <functional>
#include <mote/geometry.hpp>
#include <span>

namespace mote {

/// With m the particle's mass and d its distance, clamped to [min_distance, max_distance]:
enum class ForceType : std::uint8_t {
  attractor,   ///< strength * m / d² toward `vector`.
  repeller,    ///< strength / d² away from `vector`.
  mutual,      ///< strength * m₁ * m₂ / d² between each pair of an emitter's particles.
  wind,        ///< `vector` itself.
  drag,        ///< strength * speed, against the motion. It never reverses a particle.
  vortex,      ///< strength / d around `vector`; positive is anticlockwise on screen.
  turbulence,  ///< Curl noise of about `strength`, with eddies `scale` across.
};

/// A force accelerates by force / mass, in pixels a second squared.
struct Force {
  ForceType type = ForceType::attractor;
  Vec2 vector{};  ///< Where the force is, or for wind the force itself.
  float strength = 0;
  float min_distance = 5;
  float max_distance = 0;  ///< 0 means 50 for a repeller or a vortex, and otherwise 25.
  float radius = 0;        ///< An attractor, repeller or vortex does nothing beyond it; 0 means no limit.
  float scale = 100;
  float churn = 0.5f;  ///< How many times a second turbulence changes its pattern.
  int seed = 0;
  bool exact = false;  ///< Mutual attraction goes pair by pair however many particles there are.

  friend bool operator==(const Force&, const Force&) = default;
};

enum class ColliderType : std::uint8_t { line, box, circle };
enum class Response : std::uint8_t { bounce, kill };

/// Something that particles hit. They hit it as points, from either side of a line.
struct Collider {
  ColliderType type = ColliderType::line;
  Vec2 position{};   ///< A line's start, or the centre.
  Vec2 end{100, 0};  ///< Of a line.
  Vec2 size{100, 100};
  float rotation = 0;  ///< Of a box, in degrees clockwise on screen.
  float radius = 50;
  bool hollow = false;  ///< A box or circle keeps particles in, not out. With Response::kill, leaving it kills.
  Response response = Response::bounce;
  float bounce = 0.5f;  ///< The share of the speed into the surface that comes back.
  float friction = 0;   ///< Coulomb's coefficient: sliding speed lost for each unit of speed that the impact changes.

  friend bool operator==(const Collider&, const Collider&) = default;
};

/// A blast: one change of velocity, away from a point.
struct Impulse {
  Vec2 position{};
  float strength = 0;  ///< Pixels a second for mass 1 at the centre, falling straight to 0 at `radius`.
  float radius = 100;
};

/// Some particles of one emitter, in the world's axes. All spans are equally long, and may include dead particles.
struct ForceBlock {
  std::span<const float> x, y;
  std::span<const float> velocity_x, velocity_y;
  std::span<const float> mass;
  std::span<float> force_x, force_y;  ///< To fill; they start at 0.
};

/// A force of the game's own. It must not call the World, and may run on several threads if the World has them.
using CustomForce = std::function<void(const ForceBlock&)>;

}  // namespace mote
