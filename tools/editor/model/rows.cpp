#include "editor/model/rows.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <tuple>
#include <utility>

namespace mote::editor {
namespace {

/// For the rows whose first key would mislead, or say too much, if it were only split into words.
constexpr auto kRowLabels = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"particleLifespan", "Lifespan"},
    {"emitterType", "Motion"},
    {"emitterName", "Name"},
    {"sourcePositionx", "Start position"},
    {"sourcePositionVariancex", "Scatter"},
    {"emissionRate", "Rate"},
    {"continuousEmission", "Continuous"},
    {"smoothEmission", "Smooth"},
    {"emissionPerDistance", "Per distance"},
    {"emissionShape", "Shape"},
    {"shapeMaskFileName", "Mask"},
    {"shapeEdge", "Edge only"},
    {"radialAcceleration", "Radial accel."},
    {"tangentialAcceleration", "Tangential accel."},
    {"rotationIsDir", "Face launch"},
    {"maxRadius", "Start radius"},
    {"minRadius", "Finish radius"},
    {"rotatePerSecond", "Orbit speed"},
    {"startParticleSize", "Start size"},
    {"finishParticleSize", "Finish size"},
    {"rotationStart", "Start rotation"},
    {"rotationEnd", "Finish rotation"},
    {"startColorRed", "Start colour"},
    {"finishColorRed", "Finish colour"},
    {"startColorVarianceRed", "Start variance"},
    {"finishColorVarianceRed", "Finish variance"},
    {"colorGradient", "Gradient"},
    {"inheritColor", "Inherit colour"},
    {"textureFileName", "Texture"},
    {"textureFilter", "Filter"},
    {"textureRegionx", "Region corner"},
    {"textureRegionWidth", "Region size"},
    {"blendFuncSource", "Blend"},
    {"premultiplyAlpha", "Premultiply"},
    {"flipbookColumns", "Columns, rows"},
    {"subEmitters", "Triggers"},
    {"red", "Colour"},
    {"x", "Position"},
    {"x2", "End"},
});

struct Meaning {
  std::string_view key;
  double value;
  std::string_view words;
};
constexpr auto kMeanings = std::to_array<Meaning>({
    {"duration", kForever, "For ever"},
    {"emissionRate", 0, "Automatic"},
    {"finishParticleSize", kSameAsStart, "As at start"},
    {"minRadius", kSameAsStart, "As at start"},
    {"flipbookFrames", 0, "All"},
    {"trailLength", 0, "No trail"},
    {"maxDistance", 0, "Automatic"},
});

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return lower;
}

RowKind kind_of_list(const Parameter& list) {
  const std::string_view first = list.items.front().key;
  const std::string_view last = list.items.back().key;
  if (last == "alpha") return first == "time" ? RowKind::gradient : RowKind::palette;
  return first == "time" && last == "value" ? RowKind::curve : RowKind::list;
}

/// The kind of the row that starts with `key`, and how many fields it takes.
std::pair<RowKind, std::size_t> kind_of_row(const Parameter& parameter, std::string_view next_key) {
  if (parameter.type == ParameterType::list) return {kind_of_list(parameter), 1};
  const std::string key = in_lower_case(parameter.key);
  const std::string next = in_lower_case(next_key);
  const auto then = [&](std::string_view first, std::string_view second) {
    return key.ends_with(first) && next == key.substr(0, key.size() - first.size()).append(second);
  };
  if (then("red", "green")) return {key.ends_with("variancered") ? RowKind::color_variance : RowKind::color, 4};
  if (then("x", "y") || then("x2", "y2") || then("width", "height") || then("columns", "rows")) {
    return {RowKind::pair, 2};
  }
  if (then("", "variance") || then("eration", "variance")) return {RowKind::varied, 2};
  if (then("source", "destination")) return {RowKind::blend, 2};
  return {key.ends_with("filename") ? RowKind::picture : RowKind::single, 1};
}

std::string label_of_row(const Parameter& parameter, RowKind kind) {
  for (const auto& [key, label] : kRowLabels) {
    if (key == parameter.key) return std::string(label);
  }
  std::string_view key = parameter.key;
  if (kind == RowKind::pair && !key.ends_with('x')) return "Size";
  if (kind == RowKind::pair) key.remove_suffix(1);
  // Under the heading "Trail", trailWidth is just "Width".
  const std::string group = in_lower_case(parameter.group);
  if (kind != RowKind::curve && key.size() > group.size() && key.starts_with(group)) key.remove_prefix(group.size());
  return as_words(key);
}

}  // namespace

bool mentions(std::string_view text, std::string_view wanted) {
  return in_lower_case(text).find(in_lower_case(wanted)) != std::string::npos;
}

bool Row::matches(std::string_view text) const {
  return mentions(label, text) || mentions(parameter().group, text) ||
         std::ranges::any_of(fields, [&](const Field& field) { return mentions(field.parameter().key, text); });
}

std::vector<Row> rows_of(std::span<const Field> all) {
  std::vector<Field> used;
  std::ranges::copy_if(all, std::back_inserter(used), &Field::in_use);
  std::vector<Row> rows;
  for (std::span<const Field> rest = used; !rest.empty();) {
    const Parameter& first = rest.front().parameter();
    const auto [kind, count] = kind_of_row(first, rest.size() > 1 ? rest[1].parameter().key : "");
    const auto fields = rest.first(count);
    rows.push_back({kind, label_of_row(first, kind), {fields.begin(), fields.end()}});
    rest = rest.subspan(count);
  }
  return rows;
}

std::string as_words(std::string_view key) {
  std::string words;
  for (const char letter : key) {
    if (!words.empty() && (letter == '_' || (letter >= 'A' && letter <= 'Z'))) words += ' ';
    if (letter != '_') words += letter;
  }
  words = in_lower_case(words);
  if (!words.empty()) words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
  return words;
}

std::string_view meaning_of(const Parameter& parameter, double value) {
  for (const Meaning& meaning : kMeanings) {
    if (meaning.key == parameter.key && meaning.value == value) return meaning.words;
  }
  return {};
}

double scrubbed(const Parameter& parameter, double start, double pixels, bool fine) {
  constexpr double kPixelsAcrossRange = 300;
  constexpr double kWidestEvenRange = 1e4;
  const Range typical = parameter.typical;
  // A force's strength may be 1 or 100,000, so it moves in proportion to itself.
  const double width = typical.max - typical.min;
  const double span = width > kWidestEvenRange ? 3 * std::max(std::abs(start), 1.0) : width;
  const double per_pixel = span / kPixelsAcrossRange / (fine ? 10 : 1);
  const double steps_per_unit =
      parameter.type == ParameterType::integer ? 1 : std::pow(10, -std::round(std::log10(per_pixel)));
  double value = std::round((start + pixels * per_pixel) * steps_per_unit) / steps_per_unit;

  if (value < 0 && !meaning_of(parameter, -1).empty()) return -1;
  if (typical.min >= 0 && start >= 0) value = std::max(value, 0.0);
  if (typical.min == 0 && typical.max == 1 && start <= 1) value = std::min(value, 1.0);
  return std::clamp(value, parameter.allowed.min, parameter.allowed.max) + 0.0;  // Adding 0 turns -0 into 0.
}

Sprite BlendPreset::applied_to(Sprite sprite) const {
  sprite.blend = blend;
  sprite.premultiply = premultiply;
  return sprite;
}

std::span<const BlendPreset> blend_presets() {
  using enum BlendFactor;
  using enum Premultiply;
  // Normal and Additive need no key of ours, and so look the same in cocos2d-x.
  static constexpr auto kPresets = std::to_array<BlendPreset>({
      {"Normal", "Covers what is behind: smoke, snow, debris.", {one, one_minus_src_alpha}, automatic},
      {"Normal, dark edges",
       "Applies the texture's alpha twice, which darkens its soft edges.",
       {src_alpha, one_minus_src_alpha},
       texture},
      {"Additive", "Adds light: fire, sparks, magic.", {src_alpha, one}, automatic},
      {"Additive, full", "Adds light, and does not thin the edges of a coloured picture.", {one, one}, both},
      {"Screen", "Lightens, without burning out to white as quickly.", {one, one_minus_src_color}, both},
      {"Multiply", "Darkens what is behind: shadows, stains.", {dst_color, one_minus_src_alpha}, both},
  });
  return kPresets;
}

const BlendPreset* blend_preset_of(const Sprite& sprite) {
  const auto presets = blend_presets();
  const auto look_of = [](const Sprite& each) {
    const Material material = material_of(each);
    return std::tuple(material.blend, material.premultiply_color, material.texture->alpha());
  };
  auto found = std::ranges::find(presets, sprite, [&](const BlendPreset& each) { return each.applied_to(sprite); });
  if (found == presets.end()) {
    found = std::ranges::find(presets, look_of(sprite),
                              [&](const BlendPreset& each) { return look_of(each.applied_to(sprite)); });
  }
  return found == presets.end() ? nullptr : &*found;
}

}  // namespace mote::editor
