#include "sim/program.hpp"

#include "effect/validate.hpp"

namespace mote {

Result<Effect> Effect::create(EffectDef definition, const Limits& limits) {
  if (auto valid = detail::validate(definition, limits); !valid) return tl::make_unexpected(valid.error());
  return Effect(std::make_shared<const sim::Program>(sim::Program{std::move(definition)}));
}

const EffectDef& Effect::definition() const { return program_->definition; }

}  // namespace mote
