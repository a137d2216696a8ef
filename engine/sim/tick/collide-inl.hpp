// Sweeping particles against obstacles, so that none tunnels and resting ones lie still.
#if defined(MOTE_SIM_COLLIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SIM_COLLIDE_INL
#undef MOTE_SIM_COLLIDE_INL
#else
#define MOTE_SIM_COLLIDE_INL
#endif

#include "sim/program/surroundings.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

/// Particles partway through a tick.
struct Sweep {
  Vec2s position;
  Vec2s move;  ///< What is left of the tick's step.
  Vec2s velocity;
  Vec2s gain;  ///< The velocity that this tick's forces added.
};

MOTE_INLINE Sweep transformed(const Affines& map, const Sweep& s) {
  return {map * s.position, map.basis * s.move, map.basis * s.velocity, map.basis * s.gain};
}

/// Where a sweep first meets a surface.
struct Contact {
  Floats fraction;  ///< Of the move; above 1 where there is none.
  Vec2s normal;
  Floats depth;      ///< How far behind the surface the particle began.
  Floats gap;        ///< The distance to keep from the surface, wide enough to outlast rounding.
  Floats curvature;  ///< Of a hollow circle; otherwise 0.
  Floats obstacle, bounce, friction;
  Bools kills;

  [[nodiscard]] MOTE_INLINE Bools found() const { return !(fraction > 1); }
};

struct Touch {
  Bools touches;
  Floats fraction;
  Vec2s normal;
  Floats depth;
};

MOTE_INLINE Floats not_zero(Floats v) { return hn::CopySignToAbs(at_least(hn::Abs(v), 1e-20f), v); }

MOTE_INLINE Touch touch_box(Vec2s p, Vec2s move, Vec2s half) {
  const Vec2s per_move{1 / not_zero(move.x), 1 / not_zero(move.y)};
  const Vec2s far_side{hn::CopySignToAbs(half.x, move.x), hn::CopySignToAbs(half.y, move.y)};
  const Vec2s enter{hn::Neg(far_side.x + p.x) * per_move.x, hn::Neg(far_side.y + p.y) * per_move.y};
  const Floats entry = hn::Max(enter.x, enter.y);
  const Floats exit = hn::Min((far_side.x - p.x) * per_move.x, (far_side.y - p.y) * per_move.y);
  const Vec2s depths{half.x - hn::Abs(p.x), half.y - hn::Abs(p.y)};
  const Floats depth = hn::Min(depths.x, depths.y);
  const Bools inside = depth > 0;

  // From inside, the way out is the nearest side; from the very middle, the way the particle is going.
  const Vec2s leaning = p + move * 1e-6f;
  const Vec2s side = select(inside, leaning, move * -1);
  const Bools upright = (inside && depths.x < depths.y) || (!inside && enter.x > enter.y);
  return {inside || (!(entry < 0) && !(entry > exit)),
          zero_unless(!inside, entry),
          {zero_unless(upright, sign_of(side.x)), zero_unless(!upright, sign_of(side.y))},
          at_least(depth, 0)};
}

/// The two walls of a hollow box that lie across `axis`.
MOTE_INLINE Touch touch_walls(Vec2s p, Vec2s move, Vec2 axis, float half) {
  const Floats start = dot(p, all(axis));
  const Floats end = start + dot(move, all(axis));
  const Floats side = sign_of(end);
  const Floats room = half - start * side;
  return {hn::Abs(end) > half, at_most(at_least(room, 0) / not_zero(hn::Abs(end - start)), 1),
          all(axis) * hn::Neg(side), at_least(hn::Neg(room), 0)};
}

MOTE_INLINE Touch touch_circle(Vec2s p, Vec2s move, float radius, bool hollow) {
  const Floats per_square = 1 / at_least(dot(move, move), 1e-30f);
  const Floats nearest = hn::Neg(dot(p, move)) * per_square;
  const Vec2s miss = p + move * nearest;
  const Floats half_chord_square = (radius * radius - dot(miss, miss)) * per_square;
  // A particle that starts just outside a hollow circle is taken to be on it.
  const Floats half_chord = hn::Sqrt(hn::Max(half_chord_square, hollow ? nearest * nearest : all(0)));
  const Floats fraction = hollow ? at_most(nearest + half_chord, 1) : at_least(nearest - half_chord, 0);
  const Vec2s contact = p + move * fraction;
  const Vec2s outward = direction_of(contact, direction_of(move, all(Vec2{0, 1})));
  if (hollow) return {length(p + move) > radius, fraction, outward * -1, at_least(length(contact) - radius, 0)};
  const Floats depth = at_least(radius - length(p), 0);
  return {depth > 0 || (half_chord_square > 0 && nearest > 0), fraction, outward, depth};
}

/// Takes the touch if it is the earliest so far. `move` and the touch are in the obstacle's own axes.
MOTE_INLINE void consider(Contact& first, const Touch& touch, Vec2s move, Floats gap, const Obstacle& obstacle,
                          std::size_t index) {
  const Bools takes = touch.touches && touch.fraction < first.fraction && dot(move, touch.normal) < touch.depth;
  if (!any(takes)) return;
  const Collider& collider = obstacle.collider;
  const bool is_bowl = collider.type == ColliderType::circle && collider.hollow;
  first = {select(takes, touch.fraction, first.fraction),
           select(takes, all(obstacle.turn) * touch.normal, first.normal),
           select(takes, touch.depth, first.depth),
           select(takes, gap, first.gap),
           select(takes, all(is_bowl ? 1 / std::max(collider.radius, 1e-6f) : 0), first.curvature),
           select(takes, all(static_cast<float>(index)), first.obstacle),
           select(takes, all(collider.bounce), first.bounce),
           select(takes, all(collider.friction), first.friction),
           collider.response == Response::kill ? first.kills || takes : first.kills && !takes};
}

MOTE_INLINE Contact no_contact() {
  return {all(1.000001f), all(Vec2{}), all(0), all(0), all(0), all(0), all(0), all(0), no_lanes()};
}

/// A move in an obstacle's own axes.
struct Approach {
  Vec2s position, move;
  Floats gap;
};

MOTE_INLINE Approach approach_to(const Obstacle& obstacle, Vec2s position, Vec2s move) {
  const Mat2 turn = obstacle.turn;
  const Mat2s unturn = all(Mat2{{turn.x_axis.x, turn.y_axis.x}, {turn.x_axis.y, turn.y_axis.y}});
  const Vec2s offset = position - all(obstacle.collider.position);
  // Rounding grows with the coordinates, except those along a level line, however far its middle is.
  const Floats magnitude =
      hn::Abs(position.x) + hn::Abs(position.y) + hn::Abs(offset.x * turn.x_axis.y) + hn::Abs(offset.y * turn.x_axis.x);
  return {unturn * offset, unturn * move, magnitude * 2e-6f + 0.002f};
}

/// A quick test that errs only toward yes.
MOTE_INLINE bool may_touch(const Surroundings& surroundings, Mask mask, Vec2s position, Vec2s whole_move) {
  for (const auto& [obstacle, felt_by] : surroundings.obstacles) {
    if ((felt_by & mask) == 0) continue;
    const Collider& collider = obstacle.collider;
    const bool is_round = collider.type == ColliderType::circle;
    const Vec2 half = is_round ? Vec2{collider.radius, collider.radius} : collider.size * 0.5f;
    const auto [p, move, gap] = approach_to(obstacle, position, whole_move);
    if (collider.hollow) {
      const Vec2s end = p + move;
      if (any(is_round ? length(end) > half.x : hn::Abs(end.x) > half.x || hn::Abs(end.y) > half.y)) return true;
    } else if (is_round) {
      const Vec2s middle = p + move * 0.5f;
      const Floats reach = (hn::Abs(move.x) + hn::Abs(move.y)) * 0.501f + gap * 2 + half.x;
      if (any(dot(middle, middle) < reach * reach)) return true;
    } else {
      const Vec2s middle = p + move * 0.5f;
      if (any(hn::Abs(middle.x) - hn::Abs(move.x) * 0.501f - gap * 2 < half.x &&
              hn::Abs(middle.y) - hn::Abs(move.y) * 0.501f - gap * 2 < half.y)) {
        return true;
      }
    }
  }
  return false;
}

inline Contact first_contact(const Surroundings& surroundings, Mask mask, const Sweep& sweep) {
  Contact first = no_contact();
  for (std::size_t index = 0; index < surroundings.obstacles.size(); ++index) {
    const auto& [obstacle, felt_by] = surroundings.obstacles[index];
    if ((felt_by & mask) == 0) continue;
    const Collider& collider = obstacle.collider;
    const auto [p, move, gap] = approach_to(obstacle, sweep.position, sweep.move);
    const Vec2 half = collider.size * 0.5f;
    if (collider.type == ColliderType::circle) {
      consider(first, touch_circle(p, move, collider.radius, collider.hollow), move, gap, obstacle, index);
    } else if (collider.hollow) {
      consider(first, touch_walls(p, move, {1, 0}, half.x), move, gap, obstacle, index);
      consider(first, touch_walls(p, move, {0, 1}, half.y), move, gap, obstacle, index);
    } else {
      const Vec2s thick_enough{hn::Max(all(half.x), gap), hn::Max(all(half.y), gap)};
      consider(first, touch_box(p, move, thick_enough), move, gap, obstacle, index);
    }
  }
  return first;
}

struct Rebound {
  Sweep sweep;
  Bools is_impact;  ///< More than the weight of a resting particle.
};

/// `elapsed` is the fraction of the tick gone at the contact, and `seconds` turns a velocity into a whole tick's step.
MOTE_INLINE Rebound rebound(const Sweep& s, const Contact& contact, Floats elapsed, Floats seconds) {
  const Vec2s normal = contact.normal;
  const Floats approach = dot(s.velocity, normal);
  const Floats gain = dot(s.gain, normal);
  // A tick's velocity is that of its middle. Bouncing the one at the contact keeps bounces from gaining energy.
  const Floats drift = gain * (elapsed - 0.5f);
  const Floats returned = at_least(hn::Neg(approach + drift), 0) * contact.bounce;
  const Bools leaves = returned > hn::Neg(gain) && returned > 0;
  const Floats departure = hn::Max(zero_unless(leaves, returned - drift), approach);

  const Vec2s slide = s.velocity - normal * approach;
  const Floats kept = at_least(1 - contact.friction * (departure - approach) / at_least(length(slide), 1e-20f), 0);
  const Floats left = 1 - elapsed;
  const Floats rise = zero_unless(leaves, (returned + gain * left * 0.5f) * left * seconds);
  const Vec2s rest = s.move * (1 - contact.fraction);
  const Vec2s along = (rest - normal * dot(rest, normal)) * kept;
  // Inside a circle the surface curves up to meet a straight move, by about this much.
  const Floats arc = length(along) * contact.curvature;
  const Floats sag = length(along) * at_most(arc * (arc * arc + 1) * 0.5f, 1);
  const Vec2s move = along + normal * (hn::Max(rise, sag) + contact.depth + contact.gap);

  // Sinking to a slope and rising off it by the gap would creep, so a particle that friction holds does neither.
  const Floats sunk = hn::Neg(dot(s.move, normal)) * contact.fraction;
  const Bools held = !leaves && !(kept > 0) && contact.depth < contact.gap * 0.5f && sunk < contact.gap * 2;
  const Vec2s none = all(Vec2{});
  return {{s.position + select(held, none, s.move * contact.fraction), select(held || contact.kills, none, move),
           slide * kept + normal * departure, s.gain},
          hn::Neg(approach) > hn::Abs(gain) * 2};
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
