// Particle Designer's and Starling's pex: an element for each value, or for each vector, colour or texture.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <mote/parameters.hpp>
#include <span>

#include "formats/dialects.hpp"
#include "formats/xml.hpp"

namespace mote::io {
namespace {

/// An attribute, and what it adds to its element's name to make the plist's key.
struct PexPart {
  std::string_view attribute;
  std::string_view suffix;
  std::string_view absent = "0";  ///< Starling reads a missing number as NaN, so every part is written.
};

struct PexGroup {
  std::string_view element;
  std::span<const PexPart> parts;
};

constexpr std::array<PexPart, 2> kPexVector{{{"x", "x"}, {"y", "y"}}};
constexpr std::array<PexPart, 4> kPexColor{{{"red", "Red"}, {"green", "Green"}, {"blue", "Blue"}, {"alpha", "Alpha"}}};
constexpr std::array<PexPart, 2> kPexTexture{{{"name", "FileName", ""}, {"data", "ImageData", ""}}};
constexpr std::array<PexGroup, 8> kPexGroups{{{"sourcePosition", kPexVector},
                                              {"sourcePositionVariance", kPexVector},
                                              {"gravity", kPexVector},
                                              {"startColor", kPexColor},
                                              {"startColorVariance", kPexColor},
                                              {"finishColor", kPexColor},
                                              {"finishColorVariance", kPexColor},
                                              {"texture", kPexTexture}}};

std::string pex_key(std::string_view element, std::string_view attribute) {
  if (same_name(attribute, "value")) return std::string(element);
  for (const PexGroup& group : kPexGroups) {
    for (const PexPart& part : group.parts) {
      if (same_name(part.attribute, attribute)) return std::string(element).append(part.suffix);
    }
  }
  return fmt::format("{}-{}", element, attribute);
}

const PexGroup* pex_group_of(std::string_view key) {
  for (const PexGroup& group : kPexGroups) {
    for (const PexPart& part : group.parts) {
      if (same_name(key, pex_key(group.element, part.attribute))) return &group;
    }
  }
  return nullptr;
}

std::string pex_value(const Node& scalar, const Layout& /*layout*/) {
  if (scalar.kind == Kind::boolean) return scalar.text == "true" ? "1" : "0";
  return xml_escaped(scalar.text);
}

std::string pex_attribute(std::string_view name, std::string_view value) {
  return fmt::format(R"( {}="{}")", name, value);
}

/// The group's new attributes, in the element that has its old ones or else in a new element.
Splice add_pex_group(const Node& root, const PexGroup& group, const Layout& layout) {
  const Node* old_part = nullptr;
  std::string attributes;
  for (const PexPart& part : group.parts) {
    const Node* member = root.find(pex_key(group.element, part.attribute));
    if (member != nullptr && !member->is_new()) {
      if (member->place.spelling == Spelling::fragment) old_part = member;
    } else if (member != nullptr || !part.absent.empty()) {
      attributes += pex_attribute(part.attribute, member != nullptr ? pex_value(*member, layout) : part.absent);
    }
  }
  const std::size_t at = old_part != nullptr ? old_part->place.whole.end : root.place.inner.end;
  if (old_part != nullptr) return {{at, at}, attributes};
  return {{at, at}, fmt::format("{}<{}{}/>", layout.line_start, group.element, attributes)};
}

std::vector<Splice> add_pex_members(const Node& root, const Layout& layout) {
  std::vector<Splice> splices;
  std::vector<const PexGroup*> written;
  for (const Node& member : root.children) {
    if (!member.is_new()) continue;
    if (const PexGroup* group = pex_group_of(member.key)) {
      if (std::ranges::find(written, group) == written.end()) splices.push_back(add_pex_group(root, *group, layout));
      written.push_back(group);
      continue;
    }
    const std::string element = member.key == "particleLifespan" ? "particleLifeSpan" : member.key;
    splices.push_back(
        {{root.place.inner.end, root.place.inner.end},
         fmt::format("{}<{}{}/>", layout.line_start, element, pex_attribute("value", pex_value(member, layout)))});
  }
  return splices;
}

std::string pex_file(const Node& root) {
  std::string elements;
  for (const Splice& splice : add_pex_members(root, {"\n  ", "  "})) elements += splice.text;
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<{0}>{1}\n</{0}>\n", kPexRoot, elements);
}

Splice respell_pex(const Node& scalar, std::string_view /*original*/) {
  return {scalar.place.inner, pex_value(scalar, {})};
}

}  // namespace

Result<ParsedFile> parse_pex(std::string_view bytes, std::size_t start) {
  Result<XmlFile> xml = parse_xml(bytes, start);
  if (!xml) return tl::make_unexpected(xml.error());
  Node root{.kind = Kind::dict, .line = xml->root.line, .place = xml->root.place(Kind::dict, bytes)};
  for (XmlElement& element : xml->root.children) {
    for (XmlAttribute& attribute : element.attributes) {
      const Span quoted{attribute.span.begin - 1, attribute.span.end + 1};
      root.children.push_back({.key = pex_key(element.name, attribute.name),
                               .text = std::move(attribute.value),
                               .line = attribute.line,
                               .place = {.whole = quoted, .inner = attribute.span, .spelling = Spelling::fragment}});
    }
    if (!element.attributes.empty() || element.has_one_tag()) continue;
    // Typed by hand, as <speed>100</speed>; or something of another program's, with elements inside.
    root.children.push_back({.key = std::string(element.name),
                             .kind = element.children.empty() ? Kind::string : Kind::foreign,
                             .text = std::move(element.text),
                             .line = element.line,
                             .place = element.place(Kind::string, bytes)});
  }
  return ParsedFile{Format::pex, std::move(root), xml->has_comments};
}

std::string key_of_part(std::string_view whole, std::string_view part) {
  std::string key = pex_key(whole, part);
  return pex_group_of(key) != nullptr ? key : "";
}

const Syntax& pex_syntax() {
  static constexpr Syntax kSyntax{pex_file, pex_value, respell_pex, add_pex_members, ""};
  return kSyntax;
}

}  // namespace mote::io
