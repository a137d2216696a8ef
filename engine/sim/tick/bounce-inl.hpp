// Following particles through all their collisions of one tick.
#if defined(MOTE_SIM_BOUNCE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SIM_BOUNCE_INL
#undef MOTE_SIM_BOUNCE_INL
#else
#define MOTE_SIM_BOUNCE_INL
#endif

#include "sim/tick/collide-inl.hpp"
#include "sim/tick/context.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

/// What an emitter's particles can hit, and where the hits go.
struct Obstacles {
  const Surroundings& own;
  const Surroundings& world;
  Mask mask;
  bool lists_bounces;  ///< Fatal hits are always listed.
  std::vector<Hit>& hits;
};

/// Each lane's hit of the tick, gathered over several bounces.
struct HitLanes {
  Bools listed, fatal, in_world;
  Vec2s position, velocity, normal;  ///< In the world.
  Floats obstacle;

  MOTE_INLINE void note(Bools lanes, const Sweep& sweep, const Contact& contact, const Affines& to_world,
                        bool worldly) {
    if (!any(lanes)) return;
    listed = listed || lanes;
    fatal = fatal || (lanes && contact.kills);
    in_world = worldly ? in_world || lanes : in_world && !lanes;
    const Vec2s along = to_world.basis * left_of(contact.normal);
    const Vec2s across = direction_of(left_of(along), contact.normal);
    position = select(lanes, to_world * (sweep.position + sweep.move * contact.fraction), position);
    velocity = select(lanes, to_world.basis * sweep.velocity, velocity);
    normal = select(lanes, across * sign_of(dot(across, to_world.basis * contact.normal)), normal);
    obstacle = select(lanes, contact.obstacle, obstacle);
  }
};

inline void list_hits(const Surroundings& world, std::uint32_t slot, const HitLanes& found, std::vector<Hit>& hits) {
  const auto x = lanes_of(found.position.x), y = lanes_of(found.position.y);
  const auto velocity_x = lanes_of(found.velocity.x), velocity_y = lanes_of(found.velocity.y);
  const auto normal_x = lanes_of(found.normal.x), normal_y = lanes_of(found.normal.y);
  const auto obstacle = lanes_of(found.obstacle);
  const std::uint32_t fatal = lane_bits(found.fatal), in_world = lane_bits(found.in_world);
  for (std::uint32_t left = lane_bits(found.listed); left != 0; left &= left - 1) {
    const auto k = static_cast<std::uint32_t>(std::countr_zero(left));
    const ColliderHandle collider =
        (in_world >> k & 1U) != 0 ? world.handles[static_cast<std::size_t>(obstacle[k])] : ColliderHandle{};
    hits.push_back({slot + k,
                    {x[k], y[k]},
                    {velocity_x[k], velocity_y[k]},
                    {normal_x[k], normal_y[k]},
                    collider,
                    (fatal >> k & 1U) != 0});
  }
}

/// Carries a vector of particles to the end of their move, bouncing off whatever is first in either space.
/// `seconds` turns a velocity into a whole tick's step.
HWY_NOINLINE inline void bounce_off(const Obstacles& obstacles, std::uint32_t slot, Bools moving, Sweep& sweep,
                                    const Affines& to_world, Floats seconds) {
  constexpr int kMostBounces = 6;  // A particle wedged in a corner gives up the rest of its move.
  const Surroundings& own = obstacles.own;
  const Surroundings& world = obstacles.world;
  const bool in_world = (world.obstructed & obstacles.mask) != 0;
  const Vec2s none = all(Vec2{});
  HitLanes hits{no_lanes(), no_lanes(), no_lanes(), none, none, none, all(0)};
  Floats elapsed = all(0);

  for (int bounce = 0; bounce <= kMostBounces; ++bounce) {
    const Sweep world_sweep = in_world ? transformed(to_world, sweep) : sweep;
    const Contact near = own.obstructed != 0 ? first_contact(own, kEverything, sweep) : no_contact();
    const Contact far = in_world ? first_contact(world, obstacles.mask, world_sweep) : no_contact();
    moving = moving && (near.found() || far.found());
    if (!any(moving)) break;
    if (bounce == kMostBounces) {
      sweep.move = select(moving, none, sweep.move);
      break;
    }
    elapsed = select(moving, elapsed + (1 - elapsed) * hn::Min(near.fraction, far.fraction), elapsed);
    const Bools far_first = far.fraction < near.fraction;
    for (const bool worldly : {false, true}) {
      const Bools lanes = moving && (worldly ? far_first : !far_first);
      if (!any(lanes)) continue;
      const Contact& contact = worldly ? far : near;
      const Sweep before = worldly ? world_sweep : sweep;
      auto [after, is_impact] = rebound(before, contact, elapsed, seconds);
      const Bools news = obstacles.lists_bounces ? contact.kills || (is_impact && !hits.listed) : contact.kills;
      hits.note(lanes && news, before, contact, worldly ? all(Affine{}) : to_world, worldly);
      if (worldly) {
        // Only the change of place is mapped back, so that a particle at rest gains no rounding error.
        after.position = after.position - before.position;
        after = transformed({inverse(to_world.basis), sweep.position}, after);
      }
      sweep.position = select(lanes, after.position, sweep.position);
      sweep.move = select(lanes, after.move, sweep.move);
      sweep.velocity = select(lanes, after.velocity, sweep.velocity);
    }
    moving = moving && !hits.fatal;
  }
  if (any(hits.listed)) list_hits(world, slot, hits, obstacles.hits);
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
