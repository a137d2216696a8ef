/// Effects that cannot reach the active areas are neither simulated nor drawn, and catch up when they can.
#pragma once

#include "sim/world/workspace.hpp"

namespace mote::sim {

/// Wakes all that can reach an area, or must not sleep any longer.
void wake_those_in_reach(Scene& scene, Workspace& workspace);
/// Wakes all that can reach a box.
void wake_those_in(Scene& scene, Workspace& workspace, const Rect& box, Mask mask);
/// Call before an update. Puts to sleep what can, and gives a little time to sleepers that have yet to warm up.
void update_sleep(Scene& scene, Workspace& workspace);
/// Returns whether the effect fell asleep.
bool sleep_if_far(Scene& scene, Workspace& workspace, EffectHandle handle);

/// Brings an effect up to the world's time, if it sleeps.
void wake(Scene& scene, Workspace& workspace, EffectHandle handle);
/// Keeps an effect awake until the particles that it has now are gone. Call when it moves or changes.
void keep_awake(Instance& instance);

/// The ticks of its own clock that an effect has slept through.
[[nodiscard]] double ticks_slept(const Scene& scene, const Instance& instance);

}  // namespace mote::sim
