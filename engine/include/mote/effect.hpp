#pragma once

#include <cstddef>
#include <memory>
#include <mote/definition.hpp>
#include <mote/diagnostic.hpp>

namespace mote {

namespace sim {
struct Program;
}

/// The most that an effect and its file may ask for.
struct Limits {
  std::size_t file_bytes = std::size_t{64} << 20U;
  int texture_side = 8192;
  int particles = 4'000'000;  ///< Over all of an effect's emitters. Each point of a trail counts as a particle.
  int emitters = 256;
  int sub_emitter_depth = 8;
  int exact_particles = 8192;  ///< Under exact mutual attraction, which takes time in proportion to their square.
  /// The ticks of `prewarm` times the work of one, where moving a particle is 1. The default takes a few seconds.
  double prewarm_work = 4e9;
};

/// A checked definition, compiled for playing. Immutable, cheap to copy, and safe to share between threads.
class Effect {
 public:
  /// An error's key is the path of the parameter at fault.
  [[nodiscard]] static Result<Effect> create(EffectDef definition, const Limits& limits = {});

  [[nodiscard]] const EffectDef& definition() const;

  /// True of copies of one Effect.
  friend bool operator==(const Effect&, const Effect&) = default;

 private:
  friend struct sim::Program;
  explicit Effect(std::shared_ptr<const sim::Program> program) : program_(std::move(program)) {}

  std::shared_ptr<const sim::Program> program_;
};

}  // namespace mote
