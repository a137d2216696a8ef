/// The parts of a tick that work on vectors of particles.
///
/// They use only operations that round alike everywhere, and no sum that depends on the number of lanes.
#pragma once

#include "sim/tick/context.hpp"

namespace mote::sim {

// initialise.cpp

/// Fills slots with the random values of particles `first_id` onward. `slots.last` ends a page.
void initialise(Emitter& emitter, Slots slots, std::uint32_t first_id);
[[nodiscard]] SharedValues first_particle(const EmitterProgram& program);
[[nodiscard]] std::span<const StageInfo> birth_stages();
[[nodiscard]] float evaluate(const Ramps& curve, float time);

// step.cpp

/// Moves some slots of a stepped or swept pool through the tick that ends at `pool.now`.
/// Fatal hits are always listed, and bounces if anyone asks for them.
void step(Emitter& emitter, Slots slots, const Tick& tick, std::vector<Hit>& hits);
[[nodiscard]] std::span<const StageInfo> motion_stages();

// retire.cpp

/// Takes those that have died of age out of the living.
void retire(Emitter& emitter);
/// The same, and lists their slots, but for the stillborn's.
void retire(Emitter& emitter, std::vector<std::uint32_t>& died);

// positions.cpp

/// Makes a pool in gravity mode at least as able as `wanted`. Its particles have moved under `gravity` so far.
void raise_motion(Pool& pool, MotionModel wanted, Vec2 gravity);
/// Goes from radius mode to gravity mode or back, keeping positions.
void switch_motion(Pool& pool, Vec2 old_gravity, const EmitterProgram& to);
/// Notes where each particle is, in the stream at the offset `x` and the next.
void record_positions(Pool& pool, Slots slots, std::size_t x);

// impulse.cpp

/// The impulse is in the world, and `lead` in moments. Returns whether it reached any particle.
bool apply_impulse(Emitter& emitter, const Impulse& impulse, float lead);

}  // namespace mote::sim
