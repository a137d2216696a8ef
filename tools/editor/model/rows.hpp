/// Lays the parameter table out as the rows of a form.
#pragma once

#include <cstdint>
#include <mote/parameters.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mote::editor {

enum class RowKind : std::uint8_t {
  single,
  varied,  ///< A mean and its variance.
  pair,    ///< x and y, or width and height.
  color,   ///< Red, green, blue and alpha.
  color_variance,
  blend,  ///< The source and destination factors.
  picture,
  curve,
  gradient,
  palette,
  list,
};

/// Parameters that are read together, and so share a label.
struct Row {
  RowKind kind;
  std::string label;
  std::vector<Field> fields;

  [[nodiscard]] const Parameter& parameter() const { return fields.front().parameter(); }
  /// Whether its label, its group or one of its keys holds `text`, in any letter case.
  [[nodiscard]] bool matches(std::string_view text) const;
};

/// Whether `text` holds `wanted`, in any letter case.
[[nodiscard]] bool mentions(std::string_view text, std::string_view wanted);

/// Every field that is in use, once and in order.
[[nodiscard]] std::vector<Row> rows_of(std::span<const Field> fields);

/// "startParticleSize" and "src_alpha" become "Start particle size" and "Src alpha".
[[nodiscard]] std::string as_words(std::string_view key);

/// What a value that stands for something else means, such as "For ever" for a duration of -1; otherwise empty.
[[nodiscard]] std::string_view meaning_of(const Parameter& parameter, double value);

/// The value after a drag of `pixels` from `start`: a round number, which stops where the usual range does.
[[nodiscard]] double scrubbed(const Parameter& parameter, double start, double pixels, bool fine);

/// A blend by name. Each leaves the empty part of any picture unseen, and fades with the particle's alpha.
struct BlendPreset {
  std::string_view name;
  std::string_view help;
  Blend blend;
  Premultiply premultiply;

  [[nodiscard]] Sprite applied_to(Sprite sprite) const;
};
[[nodiscard]] std::span<const BlendPreset> blend_presets();

/// The preset that the sprite has, or else one that would draw it the same; null if there is none.
[[nodiscard]] const BlendPreset* blend_preset_of(const Sprite& sprite);

}  // namespace mote::editor
