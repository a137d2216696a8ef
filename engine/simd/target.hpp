/// What ordinary code needs to know of the kernels, which are written once on Highway and chosen at run time.
#pragma once

#include <cstdint>
#include <mote/geometry.hpp>

namespace mote::simd {

/// The most lanes that a kernel uses.
inline constexpr std::uint32_t kMaxLanes = 16;

/// The name of the instruction set in use.
[[nodiscard]] const char* target_name();

/// So many turns anticlockwise from +x. Unlike std::sin, it is the same on every platform.
[[nodiscard]] Vec2 unit_vector(float turns);

}  // namespace mote::simd
