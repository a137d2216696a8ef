// Felgo's JSON: QML properties inside the effect's name, with "#rrggbb" colours and "x, y" vectors.
#include <algorithm>
#include <array>
#include <charconv>
#include <mote/parameters.hpp>

#include "formats/dialects.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

/// A number that is `text`, a part of the whole string's text.
Node felgo_part(const Node& whole, std::string_view suffix, std::string_view text, Spelling spelling) {
  const std::size_t begin = whole.place.whole.begin + 1 + static_cast<std::size_t>(text.data() - whole.text.data());
  const Span span{begin, begin + text.size()};
  return {.key = whole.key + std::string(suffix),
          .kind = Kind::real,
          .text = std::string(text),
          .line = whole.line,
          .place = {.whole = span, .inner = span, .kind = Kind::real, .spelling = spelling}};
}

std::vector<Node> split_felgo_vector(const Node& vector) {
  const std::string_view text = vector.text;
  const std::size_t comma = text.find(", ") != text.npos ? text.find(", ") : text.find(',');
  if (comma == text.npos) return {};
  return {felgo_part(vector, "x", trimmed(text.substr(0, comma)), Spelling::fragment),
          felgo_part(vector, "y", trimmed(text.substr(comma + 1)), Spelling::fragment)};
}

/// QML may put an alpha first, but Felgo has keys of its own for that.
std::vector<Node> split_felgo_color(const Node& color) {
  std::string_view digits = trimmed(color.text);
  if (!digits.starts_with('#') || (digits.size() != 7 && digits.size() != 9)) return {};
  digits.remove_prefix(digits.size() - 6);
  std::vector<Node> channels;
  for (const std::string_view suffix : {"Red", "Green", "Blue"}) {
    unsigned byte = 0;
    const char* const first = &digits.front();
    if (std::from_chars(first, first + 2, byte, 16).ptr != first + 2) return {};
    channels.push_back(felgo_part(color, suffix, digits.substr(0, 2), Spelling::hex_byte));
    channels.back().text = spell_number(static_cast<float>(byte) / 255);
    digits.remove_prefix(2);
  }
  return channels;
}

struct FelgoCompound {
  std::string_view key;
  std::vector<Node> (*split)(const Node&);
  std::string_view first_suffix;
};

constexpr std::array<FelgoCompound, 6> kFelgoCompounds{{{"gravity", split_felgo_vector, "x"},
                                                        {"sourcePositionVariance", split_felgo_vector, "x"},
                                                        {"startColor", split_felgo_color, "Red"},
                                                        {"startColorVariance", split_felgo_color, "Red"},
                                                        {"finishColor", split_felgo_color, "Red"},
                                                        {"finishColorVariance", split_felgo_color, "Red"}}};

/// The place and direction of a Felgo emitter are those of its QML item. Later versions have `angle`.
constexpr std::array<std::array<std::string_view, 2>, 3> kFelgoItemKeys{
    {{"x", "sourcePositionx"}, {"y", "sourcePositiony"}, {"rotation", "angle"}}};

}  // namespace

void translate_felgo(ParsedFile& file, bool was_wrapped, std::string_view bytes) {
  const bool has_hex_color = file.root.text_of("startColor").starts_with('#');
  const bool has_plist_color = file.root.find("startColorRed") != nullptr;
  if (!has_hex_color && (!was_wrapped || has_plist_color)) return;
  file.format = Format::felgo_json;

  std::vector<Node> members;
  for (Node& member : file.root.children) {
    const auto compound = std::ranges::find_if(kFelgoCompounds, [&](const FelgoCompound& candidate) {
      return member.kind == Kind::string && same_name(candidate.key, member.key);
    });
    if (compound != kFelgoCompounds.end()) {
      const bool has_escapes = member.place.whole.of(bytes).size() != member.text.size() + 2;
      const std::vector<Node> parts = has_escapes ? std::vector<Node>{} : compound->split(member);
      members.insert(members.end(), parts.begin(), parts.end());
      if (!parts.empty()) continue;
      // Under a known key it is refused as a bad number; under its own it would be passed over.
      member.key += compound->first_suffix;
    }
    members.push_back(std::move(member));
  }
  file.root.children = std::move(members);

  for (const auto& [item_key, key] : kFelgoItemKeys) {
    Node* member = file.root.find(item_key);
    if (member == nullptr || file.root.find(key) != nullptr) continue;
    member->key = key;
    if (key == "angle") member->place.spelling = Spelling::item_rotation;
  }
}

}  // namespace mote::io
