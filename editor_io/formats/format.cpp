#include "formats/format.hpp"

#include <fmt/format.h>

#include <mote/files.hpp>
#include <mote/parameters.hpp>

#include "formats/dialects.hpp"
#include "formats/xml.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

[[maybe_unused]] tl::unexpected<Diagnostic> not_built(std::string_view format, std::string_view option) {
  return failure(Problem::unsupported, "",
                 fmt::format("this mote was built without {}; turn on {}, or use an XML plist", format, option));
}

Result<ParsedFile> parse_json_if_built([[maybe_unused]] std::string_view bytes, [[maybe_unused]] std::size_t start) {
#ifdef MOTE_WITH_JSON
  if (trimmed(bytes.substr(0, start)).ends_with('[')) {
    return failure(Problem::not_an_effect, "", "this JSON file is a list, not a particle effect");
  }
  return parse_json(bytes, start);
#else
  return not_built("JSON", "MOTE_WITH_JSON");
#endif
}

Result<ParsedFile> parse_text(std::string_view bytes) {
  // UTF-16, pictures and archives all have a zero byte early on. Further in, any bytes may look like a root.
  constexpr std::size_t kHeaderBytes = 32;
  if (bytes.substr(0, kHeaderBytes).find('\0') != bytes.npos) {
    return failure_at(
        1, Problem::unsupported,
        "this is no plist, pex or JSON in UTF-8; if it is one in UTF-16 or another encoding, save it as UTF-8");
  }

  bool is_other_xml = false;
  for (std::size_t at = bytes.find_first_of("<{"); at != bytes.npos; at = bytes.find_first_of("<{", at + 1)) {
    const std::string_view rest = bytes.substr(at);
    if (rest.starts_with("<!--")) {
      at = std::min(bytes.find("-->", at), bytes.size());
    } else if (rest.starts_with('<')) {
      const std::string_view name = tag_name(rest.substr(1, kPexRoot.size() + 1));
      if (same_name(name, "plist") || name == "dict") return parse_plist(bytes, at);
      if (same_name(name, kPexRoot)) return parse_pex(bytes, at);
      is_other_xml = is_other_xml || is_xml_name(name);
    } else if (const std::size_t next = rest.find_first_not_of(kSpaces, 1); next != rest.npos && rest[next] == '"') {
      return parse_json_if_built(bytes, at);
    }
  }
  if (trimmed(bytes).empty()) return failure_at(1, Problem::bad_syntax, "the file is empty");
  if (is_other_xml) {
    return failure_at(1, Problem::not_an_effect,
                      "this is no particle effect: it has no <plist> or <particleEmitterConfig>");
  }
  if (const std::size_t brace = bytes.find('{'); brace != bytes.npos) return parse_json_if_built(bytes, brace);
  return failure_at(1, Problem::bad_syntax, "the file is not a plist, pex or JSON file, or it is cut short");
}

}  // namespace

Result<ParsedFile> parse_file(std::string_view bytes) {
  if (!bytes.starts_with("bplist")) return parse_text(bytes);
#ifdef MOTE_WITH_BINARY_PLIST
  return parse_binary_plist(bytes);
#else
  return not_built("binary plists", "MOTE_WITH_BINARY_PLIST");
#endif
}

bool can_hold(Format format, const Node& member) {
  return format != Format::pex || (member.is_scalar() && is_xml_name(member.key));
}

Result<std::string> write_tree(Format format, const Node& root, std::string_view original) {
  for (const Node& member : root.children) {
    if ((member.is_new() || member.changed) && !can_hold(format, member)) {
      return failure(Problem::cannot_hold, member.key, "a pex file cannot hold a list; convert it to a plist first");
    }
    if (member.changed && member.place.spelling == Spelling::hex_byte) {
      if (const double channel = parse_number(member.text).value_or(0); channel < 0 || channel > 1) {
        return failure(Problem::cannot_hold, member.key,
                       "a Felgo colour runs from 0 to 1; convert it to a plist first");
      }
    }
  }
  switch (format) {
    case Format::plist: return rewrite(plist_syntax(), root, original);
    case Format::pex: return rewrite(pex_syntax(), root, original);
    case Format::binary_plist:
#ifdef MOTE_WITH_BINARY_PLIST
      return write_binary_plist(root);
#else
      return not_built("binary plists", "MOTE_WITH_BINARY_PLIST");
#endif
    case Format::json:
    case Format::felgo_json: break;
  }
#ifdef MOTE_WITH_JSON
  return rewrite(json_syntax(), root, original);
#else
  return not_built("JSON", "MOTE_WITH_JSON");
#endif
}

}  // namespace mote::io

std::optional<mote::Format> mote::format_for(const std::filesystem::path& path) {
  const std::string extension = to_utf8(path.extension());
  if (same_name(extension, ".plist")) return Format::plist;
  if (same_name(extension, ".pex")) return Format::pex;
  if (same_name(extension, ".json")) return Format::json;
  return std::nullopt;
}
