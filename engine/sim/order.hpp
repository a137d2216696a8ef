/// The order of a scene's effects, and sharing them among threads.
#pragma once

#include <span>
#include <vector>

#include "sim/jobs.hpp"

namespace mote::sim {

/// An effect's place in the order. Work is shared out by these alone, so that no thread reads another's effects.
struct Entry {
  EffectHandle handle;
  std::uint32_t particles;  ///< After its last update, or until then its capacity.

  /// A heavy effect splits its own work.
  [[nodiscard]] bool is_heavy() const { return jobs_for(particles) > 1; }
};

using Stretch = std::span<Entry>;

/// Cuts the order into single heavy effects, and at most kMostJobs stretches of light ones in a row, of like work.
/// A tick and a frame cut alike, so that a thread tends to draw the effects that it has in its cache.
void cut_into_stretches(Stretch order, std::vector<Stretch>& stretches);

}  // namespace mote::sim
