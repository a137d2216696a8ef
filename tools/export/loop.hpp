#pragma once

#include <cstdint>
#include <mote/world.hpp>
#include <utility>
#include <vector>

namespace mote::tools {

/// An endless effect as a clip whose particles repeat, so that the frame after the last is the first.
///
/// Each emitter's births of one period are played again every period with the same seed, and each play is left to die
/// out. The picture at a time t is then that one play at t, t + period, t + 2 periods and so on, laid over each other.
class Loop {
 public:
  struct Clip {
    double start = 0;   ///< Seconds into the effect.
    double length = 1;  ///< Seconds.
    int frames = 1;
    std::uint32_t seed = 0;
  };

  /// Fails if the particles live too long for a clip of that length.
  [[nodiscard]] static Result<Loop> create(const Effect& effect, const Clip& clip);

  /// Frames must be asked for in order, and may go on past the last. The list is valid until the next call.
  [[nodiscard]] DrawList frame(int index);

 private:
  /// A part of the effect, in a World and at a pace of its own.
  struct Track {
    Effect effect;
    double ticks_per_frame;
    double origin;    ///< The tick of frame 0.
    int period = 0;   ///< Ticks from one play to the next; 0 if it is played once.
    double tick = 0;  ///< That it has reached.
    World world{};
    EffectHandle emitting{};
    std::vector<EffectHandle> plays{};  ///< Oldest first.
  };

  Loop(Effect effect, const Clip& clip) : effect_(std::move(effect)), clip_(clip) {}

  [[nodiscard]] Vec2 position(const Track& track) const;
  void play_again(Track& track) const;
  void advance(Track& track, double to_tick) const;
  [[nodiscard]] Result<void> warm_up(Track& track) const;

  Effect effect_;  ///< Each of its emitters has an aspect of its own.
  Clip clip_;
  std::vector<Track> tracks_;
  std::vector<Run> runs_;
};

}  // namespace mote::tools
