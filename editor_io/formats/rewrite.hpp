/// Writing a tree as text, by splicing what has changed into the bytes that it was read from.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tree/node.hpp"

namespace mote::io {

/// The white space of a file, which new text imitates.
struct Layout {
  std::string line_start = "\n";  ///< A line end and the indentation; empty in a file that is all one line.
  std::string step = "\t";        ///< One more level of indentation.

  [[nodiscard]] Layout deeper() const { return {line_start.empty() ? line_start : line_start + step, step}; }
};

struct Splice {
  Span span;
  std::string text;
};

/// How a text format spells things. Each Layout is that of the line on which the text starts.
struct Syntax {
  std::string (*file)(const Node& root);
  std::string (*value)(const Node& node, const Layout& layout);
  /// The least change that gives a scalar its new value.
  Splice (*respell)(const Node& scalar, std::string_view original);
  /// Adds a dict's new members after its old ones.
  std::vector<Splice> (*add_members)(const Node& dict, const Layout& layout);
  std::string_view separator;  ///< Between a list's entries.
};

[[nodiscard]] std::string rewrite(const Syntax& syntax, const Node& root, std::string_view original);

}  // namespace mote::io
