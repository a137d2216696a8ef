/// Between the bytes of a file and its key tree.
#pragma once

#include <mote/document.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "tree/node.hpp"

namespace mote::io {

struct ParsedFile {
  Format format = Format::plist;
  Node root{.kind = Kind::dict};
  bool has_comments = false;
  bool has_junk = false;        ///< Before or after an XML plist's root, where other programs would refuse it.
  std::vector<Node> outside{};  ///< The other members of a JSON object that wraps the effect.
};

/// Tells the format by content, and passes over anything before or after the root.
[[nodiscard]] Result<ParsedFile> parse_file(std::string_view bytes);

/// The bytes of an edited tree. What has not changed is copied from `original`; a new root needs none.
[[nodiscard]] Result<std::string> write_tree(Format format, const Node& root, std::string_view original);

/// Whether the format has a place for a new top-level key and its value.
[[nodiscard]] bool can_hold(Format format, const Node& member);

[[nodiscard]] inline bool holds_effect(const Node& dict) { return dict.find("maxParticles") != nullptr; }

[[nodiscard]] constexpr bool is_plist(Format format) {
  return format == Format::plist || format == Format::binary_plist;
}

}  // namespace mote::io
