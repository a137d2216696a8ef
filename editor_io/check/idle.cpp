#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "check/notes.hpp"
#include "keys/names.hpp"

namespace mote::io {
namespace {

constexpr float kTicksASecond = 60;

struct Reason {
  std::string_view key;
  std::string text;
};

float greatest(const Varied<float>& value) { return value.mean + std::abs(value.variance); }

bool is_always_zero(const EmitterDef& emitter, float Color::* channel) {
  return greatest({emitter.start_color.mean.*channel, emitter.start_color.variance.*channel}) <= 0 &&
         greatest({emitter.finish_color.mean.*channel, emitter.finish_color.variance.*channel}) <= 0;
}

bool is_flat_zero(const Curve& curve) {
  return !curve.empty() && std::ranges::all_of(curve, [](const CurveKey& key) { return key.value <= 0; });
}

bool is_transparent(const Texture& texture) {
  const std::span<const std::uint8_t> rgba = texture.pixels();
  const bool is_premultiplied = texture.alpha() == Alpha::premultiplied;  // Then colour can show without alpha.
  for (std::size_t at = is_premultiplied ? 0 : 3; at < rgba.size(); at += is_premultiplied ? 1 : 4) {
    if (rgba[at] != 0) return false;
  }
  return !rgba.empty();
}

std::optional<Reason> why_nothing_is_born(const EffectDef& effect, const EmitterDef& emitter) {
  const Emission& emission = emitter.emission;
  if (!emitter.enabled) return Reason{"enabled", "the emitter is turned off"};
  if (emitter.max_particles == 0) return Reason{"maxParticles", "the pool has no room; make it 1 or more"};
  if (greatest(emitter.life) <= 1 / kTicksASecond) {
    return Reason{"particleLifespan", "every particle dies within its first tick; make it longer than 1/60 s"};
  }
  if (!emission.bursts.empty() || emission.per_distance > 0 || is_triggered(effect, emitter)) return std::nullopt;
  if (!emission.continuous)
    return Reason{"continuousEmission", "it is off and there are no bursts, so only the game can emit"};
  if (emission.rate < 0) return Reason{"emissionRate", "the rate is negative"};
  if (emission.rate == 0 && emitter.life.mean < 0)
    return Reason{"particleLifespan", "it is negative, and so is the rate"};
  if (emission.duration == kForever || emission.loop || !emission.rate_curve.empty()) return std::nullopt;
  if (emission.rate == 0 && emitter.life.mean == 0) return std::nullopt;
  const float rate = emission.rate > 0 ? emission.rate : static_cast<float>(emitter.max_particles) / emitter.life.mean;
  const float ticks = std::floor(std::max(emission.duration, 0.0f) * kTicksASecond) + 1;
  constexpr float kSurelyNone = 0.999f;
  if (rate * ticks / kTicksASecond >= kSurelyNone) return std::nullopt;
  return Reason{"duration",
                fmt::format("emission ends before the first birth, at {:.3g} s; -1 means for ever", 1 / rate)};
}

std::optional<Reason> why_nothing_is_drawn(const EmitterDef& emitter) {
  if (greatest(emitter.start_size) <= 0 &&
      (emitter.finish_size.mean == kSameAsStart || greatest(emitter.finish_size) <= 0)) {
    return Reason{"startParticleSize", "the size is 0 from birth to death; raise it or finishParticleSize"};
  }
  if (is_flat_zero(emitter.size_curve)) return Reason{"sizeCurve", "it is 0 throughout"};

  using enum BlendFactor;
  const Material material = material_of(emitter.sprite);
  const bool adds = material.blend.destination == one || material.blend.destination == dst_alpha;
  if (adds && (material.blend.source == zero || material.blend.source == one_minus_dst_alpha)) {
    return Reason{"blendFuncSource", "this blend pair leaves the picture behind as it is; try 770 and 1, or 1 and 771"};
  }
  if (adds && is_always_zero(emitter, &Color::r) && is_always_zero(emitter, &Color::g) &&
      is_always_zero(emitter, &Color::b)) {
    return Reason{"startColorRed", "the colour is black from birth to death, and black adds no light"};
  }
  const bool needs_alpha = (material.blend.source == src_alpha || material.premultiply_color) &&
                           (adds || material.blend.destination == one_minus_src_alpha);
  if (!needs_alpha) return std::nullopt;
  if (is_always_zero(emitter, &Color::a))
    return Reason{"startColorAlpha",
                  fmt::format("alpha is 0 from birth to death; raise it or finishColorAlpha{}",
                              material.premultiply_color ? ", or add light with blendFuncDestination 1" : "")};
  if (is_flat_zero(emitter.alpha_curve)) return Reason{"alphaCurve", "it is 0 throughout"};
  if (is_transparent(*material.texture)) return Reason{kTextureNameKey, "the texture is wholly transparent"};
  return std::nullopt;
}

}  // namespace

bool is_triggered(const EffectDef& effect, const EmitterDef& emitter) {
  return std::ranges::any_of(effect.emitters, [&](const EmitterDef& parent) {
    return std::ranges::find(parent.sub_emitters, emitter.name, &SubEmitter::emitter) != parent.sub_emitters.end();
  });
}

bool shows_nothing(const EffectDef& definition) {
  return std::ranges::all_of(definition.emitters, [&](const EmitterDef& emitter) {
    return why_nothing_is_born(definition, emitter) || why_nothing_is_drawn(emitter);
  });
}

void note_idle_settings(const EffectDef& definition, Findings& findings) {
  for (std::size_t index = 0; index < definition.emitters.size(); ++index) {
    const EmitterDef& emitter = definition.emitters[index];
    const auto note = [&](Problem problem, std::string_view key, std::string message) {
      findings.add(Severity::note, problem, 0, member_path(emitter_path(index), key), std::move(message));
    };
    for (const std::optional<Reason>& reason :
         {why_nothing_is_born(definition, emitter), why_nothing_is_drawn(emitter)}) {
      if (reason)
        note(Problem::invisible, reason->key,
             (index == 0 && definition.emitters.size() == 1 ? "nothing would show: " : "this emitter shows nothing: ") +
                 reason->text);
    }
    if (emitter.motion != Motion::radius) continue;
    const auto note_unfelt = [&](std::string_view key) {
      note(Problem::no_effect, key,
           fmt::format("particles in radius mode keep their orbits, so {} do nothing; set emitterType to 0", key));
    };
    if (!emitter.forces.empty()) note_unfelt("forces");
    if (!emitter.colliders.empty()) note_unfelt("colliders");
  }
}

}  // namespace mote::io
