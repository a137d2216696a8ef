#pragma once

#include <cstdint>
#include <mote/world.hpp>

namespace mote::tools {

inline constexpr int kTicksPerSecond = 60;
inline constexpr float kTick = 1.0f / kTicksPerSecond;

/// One effect alone in a World of its own, held at its `showcase_position`.
class Showcase {
 public:
  Showcase(const Effect& effect, std::uint32_t seed, WorldOptions options = {});

  /// Plays on to `time`, and gives what is to be drawn then. It never goes back.
  [[nodiscard]] DrawList at(double time);

 private:
  Effect effect_;
  World world_;
  EffectHandle handle_;
  double time_ = 0;
};

}  // namespace mote::tools
