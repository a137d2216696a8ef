// XML property lists, as Particle Designer, particle2dx and the cocos editors write them.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <mote/parameters.hpp>
#include <utility>

#include "formats/dialects.hpp"
#include "formats/xml.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

struct PlistTag {
  std::string_view name;
  Kind kind;
};

constexpr std::array<PlistTag, 9> kPlistTags{{{"real", Kind::real},
                                              {"integer", Kind::integer},
                                              {"string", Kind::string},
                                              {"true", Kind::boolean},
                                              {"false", Kind::boolean},
                                              {"data", Kind::data},
                                              {"date", Kind::foreign},
                                              {"dict", Kind::dict},
                                              {"array", Kind::list}}};

Result<Node> plist_node(XmlElement& element, std::string_view bytes);

Result<void> read_plist_children(Node& container, XmlElement& element, std::string_view bytes) {
  container.children.reserve(element.children.size() / (container.kind == Kind::dict ? 2 : 1));
  const auto is_key = [](const XmlElement& child) { return same_name(child.name, "key"); };
  std::size_t entry_begin = element.content.begin;
  for (auto child = element.children.begin(); child != element.children.end(); ++child) {
    std::string key;
    if (container.kind == Kind::dict) {
      if (!is_key(*child)) {
        return failure_at(child->line, Problem::bad_syntax,
                          fmt::format("this <{}> has no <key>", excerpt(child->name)));
      }
      key = trimmed(child->text);
      if (child + 1 == element.children.end() || is_key(child[1])) {
        // A key with no value, as when the value has been commented out, holds an empty one.
        const Span none{child->whole.end, child->whole.end};
        container.children.push_back({.key = key, .line = child->line, .place = {.whole = none, .inner = none}});
        continue;
      }
      ++child;
    }
    Result<Node> node = plist_node(*child, bytes);
    if (!node) return tl::make_unexpected(node.error());
    node->key = std::move(key);
    node->place.entry.begin = std::exchange(entry_begin, child->whole.end);
    container.children.push_back(std::move(*node));
  }
  return {};
}

Result<Node> plist_node(XmlElement& element, std::string_view bytes) {
  const auto tag = std::ranges::find_if(kPlistTags, [&](const PlistTag& t) { return same_name(t.name, element.name); });
  const Kind kind = tag != kPlistTags.end() ? tag->kind : Kind::string;
  Node node{.kind = kind, .line = element.line, .place = element.place(kind, bytes)};
  if (node.is_scalar()) {
    node.text = kind == Kind::boolean ? std::string(tag->name) : std::move(element.text);
  } else if (auto read = read_plist_children(node, element, bytes); !read) {
    return tl::make_unexpected(read.error());
  }
  return node;
}

std::string plist_value(const Node& node, const Layout& layout);

std::string plist_child(const Node& container, const Node& child, const Layout& layout) {
  std::string value = layout.line_start + plist_value(child, layout);
  if (container.kind == Kind::list) return value;
  return fmt::format("{}<key>{}</key>{}", layout.line_start, xml_escaped(child.key), value);
}

std::string plist_value(const Node& node, const Layout& layout) {
  if (node.kind == Kind::boolean) return fmt::format("<{}/>", node.text);
  const std::string_view tag = std::ranges::find(kPlistTags, node.kind, &PlistTag::kind)->name;
  std::string content = xml_escaped(node.text);
  for (const Node& child : node.children) content += plist_child(node, child, layout.deeper());
  if (!node.children.empty()) content += layout.line_start;
  return fmt::format("<{0}>{1}</{0}>", tag, content);
}

std::string plist_file(const Node& root) {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
{}
</plist>
)",
                     plist_value(root, {}));
}

Splice respell_plist(const Node& scalar, std::string_view /*original*/) {
  const Place& place = scalar.place;
  const bool has_two_tags = place.inner.end != place.whole.end;
  if (has_two_tags && scalar.kind == place.kind && scalar.kind != Kind::boolean) {
    return {place.inner, xml_escaped(scalar.text)};
  }
  return {place.whole, plist_value(scalar, {})};
}

std::vector<Splice> add_plist_members(const Node& dict, const Layout& layout) {
  Splice splice{{dict.place.inner.end, dict.place.inner.end}, {}};
  for (const Node& member : dict.children) {
    if (member.is_new()) splice.text += plist_child(dict, member, layout);
  }
  return {splice};
}

}  // namespace

Result<ParsedFile> parse_plist(std::string_view bytes, std::size_t start) {
  Result<XmlFile> xml = parse_xml(bytes, start);
  if (!xml) return tl::make_unexpected(xml.error());
  const bool is_wrapped = xml->root.name != "dict" && !xml->root.children.empty();
  Result<Node> root = plist_node(is_wrapped ? xml->root.children.front() : xml->root, bytes);
  if (!root) return tl::make_unexpected(root.error());
  const std::string_view after = trimmed(bytes.substr(xml->root.whole.end));
  const bool starts_well = bytes.starts_with('<') || bytes.starts_with("\xEF\xBB\xBF<");
  const bool ends_well = after.empty() || (after.starts_with("<!--") && after.ends_with("-->"));
  return ParsedFile{Format::plist, std::move(*root), xml->has_comments, !(is_wrapped && starts_well && ends_well)};
}

const Syntax& plist_syntax() {
  static constexpr Syntax kSyntax{plist_file, plist_value, respell_plist, add_plist_members, ""};
  return kSyntax;
}

}  // namespace mote::io
