#include "keys/dialect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/format.hpp"
#include "keys/names.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

const Choice* choice_numbered(const Parameter& parameter, double number) {
  const auto found =
      std::ranges::find_if(parameter.choices, [&](const Choice& choice) { return choice.number == number; });
  return found != parameter.choices.end() ? &*found : nullptr;
}

/// OpenGL's number for each of Cocos Creator 3's.
constexpr std::array<double, 11> kCreator3Factors{0, 1, 770, 772, 771, 773, 768, 774, 769, 775, 776};

bool is_creators_factor(double number) { return number >= 0 && number < kCreator3Factors.size(); }

/// OpenGL refuses a pair whole if either number is no factor, so the author saw the blending that was set before.
bool is_blend_refused(const Parameter& parameter, const Node& dict) {
  return std::ranges::any_of(std::array{"blendFuncSource", "blendFuncDestination"}, [&](std::string_view key) {
    const double number = std::trunc(parse_number(dict.text_of(key)).value_or(0));
    return choice_numbered(parameter, number) == nullptr && !is_creators_factor(number);
  });
}

Meaning blend_meaning(const Parameter& parameter, double number, const Node& dict) {
  const bool is_factor = choice_numbered(parameter, number) != nullptr;
  const std::string fault = fmt::format("{} is not an OpenGL blend factor", number);
  if (is_blend_refused(parameter, dict)) {
    const std::string doubt =
        fault + ", so the pair is taken as ordinary transparency (1, 771); for added light, write 770 and 1";
    return {parameter.default_value(), is_factor || is_creators_factor(number) ? "" : doubt, true};
  }
  if (is_factor) return {number};
  const double taken = kCreator3Factors[static_cast<std::size_t>(number)];
  return {taken, fmt::format("{}; taken as Cocos Creator 3's {}. Write {} to settle it", fault,
                             choice_numbered(parameter, taken)->name, taken)};
}

Kind natural_kind(const Parameter& parameter) {
  switch (parameter.type) {
    case ParameterType::number: return Kind::real;
    case ParameterType::integer: return Kind::integer;
    case ParameterType::boolean: return Kind::boolean;
    case ParameterType::choice: return parameter.origin == Origin::mote ? Kind::string : Kind::integer;
    default: return Kind::string;
  }
}

}  // namespace

Result<Value> parse_value(const Parameter& parameter, const Node& node) {
  if (!node.is_scalar() || node.kind == Kind::foreign) {
    const char* found = node.is_scalar() ? "a null or a date" : "a list or a dict";
    return failure(Problem::bad_value, "",
                   fmt::format("needs {}, not {}", parameter.type == ParameterType::text ? "text" : "a value", found));
  }
  if (parameter.type == ParameterType::text) return node.text;
  if (parameter.type == ParameterType::boolean) return parse_boolean(node.text).map([](bool on) { return Value(on); });
  for (const Choice& choice : parameter.choices) {
    if (same_name(choice.name, trimmed(node.text))) return static_cast<double>(choice.number);
  }
  const Result<double> number =
      node.kind == Kind::boolean ? Result<double>(node.text == "true" ? 1 : 0) : parse_number(node.text);
  // Field::set refuses an unknown name with a list of the choices.
  if (!number && parameter.type == ParameterType::choice) return excerpt(trimmed(node.text));
  if (!number) return tl::make_unexpected(number.error());
  if (parameter.type != ParameterType::number) return std::trunc(*number);
  return std::abs(*number) <= Range{}.max ? static_cast<float>(*number) : *number;
}

void put_value(Node& node, const Parameter& parameter, const Value& value, bool keep_kind) {
  Kind kind = natural_kind(parameter);
  const bool may_keep = keep_kind && !node.is_new();
  const bool was_number = node.kind == Kind::integer || node.kind == Kind::real;
  std::string text;
  if (const auto* words = std::get_if<std::string>(&value)) {
    text = *words;
  } else if (const auto* on = std::get_if<bool>(&value)) {
    const bool as_digit = may_keep && (was_number || (node.kind == Kind::string && is_plain_number(node.text)));
    text = as_digit ? (*on ? "1" : "0") : (*on ? "true" : "false");
    if (as_digit || (may_keep && node.kind == Kind::string)) kind = node.kind;
  } else if (const double number = std::get<double>(value); kind == Kind::string) {
    text = choice_numbered(parameter, number)->name;
  } else {
    text = kind == Kind::real ? spell_number(static_cast<float>(number)) : spell_number(number);
    const bool fits_integer = std::abs(number) < 1e9 && number == std::trunc(number);
    if (may_keep && (node.kind == Kind::integer ? fits_integer : was_number || node.kind == Kind::string))
      kind = node.kind;
  }
  node.assign(kind, std::move(text));
}

Dialect::Dialect(Format format) : format_(format), is_y_down_(!is_plist(format)) {}

Dialect Dialect::within(const Node& emitter) const {
  Dialect inner = *this;
  if (const std::string_view flip = trimmed(emitter.text_of(kFlipKey)); !flip.empty()) {
    inner.is_y_down_ = std::trunc(parse_number(flip).value_or(1)) == -1;
  }
  return inner;
}

Value Dialect::default_of(const Parameter& parameter, const Node& dict) const {
  const std::string_view key = parameter.key;
  if (key == "duration" && (format_ == Format::pex || format_ == Format::felgo_json)) return kForever;
  if (format_ == Format::felgo_json && (key == "startColorAlpha" || key == "finishColorAlpha")) return 1.0;
  if (format_ == Format::json && key == "positionType" && parse_boolean(dict.text_of(kFollowKey)).value_or(false)) {
    return static_cast<double>(PositionType::grouped);
  }
  return parameter.default_value();
}

Result<Meaning> Dialect::meaning(const Parameter& parameter, const Node* node, const Node& dict) const {
  if (node == nullptr) return Meaning{default_of(parameter, dict)};
  if (parameter.type == ParameterType::text && node->kind == Kind::foreign && node->text == "null")
    return Meaning{std::string()};
  if (node->is_scalar() && parameter.type != ParameterType::text && trimmed(node->text).empty()) {
    return Meaning{default_of(parameter, dict), "is empty, so it counts as absent; give it a value"};
  }
  Result<Value> value = parse_value(parameter, *node);
  if (!value) return tl::make_unexpected(value.error());
  if (const auto* number = std::get_if<double>(&*value)) {
    if (parameter.key.starts_with("blendFunc")) return blend_meaning(parameter, *number, dict);
    if (format_ == Format::felgo_json && parameter.key == "duration" && *number == 0) return Meaning{kForever};
  }
  return Meaning{std::move(*value)};
}

Value Dialect::wording(const Parameter& parameter, Value value) const {
  constexpr double kWithinOneTick = 0.001;
  if (format_ != Format::felgo_json || parameter.key != "duration") return value;
  return value == Value(0.0) ? kWithinOneTick : value;
}

bool Dialect::mirrors(const Field& field, std::span<const Field> fields, bool is_in_file) const {
  // An idle default keeps its sign, or every y-down file would seem to have an arc of its own.
  if (!is_y_down_ || (!is_in_file && !field.in_use())) return false;
  const bool is_swirl =
      field.parameter().key == "strength" && fields.front().get() == Value(static_cast<double>(ForceType::vortex));
  return field.parameter().mirrored || is_swirl;
}

}  // namespace mote::io
