#pragma once

#include <memory>
#include <mote/world.hpp>

#include "sim/program/tweaks.hpp"
#include "sim/storage/emitter.hpp"
#include "sim/storage/slot_map.hpp"

namespace mote::sim {

/// These bound the work of one call.
inline constexpr float kGreatestTimeScale = 100;
inline constexpr double kLongestRun = 3600;  ///< Seconds.

/// How often the game moves an effect, which may be less often than it updates. Times are in ticks.
struct Cadence {
  static constexpr float kResting = 8;  ///< An effect that has not moved for this long has stopped.

  float interval = 1;  ///< The time that one move stands for.
  float since_move = kResting;
  float since_gap = kResting;  ///< Since an update without a move was last followed by one with.
  bool was_uneven = false;     ///< The last move came among updates without one.
};

/// The state of a playing effect: emitters that share a clock and a placement. What every frame reads comes first.
struct Instance {
  std::vector<Emitter> emitters{};
  const Program* program = nullptr;  ///< That of `tweaks` if there are any, and otherwise `effect`.
  Clock clock{};
  float time_scale = 1;  ///< From 0 to kGreatestTimeScale.
  Mask mask = 0;
  bool paused = false;
  bool emission_paused = false;
  bool stopped = false;
  bool reports = false;
  bool was_playing = false;   ///< At the end of the last update, or since.
  bool moved = false;         ///< Since the last update.
  bool moved_lately = false;  ///< `cadence` is still counting.
  bool opened = false;        ///< What its first tick emits at once has been emitted ahead of it.
  /// Slept through and not simulated. Schedules count them, and particles do not.
  std::int64_t skipped_ticks = 0;
  Color tint{};
  float opacity = 1;
  int layer = 0;

  std::int64_t first_world_tick = 0;    ///< When it began, on the world's clock.
  std::int64_t awake_until = 0;         ///< On its clock. Until then it has particles from before a move or a change.
  std::optional<Clock> asleep_since{};  ///< On the world's clock.
  Affine parent{}, local{};
  Vec2 last_position{};  ///< In the world.
  Cadence cadence{};
  std::uint32_t seed = 0;
  bool keep = false;
  /// A position or parent that the game did not give at the start is jumped to, if given before the first update.
  bool awaits_position = false;
  bool awaits_parent = false;
  bool placed_by_file = false;  ///< The game has never given a position.
  std::optional<PositionType> position_type{};
  std::uint64_t serial = 0;      ///< Orders effects within a layer.
  std::uint32_t played_in = 0;   ///< The number of the world's updates when it was played.
  std::uint32_t naps = 0;        ///< How often it has fallen asleep.
  std::uint64_t adopted_at = 0;  ///< The number of the world's replacements when it took `effect`.
  double prewarmed_seconds = 0;
  std::shared_ptr<const Program> effect{};
  std::shared_ptr<Tweaks> tweaks{};  ///< Shared with snapshots, and copied before it is changed if so.

  /// The number of ticks on its schedules.
  [[nodiscard]] std::int64_t tick() const { return clock.ticks + skipped_ticks; }
  [[nodiscard]] Vec2 world_position() const { return parent * local.origin; }
  [[nodiscard]] bool will_emit(const Emitter& emitter) const {
    return !stopped && emitter.program->autonomous && !emitter.program->schedule.is_over(tick());
  }
  [[nodiscard]] bool is_playing() const {
    return std::ranges::any_of(emitters, [&](const Emitter& emitter) {
      return emitter.pool.live > 0 || will_emit(emitter) || (emitter.pool.lingering > 0 && clock.lead() > 0);
    });
  }
  [[nodiscard]] std::uint32_t particle_count() const {
    std::uint32_t count = 0;
    for (const Emitter& emitter : emitters) count += emitter.pool.live;
    return count;
  }
  [[nodiscard]] EmitterView view_of(const Emitter& emitter, YFlip flip) const {
    return {emitter, flip, clock.lead() * kTickMoments};
  }
};

using Instances = SlotMap<Instance, EffectHandle>;

}  // namespace mote::sim
