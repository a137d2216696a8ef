#include "formats/xml.hpp"

#include <fmt/format.h>
#include <tinyxml2.h>

#include <algorithm>
#include <array>

#include "tree/text.hpp"

namespace mote::io {
namespace {

/// tinyxml2 compares each attribute with all before it.
constexpr std::size_t kMostAttributes = 64;

/// Finds where elements and attribute values lie, and holds the file to the limits before tinyxml2 takes any memory.
class TagScanner {
 public:
  TagScanner(std::string_view bytes, std::size_t start) : bytes_(bytes), lines_(bytes), at_(start) {}

  /// From the `<` that opens the element.
  Result<XmlElement> element(std::size_t depth) {
    XmlElement found{.name = tag_name(bytes_.substr(at_ + 1)), .whole = {at_, at_}, .line = lines_.line_of(at_)};
    if (depth > kDeepestNesting) return too_deep(found.line);
    if (!is_xml_name(found.name)) return mistake("this < starts no tag; in text, write &lt;");
    if (auto opened = opening_tag(found); !opened) return tl::make_unexpected(opened.error());
    found.content = {at_, at_};
    if (bytes_[at_ - 2] != '/') {
      if (auto closed = content(found, depth); !closed) return tl::make_unexpected(closed.error());
    }
    found.whole.end = at_;
    return found;
  }

  [[nodiscard]] bool saw_comment() const { return saw_comment_; }

 private:
  Result<void> opening_tag(XmlElement& found) {
    while (true) {
      at_ = bytes_.find_first_of("<>\"'", at_ + 1);
      if (at_ == bytes_.npos) return never_closed(found);
      if (bytes_[at_] == '<') return mistake(fmt::format("<{} lacks its > or a quote", excerpt(found.name)));
      if (bytes_[at_] == '>') break;
      const Span value{at_ + 1, bytes_.find(bytes_[at_], at_ + 1)};
      if (value.end == bytes_.npos) return never_closed(found);
      if (found.attributes.size() == kMostAttributes) {
        return failure_at(found.line, Problem::over_limit,
                          fmt::format("an element can have {} attributes at most", kMostAttributes));
      }
      found.attributes.push_back({.name = {}, .value = {}, .span = value, .line = lines_.line_of(at_)});
      if (auto sound = pass_text(value.end); !sound) return sound;
    }
    ++at_;
    pieces_ += found.attributes.size();
    return {};
  }

  Result<void> content(XmlElement& found, std::size_t depth) {
    while (true) {
      if (++pieces_ > 4 * kMostValues) return too_many_values(lines_.line_of(at_));
      const std::size_t next = bytes_.find('<', at_);
      if (next == bytes_.npos) return never_closed(found);
      if (auto sound = pass_text(next); !sound) return sound;
      const std::string_view rest = bytes_.substr(at_);
      if (rest.starts_with("</")) return closing_tag(found);
      if (rest.starts_with("<!") || rest.starts_with("<?")) {
        const bool is_comment = rest.starts_with("<!--");
        const std::string_view ending = is_comment ? "-->" : rest.starts_with("<![CDATA[") ? "]]>" : ">";
        const std::size_t length = rest.find(ending, is_comment ? 4 : 2);
        if (length == rest.npos) return mistake(fmt::format("no {} ends what starts here", ending));
        at_ += length + ending.size();
        saw_comment_ = saw_comment_ || is_comment;
        continue;
      }
      if (rest.size() == 1) return never_closed(found);
      Result<XmlElement> child = element(depth + 1);
      if (!child) return tl::make_unexpected(child.error());
      found.children.push_back(std::move(*child));
    }
  }

  Result<void> closing_tag(XmlElement& found) {
    const std::size_t end = bytes_.find('>', at_);
    if (end == bytes_.npos) return never_closed(found);
    const std::string_view name = trimmed(Span{at_ + 2, end}.of(bytes_));
    if (name != found.name) {
      return mistake(
          fmt::format("</{}> cannot close the <{}> of line {}", excerpt(name), excerpt(found.name), found.line));
    }
    found.content.end = at_;
    at_ = end + 1;
    return {};
  }

  /// tinyxml2 searches all the remaining text for the end of each character reference.
  Result<void> pass_text(std::size_t end) {
    constexpr std::size_t kLongestReference = 12;
    const std::string_view text = bytes_.substr(0, end);
    for (at_ = text.find("&#", at_); at_ != text.npos; at_ = text.find("&#", at_ + 1)) {
      if (text.substr(at_, kLongestReference).find(';') == text.npos) return mistake("write & as &amp;");
    }
    at_ = end;
    return {};
  }

  tl::unexpected<Diagnostic> mistake(std::string message) {
    return failure_at(lines_.line_of(at_), Problem::bad_syntax, std::move(message));
  }

  static tl::unexpected<Diagnostic> never_closed(const XmlElement& found) {
    return failure_at(found.line, Problem::bad_syntax,
                      fmt::format("<{}> is never closed; the file may be cut short", excerpt(found.name)));
  }

  std::string_view bytes_;
  LineCounter lines_;
  std::size_t at_;
  std::size_t pieces_ = 0;
  bool saw_comment_ = false;
};

/// Copies the text of `parsed` into the scanned element. False if the two do not have the same shape.
bool fill_in(XmlElement& element, const tinyxml2::XMLElement& parsed) {
  const tinyxml2::XMLAttribute* given = parsed.FirstAttribute();
  for (XmlAttribute& attribute : element.attributes) {
    if (given == nullptr) return false;
    attribute.name = given->Name();
    attribute.value = given->Value();
    given = given->Next();
  }
  auto child = element.children.begin();
  for (const tinyxml2::XMLNode* node = parsed.FirstChild(); node != nullptr; node = node->NextSibling()) {
    if (node->ToText() != nullptr) element.text += node->Value();
    if (node->ToElement() == nullptr) continue;
    if (child == element.children.end() || !fill_in(*child, *node->ToElement())) return false;
    ++child;
  }
  return child == element.children.end();
}

}  // namespace

Place XmlElement::place(Kind kind, std::string_view file) const {
  Place found{.whole = whole, .inner = {content.begin, content.begin}, .entry = whole, .kind = kind};
  if (kind == Kind::dict || kind == Kind::list) {
    if (!children.empty()) found.inner.end = children.back().whole.end;
  } else {
    found.inner = content;
    // Spaces around a number are the file's layout, and comments before it are not part of it.
    for (std::string_view rest = content.of(file); kind != Kind::string;) {
      rest = trimmed(rest);
      found.inner.begin = static_cast<std::size_t>(rest.data() - file.data());
      found.inner.end = found.inner.begin + trimmed(rest.substr(0, rest.find("<!--"))).size();
      if (!rest.starts_with("<!--")) break;
      rest.remove_prefix(std::min(rest.find("-->", 4), rest.size() - 3) + 3);
    }
  }
  return found;
}

Result<XmlFile> parse_xml(std::string_view bytes, std::size_t start) {
  TagScanner scanner(bytes, start);
  Result<XmlElement> root = scanner.element(0);
  if (!root) return tl::make_unexpected(root.error());

  tinyxml2::XMLDocument document;
  const std::string_view text = root->whole.of(bytes);
  if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS || document.RootElement() == nullptr ||
      !fill_in(*root, *document.RootElement())) {
    const bool in_attribute = document.ErrorID() == tinyxml2::XML_ERROR_PARSING_ATTRIBUTE;
    return failure_at(root->line + std::max(document.ErrorLineNum(), 1) - 1, Problem::bad_syntax,
                      in_attribute ? R"(write each attribute once, as name="value")" : "this is not well-formed XML");
  }
  const bool has_comments = scanner.saw_comment() || bytes.substr(0, start).find("<!--") != bytes.npos;
  return XmlFile{std::move(*root), has_comments};
}

std::string_view tag_name(std::string_view inside) { return inside.substr(0, inside.find_first_of(" \t\r\n/><")); }

bool is_xml_name(std::string_view name) {
  const auto starts = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
  };
  const auto continues = [&](char c) {
    return starts(c) || (c >= '0' && c <= '9') || c == '-' || c == '.' || c == ':';
  };
  constexpr std::size_t kLongestName = 256;  // A pex element's name goes into the key of each attribute.
  return !name.empty() && name.size() <= kLongestName && starts(name.front()) && std::ranges::all_of(name, continues);
}

std::string xml_escaped(std::string_view text) {
  const bool is_blank = trimmed(text).empty();  // Parsers drop such text.
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      case '\'': escaped += "&apos;"; break;
      default:
        if (is_blank || static_cast<unsigned char>(c) < ' ') {
          escaped += kSpaces.find(c) != kSpaces.npos ? fmt::format("&#{};", int{c}) : "?";
        } else {
          escaped += c;
        }
    }
  }
  return escaped;
}

}  // namespace mote::io
