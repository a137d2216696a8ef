/// An Effect's compiled form: for each emitter, the streams that it needs and the stages that it runs.
#pragma once

#include <mote/effect.hpp>
#include <vector>

#include "sim/patches.hpp"
#include "sim/pool.hpp"
#include "sim/ramps.hpp"
#include "sim/schedule.hpp"
#include "sim/surroundings.hpp"

namespace mote::sim {

/// Work that only some emitters need.
enum class Stage : std::uint8_t {
  // Emitting.
  rate_curve,
  timed_bursts,
  distance_births,
  inherit_velocity,
  // Moving.
  orbit,
  swirl,  ///< Radial and tangential acceleration.
  surroundings,
  speed_curve,
  // Triggering sub-emitters.
  on_birth,
  on_death,
  on_collision,
  // Drawing.
  size_curve,
  spin_curve,
  gradients,
  flipbook,
  align,
  trail,
  reverse,
};
using Stages = EnumSet<Stage>;

inline constexpr float kLeastMass = 1e-4f;

struct TrailProgram {
  std::uint32_t interval = 1;  ///< Ticks between remembered points.
  std::uint32_t points = 0;    ///< How many are remembered, in a ring.
  Ramps width{};
  ColorRamps color{};
};

struct Link {
  SubEmitter settings;
  std::uint32_t emitter;
};

struct EmitterProgram {
  // What every frame reads comes first, to share a cache line.
  Stages stages{};
  bool autonomous = true;  ///< Emits by itself, not being disabled or a sub-emitter.
  bool smooth = true;
  Vec2 gravity{};
  Schedule schedule{};
  Layout layout{};

  const EmitterDef* definition = nullptr;
  Varied<float> life{};         ///< Ticks.
  std::int32_t safe_moments{};  ///< No particle dies of age before this.
  float greatest_size = 0;      ///< At birth or death, before the size curve.
  Material material{};
  std::uint32_t frames = 1;
  Patches patches{};
  Mat2 shape_turn{};
  Ramps rate_curve{}, speed_curve{}, size_curve{}, spin_curve{};
  ColorRamps gradient{}, alpha_curve{};
  TrailProgram trail{};
  Surroundings surroundings{};
  std::vector<Link> links{};
};

struct Program {
  EffectDef definition{};
  Limits limits{};
  std::vector<EmitterProgram> emitters{};  ///< They point into `definition`, so a Program never moves.
  float prewarm = 0;
  std::uint32_t capacity = 0;  ///< Of all its pools.

  [[nodiscard]] static const Program& of(const Effect& effect) { return *effect.program_; }
};

}  // namespace mote::sim
