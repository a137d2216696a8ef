/// The one table of parameters, and access through it to any field of a definition by its file key.
#pragma once

#include <cstdint>
#include <limits>
#include <mote/definition.hpp>
#include <mote/diagnostic.hpp>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace mote {

/// What a parameter holds. A choice reads as its number, and is set by number or by name.
using Value = std::variant<double, bool, std::string>;

enum class ParameterType : std::uint8_t { number, integer, boolean, choice, text, list };

/// Who else knows a key.
enum class Origin : std::uint8_t {
  cocos,    ///< cocos2d-x reads it.
  editors,  ///< Some editors write it, and cocos2d-x ignores it.
  mote,     ///< Ours alone.
};

struct Range {
  double min = std::numeric_limits<float>::lowest();
  double max = std::numeric_limits<float>::max();
};

struct Choice {
  std::string_view name;
  int number;
};

struct Parameter;

namespace detail {
struct Storage;

/// Where a parameter lives in its struct.
struct Binding {
  const Storage* storage = nullptr;
  void* (*locate)(void* owner) = nullptr;
  Value (*initial)(const Binding&) = nullptr;
};
}  // namespace detail

/// One row of the table.
struct Parameter {
  std::string_view key;
  std::string_view help;
  std::string_view unit{};
  Range typical{0, 1};  ///< What a slider should span.
  Range allowed{};
  std::span<const Choice> choices{};
  std::span<const Parameter> items{};  ///< The table of a list's entries.
  bool mirrored = false;               ///< Its sign changes when the effect is mirrored top to bottom.
  bool (*in_use)(const void* owner) = nullptr;
  int version = 1;  ///< The `moteVersion` in which the key came. A file that holds the key says at least this.
  Origin origin = Origin::mote;
  std::string_view group{};  ///< Empty within a list's entries.
  ParameterType type = ParameterType::number;
  detail::Binding binding{};

  /// Not for lists, which start empty.
  [[nodiscard]] Value default_value() const { return binding.initial(binding); }
};

/// A parameter of one particular struct. It points into the definition, so it dies when a list above it changes size.
class Field {
 public:
  [[nodiscard]] const Parameter& parameter() const { return *parameter_; }
  /// False if the settings beside it make it pointless, as radius mode does `speed`.
  [[nodiscard]] bool in_use() const;

  /// Not for lists.
  [[nodiscard]] Value get() const;
  /// Integers are truncated. A refused value changes nothing.
  [[nodiscard]] Result<void> set(const Value& value) const;

  /// The number of a list's entries; 0 for anything else.
  [[nodiscard]] std::size_t size() const;
  /// The fields of an entry; `index < size()`.
  [[nodiscard]] std::vector<Field> entry(std::size_t index) const;
  /// Adds an entry of defaults to a list; `index <= size()`. Refused at `allowed.max` entries.
  [[nodiscard]] Result<void> insert(std::size_t index) const;
  /// `index < size()`.
  void erase(std::size_t index) const;

 private:
  friend std::vector<Field> fields_of(EmitterDef& emitter);
  friend std::vector<Field> fields_of(EffectDef& effect);
  Field(const Parameter& parameter, void* owner) : parameter_(&parameter), owner_(owner) {}
  static std::vector<Field> bind(std::span<const Parameter> table, void* owner);
  [[nodiscard]] void* address() const { return parameter_->binding.locate(owner_); }

  const Parameter* parameter_;
  void* owner_;
};

/// An emitter's parameters, group by group.
[[nodiscard]] std::span<const Parameter> emitter_parameters();

/// The key of the list that holds every emitter but the first.
inline constexpr std::string_view kExtraEmittersKey = "extraEmitters";

[[nodiscard]] std::vector<Field> fields_of(EmitterDef& emitter);
/// The top level of a file: the first emitter's fields, then `extraEmitters`.
[[nodiscard]] std::vector<Field> fields_of(EffectDef& effect);

/// One step of a path such as `extraEmitters[0].forces[2].strength`, which may also be written `forces.2.strength`.
using PathStep = std::variant<std::string_view, std::size_t>;
/// The steps point into `path`.
[[nodiscard]] Result<std::vector<PathStep>> split_path(std::string_view path);

/// Letter case does not matter in the path.
[[nodiscard]] Result<Field> find_field(EffectDef& effect, std::string_view path);
/// An index one past a list's end adds an entry. A refused value changes nothing.
[[nodiscard]] Result<void> set_parameter(EffectDef& effect, std::string_view path, const Value& value);

/// Whether two keys or choice names are the same but for ASCII letter case.
[[nodiscard]] bool same_name(std::string_view a, std::string_view b);

}  // namespace mote
