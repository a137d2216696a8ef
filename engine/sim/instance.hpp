#pragma once

#include <memory>

#include "sim/emitter.hpp"
#include "sim/tweaks.hpp"

namespace mote::sim {

/// These bound the work of one call.
inline constexpr float kGreatestTimeScale = 100;
inline constexpr double kLongestRun = 3600;  ///< Seconds.

/// A playing effect: emitters that share a clock and a placement.
class Instance {
 public:
  // Settings that need no more than to be read.
  bool paused = false;
  bool births_paused = false;
  bool keep = false;
  bool was_playing = false;  ///< At the end of the last update, or since.
  float time_scale = 1;      ///< Taken as from 0 to kGreatestTimeScale.
  int layer = 0;
  Color tint{};
  std::uint64_t serial = 0;  ///< Orders effects within a layer.
  std::shared_ptr<const Tweaks> tweaks{};

  /// `options.seed` is set, and `world_tick` is the world's time. Prewarming is left to `seek`.
  void start(const Effect& effect, const PlayOptions& options, EffectHandle handle, std::int64_t world_tick,
             Boundary boundary, MemoryCache& cache);
  void release(MemoryCache& cache);
  void adopt(const Effect& effect, Boundary boundary, MemoryCache& cache);
  /// Starts again, and plays unseen for a while that ends at the world's time.
  void seek(float seconds, std::int64_t world_tick, const Context& context);
  void advance(float seconds, const Context& context);
  void burst(std::uint32_t count, std::size_t emitter, const Context& context);
  void blast(const Impulse& impulse);
  void stop() { stopped_ = true; }

  void set_local(const Affine& local);
  void set_parent(const Affine& parent);
  /// Makes the next update start where it ends.
  void jump();
  void use_files_position_type() { position_type_.reset(); }

  [[nodiscard]] const Effect& effect() const { return *effect_; }  // NOLINT(bugprone-unchecked-optional-access)
  [[nodiscard]] const Affine& local() const { return placement_.local; }
  [[nodiscard]] bool feels(Mask mask) const { return (mask & mask_) != 0; }
  [[nodiscard]] const Clock& clock() const { return clock_; }
  [[nodiscard]] double seconds() const { return clock_.seconds() - prewarmed_seconds_; }
  [[nodiscard]] std::span<Emitter> emitters() { return emitters_; }
  [[nodiscard]] std::span<const Emitter> emitters() const { return emitters_; }
  [[nodiscard]] bool is_playing() const;
  [[nodiscard]] std::size_t particle_count() const;
  /// In the order they are drawn.
  [[nodiscard]] std::vector<Particle> particles(Boundary boundary);
  [[nodiscard]] float demand() const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  [[nodiscard]] Turn turn_for(const Context& context) const;
  void run(double ticks, const Context& context, EffectHandle reports_as);
  void fire_sparks(const Turn& turn);
  void reset_clock();
  void aim();
  void arrive();
  [[nodiscard]] Vec2 world_position() const { return placement_.parent * placement_.local.origin; }

  std::vector<Emitter> emitters_;
  Clock clock_;
  std::int64_t first_world_tick_ = 0;
  Mask mask_ = 0;
  EffectHandle reports_as_;
  bool stopped_ = false;
  bool moved_ = false;       ///< Since the last update.
  bool was_moving_ = false;  ///< In the last update.
  /// A position or parent that the game did not give at the start is jumped to, if given before the first update.
  bool awaits_position_ = false;
  bool awaits_parent_ = false;
  bool placed_by_file_ = false;  ///< The game has never given a position.
  std::optional<PositionType> position_type_;
  std::uint32_t seed_ = 0;
  Vec2 last_position_;  ///< In the world.
  Placement placement_;
  double prewarmed_seconds_ = 0;
  std::optional<Effect> effect_;  ///< Keeps the emitters' programs alive. Empty once released.
};

}  // namespace mote::sim
