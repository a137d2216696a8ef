#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mote/draw_list.hpp>
#include <mote/effect.hpp>
#include <mote/parameters.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace mote {

namespace sim {
struct Scene;
struct Workspace;
}  // namespace sim

/// Names something in a World. Once that is gone the handle is stale, and using it does nothing.
template <class Tag>
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;  ///< 0 is never valid.

  friend constexpr bool operator==(Handle, Handle) = default;
};
using EffectHandle = Handle<struct EffectTag>;
using ForceHandle = Handle<struct ForceTag>;
using ColliderHandle = Handle<struct ColliderTag>;

/// A force, collider or impulse acts on the effects whose mask shares a bit with its own.
using Mask = std::uint32_t;
inline constexpr Mask kEverything = ~Mask{0};

/// Calls `job(0)` to `job(count - 1)` in any order on any threads, and returns when all have.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

struct WorldOptions {
  YAxis y_axis = YAxis::up;         ///< Of every position, force and DrawList that goes in or out.
  float max_catch_up = 0.25f;       ///< Seconds that one update may advance; the rest is dropped.
  std::uint32_t seed = 0;           ///< Effects that name no seed get theirs from this.
  std::size_t particle_budget = 0;  ///< Effects are thinned evenly to stay near this many particles; 0 is no budget.
  ParallelFor parallel_for{};       ///< Results are the same with it and without.
};

struct PlayOptions {
  std::optional<Vec2> position{};  ///< In the parent's space. By default, the file's `sourcePosition`.
  float rotation = 0;              ///< Degrees, clockwise on screen.
  Vec2 scale{1, 1};
  Transform parent{};
  std::optional<PositionType> position_type{};  ///< By default, the file's.
  std::optional<std::uint32_t> seed{};
  int layer = 0;  ///< Higher layers are drawn later; within one, so are later plays.
  Color tint{};
  float time_scale = 1;
  float prewarm = 0;  ///< Seconds to have played already.
  Mask mask = kEverything;
  bool keep = false;           ///< Stay when finished, for `restart` or `burst`, until killed.
  bool report_events = false;  ///< List its particles in `deaths` and `collisions`.
};

/// A particle as it is drawn, in the world's axes.
struct Particle {
  std::uint32_t emitter = 0;  ///< Index in the effect's definition.
  std::uint32_t id = 0;       ///< Counts that emitter's births, from 0.
  float life = 0;             ///< Seconds left.
  Vec2 position{};
  Vec2 velocity{};
  float size = 0;      ///< Before the emitter's scale.
  float rotation = 0;  ///< Degrees clockwise, before the emitter's rotation.
  Color color{};       ///< Before the tint.

  friend bool operator==(const Particle&, const Particle&) = default;
};

/// A death or a collision, in the world's axes.
struct ParticleEvent {
  EffectHandle effect{};
  std::uint32_t emitter = 0;
  std::uint32_t id = 0;
  Vec2 position{};
  Vec2 velocity{};            ///< For a collision, just before it.
  Vec2 normal{};              ///< Of the surface that was hit.
  ColliderHandle collider{};  ///< Invalid unless it was one of the World's.
};

/// All of a World's state at one moment. Taking another into the same Snapshot reuses its memory.
class Snapshot {
 public:
  Snapshot();
  Snapshot(Snapshot&&) noexcept;
  Snapshot& operator=(Snapshot&&) noexcept;
  ~Snapshot();

 private:
  friend class World;
  std::unique_ptr<sim::Scene> scene_;
};

/// Plays effects. Use one World from one thread at a time. Calls with a NaN or infinite number do nothing.
class World {
 public:
  explicit World(WorldOptions options = {});
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// The effect removes itself when it has finished emitting and its last particle has died.
  EffectHandle play(const Effect& effect, const PlayOptions& options = {});
  /// Advances everything by `seconds`.
  void update(float seconds);
  /// What to draw now, leaving out what is far from `view` if there is one.
  /// Valid until the World is next changed or asked for another.
  [[nodiscard]] DrawList draw_list(const std::optional<Rect>& view = std::nullopt);

  // Placing. The next update moves there in a straight line, and spreads its births along the way.
  void move_to(EffectHandle effect, Vec2 position);
  void set_transform(EffectHandle effect, const Transform& transform);
  void set_parent(EffectHandle effect, const Transform& parent);
  void set_parent(EffectHandle effect, const Affine& parent);
  /// Jumps to `position` under the present parent, leaving no trail.
  void teleport(EffectHandle effect, Vec2 position);

  // Control.
  /// Ends emission, and lets the particles play out.
  void stop(EffectHandle effect);
  void kill(EffectHandle effect);
  /// Empties the effect and plays it from the start, with the same seed.
  void restart(EffectHandle effect);
  void set_paused(EffectHandle effect, bool paused);
  /// While paused, births are skipped and particles in flight carry on.
  void set_emission_paused(EffectHandle effect, bool paused);
  /// Emits `count` particles at once, or as many as the pool has room for.
  void burst(EffectHandle effect, int count, std::size_t emitter = 0);
  /// Makes the effect as it would be after playing where it stands for `seconds`, up to an hour.
  void seek(EffectHandle effect, float seconds);

  // Changing one playing effect. Particles keep what they were born with.
  void set_tint(EffectHandle effect, Color tint);
  /// From 0 to 1. It multiplies the tint's alpha.
  void set_opacity(EffectHandle effect, float opacity);
  /// From 0 to 100.
  void set_time_scale(EffectHandle effect, float scale);
  void set_layer(EffectHandle effect, int layer);
  /// Particles a second, in place of the effect's own rate. Cheap enough for every frame.
  void set_rate(EffectHandle effect, float rate, std::size_t emitter = 0);
  /// Any parameter but a file's name, by its path: `maxParticles`, `forces[0].strength`. The first call with a path
  /// compiles a private Effect; later ones are cheap enough for every frame.
  [[nodiscard]] Result<void> set(EffectHandle effect, std::string_view path, const Value& value);
  /// Carries on as another effect.
  void set_effect(EffectHandle effect, const Effect& replacement);
  /// Makes all that play `old` carry on as `replacement`, with whatever `set` has changed in them. That includes
  /// those that `restore` has taken back to a version which `old` replaced.
  void replace(const Effect& old, const Effect& replacement);

  // Reading.
  /// False once the handle is stale.
  [[nodiscard]] bool contains(EffectHandle effect) const;
  /// True while it emits or has particles.
  [[nodiscard]] bool is_playing(EffectHandle effect) const;
  /// See `set_active_area`. A sleeping effect's particles and bounds are those that it had when it fell asleep.
  [[nodiscard]] bool is_asleep(EffectHandle effect) const;
  /// Seconds on the effect's own clock.
  [[nodiscard]] double time(EffectHandle effect) const;
  /// In the order they are drawn.
  [[nodiscard]] std::vector<Particle> particles(EffectHandle effect) const;
  /// Around every quad and trail; nothing if there are none.
  [[nodiscard]] std::optional<Rect> bounds(EffectHandle effect) const;
  /// Pool slots in use. Between ticks this can differ a little from the number drawn.
  [[nodiscard]] std::size_t particle_count(EffectHandle effect) const;
  /// Of all effects that are awake.
  [[nodiscard]] std::size_t particle_count() const;
  [[nodiscard]] std::size_t effect_count() const;

  // What happened in the last update.
  [[nodiscard]] std::span<const EffectHandle> finished() const;
  [[nodiscard]] std::span<const ParticleEvent> deaths() const;
  [[nodiscard]] std::span<const ParticleEvent> collisions() const;

  // The game's forces and colliders. Particles in radius mode keep their orbits.
  // One with a value outside its parameter's range is refused: adding it gives an invalid handle.
  ForceHandle add_force(const Force& force, Mask mask = kEverything);
  ForceHandle add_force(CustomForce force, Mask mask = kEverything);
  void set_force(ForceHandle handle, const Force& force);
  void remove_force(ForceHandle handle);
  ColliderHandle add_collider(const Collider& collider, Mask mask = kEverything);
  void set_collider(ColliderHandle handle, const Collider& collider);
  void remove_collider(ColliderHandle handle);
  void apply_impulse(const Impulse& impulse, Mask mask = kEverything);

  // The World as a whole.
  void set_particle_budget(std::size_t particles);
  /// Effects that cannot reach this area sleep: they cost next to nothing, and are not drawn. Those that can reach it
  /// wake at once, looking as if they had never stopped. Call it with the camera's view, before `draw_list`.
  void set_active_area(const Rect& area);
  /// The same for split screens. With no areas, nothing sleeps.
  void set_active_areas(std::span<const Rect> areas);
  /// Removes all effects, forces, colliders, events and active areas. Their handles stay stale.
  void clear();
  void save(Snapshot& snapshot) const;
  /// Handles mean what they did at the save, so forget those made since: they will be given out again.
  /// A Snapshot that was never saved to does as `clear`.
  void restore(const Snapshot& snapshot);
  /// Of the particles and all that decides their future.
  /// Equal states have equal hashes on any processor, compiler and number of threads.
  [[nodiscard]] std::uint64_t state_hash() const;
  /// Heap memory held for playing effects and the DrawList. Shared Effects and their textures are not counted.
  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  std::unique_ptr<sim::Scene> scene_;
  std::unique_ptr<sim::Workspace> workspace_;
};

/// The instruction set that the simulation runs on here, such as "AVX2".
[[nodiscard]] std::string_view instruction_set();

}  // namespace mote
