#pragma once

#include <cstddef>
#include <mote/draw_list.hpp>

namespace mote::render {

/// A quad names its run in 16 bits, so a longer DrawList is drawn in several passes.
inline constexpr std::size_t kRunsPerPass = 65'536;

/// What neighbouring runs must have in common to be drawn by one call.
struct BatchKey {
  Blend blender{};
  Filter filter = Filter::linear;
  bool ribbon = false;
  HostTexture host{};  ///< OpenGL's name 0 for a texture in the atlas.

  friend bool operator==(const BatchKey&, const BatchKey&) = default;
};
[[nodiscard]] BatchKey batch_key(const Material& material, bool ribbon);

}  // namespace mote::render
