/// Which part of a particle's square can be seen.
#pragma once

#include <array>
#include <mote/material.hpp>
#include <span>
#include <vector>

namespace mote::tools {

/// The outermost visible points of one frame of a material, whatever its shape.
class Silhouette {
 public:
  Silhouette(const Material& material, int frame);

  /// From -0.5 to 0.5 across the quad, with y up. Empty if the picture is blank. `strength` is 1 for one opaque, white
  /// particle, less for a faint one and more for a heap; the stronger it is, the more of a soft edge shows.
  [[nodiscard]] std::span<const Vec2> points(float strength) const;

 private:
  /// Level n is around the texels that change a pixel by at least 2⁻ⁿ.
  static constexpr std::size_t kLevels = 9;

  std::array<std::vector<Vec2>, kLevels> levels_;
};

}  // namespace mote::tools
