#pragma once

#include <cstddef>
#include <mote/draw_list.hpp>

namespace mote::render {

/// Of one whole quad, in the world's units.
[[nodiscard]] float quad_area(const Run& run, std::size_t index);

}  // namespace mote::render
