/// The key tree: what every format is translated to. It is ordered, keeps unknown keys, and remembers where in the
/// file each value stood, so that an edited tree can be written back without disturbing anything else.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mote/diagnostic.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace mote::io {

/// Far beyond any real file, and low enough to bound the stack and memory that a hostile one can take.
inline constexpr std::size_t kDeepestNesting = 32;
inline constexpr std::size_t kMostValues = 200'000;

/// Bytes of a file.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::string_view of(std::string_view file) const { return file.substr(begin, end - begin); }
};

enum class Kind : std::uint8_t {
  string,
  integer,
  real,
  boolean,  ///< Its text is `true` or `false`.
  data,     ///< Its text is base64.
  foreign,  ///< A date, a null or the like, whose text means something only to its own format.
  dict,
  list,
};

/// How a value sits in a text file.
enum class Spelling : std::uint8_t {
  own,            ///< By itself.
  fragment,       ///< As a number within a string.
  hex_byte,       ///< As two digits of a colour.
  item_rotation,  ///< By itself, but as the `rotation` of a Felgo item.
};

struct Place {
  Span whole{};  ///< The value with its tags, quotes or brackets.
  Span inner{};  ///< A scalar's text, or from a container's opening to the end of its last child.
  Span entry{};  ///< With its key and the comments before it, but no separator.
  Kind kind = Kind::string;
  Spelling spelling = Spelling::own;
};

struct Node {
  std::string key{};  ///< Empty in a list.
  Kind kind = Kind::string;
  std::string text{};
  std::vector<Node> children{};
  int line = 0;
  Place place{};
  bool changed = false;  ///< The file's bytes no longer give this value.

  [[nodiscard]] bool is_scalar() const { return kind != Kind::dict && kind != Kind::list; }
  [[nodiscard]] bool is_new() const { return place.whole.end == 0; }

  /// The child with this key in any letter case, or null. Of several, the one that `outranks` the rest.
  [[nodiscard]] const Node* find(std::string_view wanted) const;
  [[nodiscard]] Node* find(std::string_view wanted);
  /// The same, adding one of `new_kind` at the end if there is none.
  Node& find_or_add(std::string_view wanted, Kind new_kind);
  /// A child's text; empty if there is no such child.
  [[nodiscard]] std::string_view text_of(std::string_view wanted) const;

  /// Makes this another scalar.
  void assign(Kind new_kind, std::string new_text);
};

/// Whether `later` counts in place of `earlier`: the last wins, but the exact spelling beats any other.
[[nodiscard]] bool outranks(const Node& later, const Node& earlier, std::string_view exact_key);

/// The line of the value at a path, or else of the nearest entry or list around it; 0 if there is none.
[[nodiscard]] int line_at(const Node& root, std::string_view path);

[[nodiscard]] std::string member_path(std::string_view dict_path, std::string_view key);
[[nodiscard]] std::string entry_path(std::string_view list_path, std::size_t index);

[[nodiscard]] tl::unexpected<Diagnostic> failure_at(int line, Problem problem, std::string message);
[[nodiscard]] tl::unexpected<Diagnostic> too_deep(int line);
[[nodiscard]] tl::unexpected<Diagnostic> too_many_values(int line);

}  // namespace mote::io
