/// A stage is one optional feature's work on a vector of particles. docs/architecture.md shows how to add one.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/program/layout.hpp"
#include "sim/program/ramps.hpp"

namespace mote::sim {

/// When a stage runs. Those of one phase run in the order of their file names, and should not depend on it.
enum class Phase : std::uint8_t {
  // Birth stages.
  birthplace,
  base_color,
  color_shift,
  // Motion stages.
  accelerate,
  travel,
  // Look stages.
  style,
  orient,
};

/// What a stage needs of an emitter that uses it, and how far it can take that emitter's particles.
struct Needs {
  Streams streams{};  ///< Those that it makes differ between particles.
  MotionModel motion = MotionModel::formula;
  bool bases = false;      ///< It writes Sprites::basis.
  bool frames = false;     ///< It writes Sprites::frame.
  float size_factor = 1;   ///< The most by which it multiplies a size.
  float speed_factor = 1;  ///< Likewise for the distance moved in a tick.
  float acceleration = 0;  ///< The most that it adds, in pixels a second squared.
  float speed = 0;         ///< The most that it adds beyond that, in pixels a second.
  float offset = 0;        ///< The farthest that it moves a particle beyond that, in pixels.
  float stretch = 0;       ///< Seconds of travel that it adds to a sprite's length.
  bool turns = false;      ///< It can send particles in any direction.
};

/// The compiled form of the lists that a stage reads. It reads single values straight from the definition.
struct StageTables {
  Ramps curve{};
  ColorRamps colors{};
};

/// A stage as the compiler sees it.
struct StageInfo {
  std::optional<Needs> (*needs)(const EmitterDef&);  ///< Nothing if the emitter does not use it.
  StageTables (*tables)(const EmitterDef&);          ///< May be null.
};

/// Which stages of one family an emitter runs. Both members go by the place in the family's list.
struct StageSet {
  std::uint64_t used = 0;
  std::vector<StageTables> tables{};  ///< As long as the last stage with tables needs.
};

}  // namespace mote::sim
