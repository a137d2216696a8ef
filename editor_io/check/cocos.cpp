#include <fmt/format.h>

#include <cmath>
#include <mote/parameters.hpp>

#include "check/notes.hpp"
#include "keys/names.hpp"
#include "pictures/loader.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

void note_cocos(Findings& findings, std::string_view key, std::string message) {
  findings.add(Severity::note, Problem::differs_in_cocos, 0, std::string(key), std::move(message));
}

void note_ignored_keys(EffectDef definition, Findings& findings) {
  std::string_view first;
  std::string others;
  for (const Field& field : fields_of(definition)) {
    const Parameter& parameter = field.parameter();
    if (parameter.origin != Origin::mote || parameter.key == "emitterName" || !field.in_use()) continue;
    if (parameter.type == ParameterType::list ? field.size() == 0 : field.get() == parameter.default_value()) continue;
    if (first.empty()) {
      first = parameter.key;
    } else {
      others.append(others.empty() ? ", and also " : ", ").append(parameter.key);
    }
  }
  if (!first.empty()) note_cocos(findings, first, "cocos2d-x ignores this" + others);
}

void note_spelling(const Field& field, const Node* node, Findings& findings) {
  const Parameter& parameter = field.parameter();
  const Value value = field.get();
  const bool is_nothing = value == Value(0.0) || value == Value(false) || value == Value(std::string());
  if (node == nullptr || node->key != parameter.key) {
    if (is_nothing) return;
    note_cocos(findings, parameter.key,
               node == nullptr
                   ? "is absent, which cocos2d-x takes as 0; converting the file adds it"
                   : fmt::format("cocos2d-x would not find it as {}; converting the file mends that", node->key));
  } else if (parameter.type == ParameterType::boolean) {
    if (is_nothing && node->kind == Kind::string && node->text != "0" && node->text != "false") {
      note_cocos(findings, parameter.key,
                 fmt::format(R"(cocos2d-x takes "{}" as true; write <false/>)", excerpt(node->text)));
    }
  } else if (parameter.type != ParameterType::text && !is_nothing && node->kind != Kind::boolean) {
    const std::string_view text = trimmed(node->text);
    if (!is_plain_number(text.substr(text.starts_with('+') ? 1 : 0))) {
      note_cocos(findings, parameter.key,
                 fmt::format(R"(cocos2d-x may misread "{}"; write a plain number, with a point)", excerpt(text)));
    }
  }
}

}  // namespace

void note_cocos_differences(const EffectDef& definition, Findings& findings) {
  note_ignored_keys(definition, findings);
  const EmitterDef& emitter = definition.emitters.front();
  const auto pool = static_cast<float>(emitter.max_particles);
  constexpr float kNoticeable = 0.01f;
  if (emitter.emission.rate != 0 && std::abs(emitter.emission.rate * emitter.life.mean - pool) > kNoticeable * pool) {
    note_cocos(findings, "emissionRate", "cocos2d-x ignores this, and emits maxParticles / particleLifespan a second");
  }
  if (emitter.position_type != PositionType::free) {
    note_cocos(findings, "positionType",
               "cocos2d-x ignores this, and plays the effect as Free unless the game says otherwise");
  }
  constexpr int kMostDrawn = 10'922;
  if (emitter.max_particles > kMostDrawn) {
    note_cocos(findings, "maxParticles",
               fmt::format("cocos2d-x can draw only {} particles of one emitter", kMostDrawn));
  }
}

void note_cocos_misreadings(const Node& root, const EmitterDef& first, Findings& findings) {
  EmitterDef emitter = first;
  for (const Field& field : fields_of(emitter)) {
    if (field.parameter().origin == Origin::cocos && field.in_use())
      note_spelling(field, root.find(field.parameter().key), findings);
  }

  const bool orbits = emitter.motion == Motion::radius;
  const double flip = std::trunc(parse_number(root.text_of(kFlipKey)).value_or(1));
  if (flip == -1 && !orbits) {
    note_cocos(findings, kFlipKey,
               "mote mirrors y, as the editor did; cocos2d-x reverses x too. Convert it to a new plist, which is y-up");
  } else if (flip != 1 && flip != -1) {
    note_cocos(findings, kFlipKey,
               fmt::format("mote takes this as 1; cocos2d-x multiplies movement by {}. Write 1", flip));
  }

  const auto is_whole = [](const Varied<float>& value) { return value.mean == std::trunc(value.mean); };
  const Orbit& orbit = emitter.orbit;
  if (orbits && !root.text_of(kConfigNameKey).empty() &&
      !(is_whole(orbit.start_radius) && is_whole(orbit.finish_radius) && is_whole(orbit.degrees_per_second))) {
    note_cocos(findings, kConfigNameKey,
               "with this key, cocos2d-x drops the fractions of maxRadius, minRadius and rotatePerSecond");
  }

  if (!trimmed(root.text_of(kTextureDataKey)).empty() && !cocos_reads_data(*root.find(kTextureDataKey))) {
    note_cocos(findings, kTextureDataKey,
               "cocos2d-x reads only a <string> of gzip or zlib data; converting with --embed mends that");
  }
}

}  // namespace mote::io
