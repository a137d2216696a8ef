/// XML with the place of everything in it. tinyxml2 reads the content; it keeps no offsets, so a scan of the tags does.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tree/node.hpp"

namespace mote::io {

struct XmlAttribute {
  std::string name;
  std::string value;
  Span span;  ///< Between the quotes.
  int line = 0;
};

struct XmlElement {
  std::string_view name{};  ///< Points into the file.
  std::string text{};
  std::vector<XmlAttribute> attributes{};
  std::vector<XmlElement> children{};
  Span whole{};
  Span content{};  ///< Between its tags; at `whole.end` if it has only one.
  int line = 0;

  [[nodiscard]] bool has_one_tag() const { return content.end == whole.end; }
  /// As a Node that holds the element's text or children would have it.
  [[nodiscard]] Place place(Kind kind, std::string_view file) const;
};

struct XmlFile {
  XmlElement root;
  bool has_comments = false;
};

/// Reads the element at `start`, and nothing after it.
[[nodiscard]] Result<XmlFile> parse_xml(std::string_view bytes, std::size_t start);

/// The name at the start of a tag's inside.
[[nodiscard]] std::string_view tag_name(std::string_view inside);
[[nodiscard]] bool is_xml_name(std::string_view name);

/// Text that reads back the same from an element, or from an attribute in either kind of quotes.
[[nodiscard]] std::string xml_escaped(std::string_view text);

}  // namespace mote::io
