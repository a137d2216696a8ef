/// What a value in a file means, which depends a little on whose file it is.
#pragma once

#include <mote/document.hpp>
#include <mote/parameters.hpp>
#include <span>
#include <string>

#include "tree/node.hpp"

namespace mote::io {

/// A scalar as the parameter's type, with a choice as its number. An error has no place.
[[nodiscard]] Result<Value> parse_value(const Parameter& parameter, const Node& node);

/// Gives a node the value, as the kind that suits it best or, if `keep_kind`, as the node's own kind where that will
/// do.
void put_value(Node& node, const Parameter& parameter, const Value& value, bool keep_kind);

struct Meaning {
  Value value;
  std::string doubt{};   ///< What had to be assumed, if anything.
  bool is_void = false;  ///< It is half of a blend pair that does not count.
};

class Dialect {
 public:
  explicit Dialect(Format format);
  /// Within an emitter's dict, which may say which way is up.
  [[nodiscard]] Dialect within(const Node& emitter) const;

  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] bool is_y_down() const { return is_y_down_; }

  /// Of a parameter's node in `dict`, or of its absence if that is null. Not yet mirrored.
  [[nodiscard]] Result<Meaning> meaning(const Parameter& parameter, const Node* node, const Node& dict) const;
  /// What the file must hold to mean `value`.
  [[nodiscard]] Value wording(const Parameter& parameter, Value value) const;

  /// Whether the file's value and the definition's have opposite signs. `fields` are those of the same struct.
  [[nodiscard]] bool mirrors(const Field& field, std::span<const Field> fields, bool is_in_file) const;

 private:
  [[nodiscard]] Value default_of(const Parameter& parameter, const Node& dict) const;

  Format format_;
  bool is_y_down_;
};

[[nodiscard]] inline Value negated(const Value& number) { return 0.0 - std::get<double>(number); }

}  // namespace mote::io
