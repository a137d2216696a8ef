/// What the game can ask of one effect's particles.
#pragma once

#include "sim/storage/instance.hpp"

namespace mote::sim {

/// In the order they are drawn.
[[nodiscard]] std::vector<Particle> particles_of(const Instance& instance, YFlip flip);

/// The least box around all that is drawn. It allocates nothing.
[[nodiscard]] std::optional<Rect> bounds_of(const Instance& instance, YFlip flip);

}  // namespace mote::sim
