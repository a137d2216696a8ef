/// An Effect's compiled form: for each emitter, the streams that it needs and the stages that it runs.
#pragma once

#include <mote/effect.hpp>
#include <mutex>
#include <vector>

#include "sim/program/patches.hpp"
#include "sim/program/reach.hpp"
#include "sim/program/schedule.hpp"
#include "sim/program/stage.hpp"
#include "sim/program/surroundings.hpp"

namespace mote::sim {

inline constexpr float kLeastMass = 1e-4f;

/// From an emitter to one of its sub-emitters.
struct Link {
  SubEmitter settings;
  std::uint32_t emitter;
};

struct EmitterProgram {
  // What every tick and every DrawList reads comes first, to share cache lines.
  std::int64_t steady_until = 0;  ///< Before this tick it emits at its rate, and in no other way.
  bool autonomous = true;         ///< Emits by itself, not being disabled or a sub-emitter.
  bool plain_flow = true;         ///< Has no bursts, rate curve or emission by distance.
  bool smooth = true;
  bool inherits_velocity = false;
  bool has_links = false;
  bool swirls = false;  ///< Has radial or tangential acceleration.
  bool reversed = false;
  bool has_bases = false;  ///< A stage gives each quad its own basis; likewise frame.
  bool has_frames = false;
  StageSet look_stages{};
  Layout layout{};

  const EmitterDef* definition = nullptr;
  Schedule schedule{};
  StageSet birth_stages{}, motion_stages{};
  Varied<float> life{};         ///< Ticks.
  std::int32_t safe_age = 0;    ///< In moments. No particle dies of age before it.
  float greatest_size = 0;      ///< At birth or death, before any stage.
  float size_factor = 1;        ///< The most by which stages multiply it.
  std::uint64_t identity = 0;   ///< Picks its random numbers. It does not depend on the order of the emitters.
  bool triggered = false;       ///< It is a sub-emitter.
  bool inherits_color = false;  ///< Some link tints it.
  Material material{};
  Patches patches{};
  Mat2 shape_turn{};
  Ramps rate_curve{}, speed_curve{}, trail_width{};
  ColorRamps trail_color{};
  Surroundings surroundings{};
  std::vector<Link> links{};
  Reach reach{};         ///< Of its own particles, from where they are born.
  Reach family_reach{};  ///< With its offset, and all that it triggers.
};

/// What a trial run has shown. It is made when an effect might first sleep, by whichever thread gets there first.
struct Trial {
  std::once_flag made;
  Reach reach;
};

struct Program {
  EffectDef definition{};
  Limits limits{};
  std::vector<EmitterProgram> emitters{};  ///< They point into `definition`.
  /// Each sub-emitter comes before all that trigger it, so that it can give birth as soon as they ask.
  std::vector<std::uint32_t> tick_order{};
  float prewarm = 0;
  std::uint32_t capacity = 0;  ///< Of all its pools.
  Reach reach{};               ///< Of all its particles, in the effect's axes.
  std::shared_ptr<Trial> trial = std::make_shared<Trial>();

  [[nodiscard]] static const std::shared_ptr<const Program>& of(const Effect& effect) { return effect.program_; }
};

/// What the compiler must know of the kernels.
struct Catalog {
  std::span<const StageInfo> birth_stages, motion_stages, look_stages;
  /// Gives birth to one particle, and returns its streams.
  SharedValues (*first_particle)(const EmitterProgram&);
};

/// Checks `program.definition` against `program.limits`, and fills in the rest.
[[nodiscard]] Result<void> compile(Program& program, const Catalog& catalog);

/// Brings a program up to date after a valid change to one number, choice or flag, which is not a sub-emitter's.
/// `member` is the member of the emitter's definition that changed, or the list that holds it.
void recompile(Program& program, std::size_t emitter, const void* member, bool in_list, const Catalog& catalog);

}  // namespace mote::sim
