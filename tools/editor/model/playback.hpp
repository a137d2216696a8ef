#pragma once

#include <cstdint>
#include <functional>
#include <mote/world.hpp>
#include <optional>

namespace mote::editor {

inline constexpr double kTick = 1.0 / 60;
inline constexpr double kLongestSeek = 3600;  ///< As World::seek.

/// What dragging and orbiting move. The difference tells the three position types apart.
enum class Mover : std::uint8_t { emitter, parent };

/// One effect in a World of its own, under the control of a timeline. It starts at the origin, with y up.
class Playback {
 public:
  /// A displacement at each time.
  using Path = std::function<Vec2(double seconds)>;

  explicit Playback(Effect effect);

  [[nodiscard]] const Effect& effect() const { return effect_; }
  /// Plays another effect from its beginning, at the origin.
  void start(Effect effect, Path path);
  /// Carries on as `effect` while playing. While paused, or if the number of emitters changed, replays to this moment.
  void set_effect(const Effect& effect);
  /// Nothing leaves it to the effect.
  void set_position_type(std::optional<PositionType> type);
  [[nodiscard]] std::optional<PositionType> position_type() const { return position_type_; }

  /// Lets `seconds` of real time pass.
  void advance(float seconds);
  void seek(double seconds);
  /// Pauses on the tick that is `ticks` from the present one.
  void step(int ticks);
  /// Takes the next seed, unless the seed is locked.
  void restart();
  [[nodiscard]] double time() const { return time_; }
  void set_seed(std::uint32_t seed);
  [[nodiscard]] std::uint32_t seed() const { return seed_; }

  void shift(Vec2 distance);
  /// The mover follows it, from wherever it has been shifted to. An empty one holds it still.
  void set_path(Path path);
  [[nodiscard]] bool has_path() const { return static_cast<bool>(path_); }
  /// Puts the emitter and its parent back at the origin.
  void recenter();
  /// In the world.
  [[nodiscard]] Vec2 parent_position() const { return place_of(Mover::parent); }
  [[nodiscard]] Vec2 emitter_position() const { return parent_position() + place_of(Mover::emitter); }

  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] EffectHandle handle() const { return handle_; }

  bool paused = false;
  bool looping = true;  ///< An effect that has finished starts again after a moment.
  bool seed_locked = true;
  float speed = 1;
  double longest_run = kLongestSeek;  ///< Seconds after which it counts as finished, if it loops.
  Mover mover = Mover::emitter;

 private:
  [[nodiscard]] Vec2 place_of(Mover which) const;
  void run(double seconds);
  void replay(double seconds);

  Effect effect_;
  World world_;
  EffectHandle handle_;
  std::optional<PositionType> position_type_;
  std::uint32_t seed_ = 0;
  double time_ = 0;
  float finished_for_ = 0;
  Vec2 emitter_shift_;
  Vec2 parent_shift_;
  Path path_;
};

}  // namespace mote::editor
