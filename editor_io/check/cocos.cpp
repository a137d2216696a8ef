#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mote/files.hpp>
#include <mote/parameters.hpp>

#include "check/cocos_count.hpp"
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

bool has_own_rate(const EmitterDef& emitter) {
  constexpr float kNoticeable = 0.01f;
  const auto pool = static_cast<float>(emitter.max_particles);
  return emitter.emission.rate != 0 && std::abs(emitter.emission.rate * emitter.life.mean - pool) > kNoticeable * pool;
}

bool is_noticeable(CocosCount count) {
  constexpr double kLeastShare = 0.1;
  constexpr double kLeastCount = 0.25;
  return count.without_loss - count.shown >= std::max(kLeastShare * count.without_loss, kLeastCount);
}

/// Such as "about 8 particles after 3 s, not 20".
std::string spell_count(CocosCount count, std::string_view when) {
  const int decimals = count.without_loss - count.shown < 2 ? 1 : 0;
  return fmt::format("about {:.{}f} particles {}, not {:.{}f}", count.shown, decimals, when, count.without_loss,
                     decimals);
}

/// Empty if the loss is too small to see. The loss slows the filling of a pool, so it is often worst early on.
std::string spell_loss(const EmitterDef& emitter) {
  constexpr float kEarly = 3;  // Seconds.
  const CocosCount usual = usual_cocos_count(emitter);
  if (emitter.emission.duration != kForever) return is_noticeable(usual) ? spell_count(usual, "on average") : "";
  const CocosCount early = cocos_count_at(emitter, kEarly);
  if (!is_noticeable(early)) return is_noticeable(usual) ? spell_count(usual, "once it has settled") : "";
  const std::string at_first = spell_count(early, fmt::format("after {} s", kEarly));
  const bool rises = is_noticeable({.shown = early.shown, .without_loss = usual.shown});
  return rises ? fmt::format("{}, and {:.0f} once it has settled", at_first, usual.shown) : at_first;
}

void note_lost_particles(const EmitterDef& emitter, Findings& findings) {
  if (emitter.life.mean < 0) {
    return note_cocos(findings, "particleLifespan",
                      "mote takes a negative lifespan as 0; in cocos2d-x it makes the count of particles negative");
  }
  if (emitter.max_particles == 0 || emitter.max_particles > kMostDrawnByCocos) return;
  const std::string loss = spell_loss(emitter);
  if (loss.empty()) return;

  const bool some_are_born_dead = emitter.life.mean - std::abs(emitter.life.variance) <= 1 / 60.0f;
  const Emission& emission = emitter.emission;
  const bool emits_alike = !has_own_rate(emitter) && emission.continuous && !emission.loop && emission.bursts.empty() &&
                           emission.rate_curve.empty();
  note_cocos(findings, emitter.life.variance != 0 ? "particleLifespanVariance" : "particleLifespan",
             fmt::format("{}cocos2d-x shows {}: {}", emits_alike ? "" : "at its own rate of emission, ", loss,
                         some_are_born_dead ? "some are born dead, and it discards live ones with them; keep the "
                                              "variance below particleLifespan"
                                            : "it discards live ones along with those that die"));
}

void note_target_alpha(Blend blend, Findings& findings) {
  const auto reads_it = [](BlendFactor factor) {
    return factor == BlendFactor::dst_alpha || factor == BlendFactor::one_minus_dst_alpha ||
           factor == BlendFactor::src_alpha_saturate;
  };
  if (!reads_it(blend.source) && !reads_it(blend.destination)) return;
  note_cocos(findings, reads_it(blend.source) ? "blendFuncSource" : "blendFuncDestination",
             "this factor reads the target's alpha, which mote takes as 1; cocos2d-x uses the alpha that earlier "
             "drawing left there, so the look can differ");
}

}  // namespace

void note_cocos_access(const ParsedFile& file, const std::filesystem::path& path, std::span<const Picture> pictures,
                       Findings& findings) {
  if (!is_plist(file.format)) return note_cocos(findings, "", "cocos2d-x loads only plists; convert this file to one");
  if (file.format == Format::binary_plist) {
    note_cocos(findings, "", "cocos2d-x loads a binary plist only on Apple's systems; convert it to a new plist");
  }
  const std::string_view name = trimmed(file.root.text_of(kTextureNameKey));
  const auto is_it = [&](const Picture& picture) { return !picture.file.empty() && is_named(picture, name); };
  const auto found = std::ranges::find_if(pictures, is_it);
  if (found == pictures.end() || !trimmed(file.root.text_of(kTextureDataKey)).empty()) return;
  // cocos2d-x drops the name's folders, which only a forward slash ends.
  const std::filesystem::path sought = path.parent_path() / from_utf8(name.substr(name.rfind('/') + 1));
  if (found->file != sought.lexically_normal() && !is_same_file(found->file, sought)) {
    note_cocos(findings, kTextureNameKey,
               fmt::format("cocos2d-x looks for {} beside the plist, and would not find this picture; converting with "
                           "--embed mends that",
                           excerpt(to_utf8(sought.filename()))));
  }
}

void note_cocos_differences(const EffectDef& definition, Findings& findings) {
  note_ignored_keys(definition, findings);
  const EmitterDef& emitter = definition.emitters.front();
  note_lost_particles(emitter, findings);
  note_target_alpha(emitter.sprite.blend, findings);
  if (has_own_rate(emitter)) {
    note_cocos(findings, "emissionRate", "cocos2d-x ignores this, and emits maxParticles / particleLifespan a second");
  }
  if (emitter.position_type != PositionType::free) {
    note_cocos(findings, "positionType",
               "cocos2d-x ignores this, and plays the effect as Free unless the game says otherwise");
  }
  if (emitter.max_particles > kMostDrawnByCocos) {
    note_cocos(findings, "maxParticles",
               fmt::format("cocos2d-x can draw only {} particles of one emitter", kMostDrawnByCocos));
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
