#pragma once

#include <cstdint>
#include <mote/physics.hpp>
#include <vector>

#include "sim/program/space.hpp"
#include "sim/storage/pool.hpp"

namespace mote::sim {

/// Point masses, by field. Each array is padded to a multiple of kMaxLanes.
struct Masses {
  const float* x;
  const float* y;
  const float* mass;
  std::size_t count;
};

/// Writes, for each of `targets`, the sum over `sources` of mass / d² toward the source, with d clamped.
void sum_attraction(const Masses& targets, const Masses& sources, const Force& force, float* out_x, float* out_y);

/// Finds the pull of a set of masses on each of them: pair by pair if they are few, and otherwise through a tree
/// (Barnes and Hut, 1986) in which a far group counts as four masses with its centre and spread.
/// It keeps its memory from call to call.
class MutualAttraction {
 public:
  struct Body {
    Vec2 position;
    float mass;
  };

  /// Each body's acceleration. Valid until the next call.
  std::span<const Vec2> solve(std::span<const Body> bodies, const Force& force);
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// Bodies by field, as the kernel reads them.
  struct Columns {
    std::vector<float> x, y, mass;

    void clear();
    void add(const Body& body);
    [[nodiscard]] Masses part(Slots slots) const;
  };
  struct Ranked {
    std::uint64_t place;  ///< Along a Z-shaped curve through the bodies' box.
    std::uint32_t body;
    friend auto operator<=>(const Ranked&, const Ranked&) = default;
  };
  /// Nodes lie in depth-first order, so a node's first child follows it.
  struct Node {
    Body whole;
    Rect box;
    Mat2 spread;         ///< The covariance of its mass.
    float square_range;  ///< Of the distance from which it is seen as a whole.
    Slots bodies;
    std::uint32_t next;  ///< The first node that is not below this one.
  };

  void rank(std::span<const Body> bodies);
  void build(Slots bodies);
  void add_stand_ins(const Node& node);
  void gather_sources(const Rect& targets);
  void attract(Slots targets, const Masses& sources, const Force& force);

  std::vector<Ranked> ranks_;
  std::vector<Node> nodes_;
  Columns sorted_;
  Columns sources_;
  std::vector<float> pull_x_, pull_y_;
  std::vector<Vec2> accelerations_;
};

}  // namespace mote::sim
