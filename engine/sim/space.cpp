#include "sim/space.hpp"

#include "sim/kernels/kernels.hpp"

namespace mote::sim {

Mat2 rotation(float degrees) {
  const Vec2 x_axis = kernels::heading(std::fmod(degrees, 360.0f) / -360);
  return {x_axis, {-x_axis.y, x_axis.x}};
}

}  // namespace mote::sim
