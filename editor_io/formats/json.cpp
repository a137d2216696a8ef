// JSON with the plist's keys, as Particle Designer writes it for Solar2D.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/dialects.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

using Json = nlohmann::json;

/// Whether a string is long and is its own value, with no escape or character to check, as an embedded picture is.
bool is_bulk(std::string_view inside) {
  constexpr std::size_t kLeastBulk = 256;
  const auto needs_decoding = [](unsigned char c) { return c < ' ' || c > '~' || c == '\\'; };
  return inside.size() >= kLeastBulk && std::ranges::count_if(inside, needs_decoding) == 0;
}

/// Strict JSON with everything at the same offsets: comments, commas before a closing bracket, and all other white
/// space have become spaces. People type such commas, and Solar2D takes them.
struct StrictJson {
  std::string text;
  std::vector<Span> bulk;
  bool had_comments = false;

  StrictJson(std::string_view bytes, std::size_t start) : text(bytes) {
    std::size_t last_token = start;
    for (std::size_t at = start; at < text.size(); ++at) {
      const char c = text[at];
      if (c == '\t' || c == '\r' || c == '\n' || c == ' ') {
        text[at] = ' ';
      } else if (const bool is_block = bytes.substr(at, 2) == "/*"; is_block || bytes.substr(at, 2) == "//") {
        const std::size_t last =
            std::min(is_block ? std::min(bytes.find("*/", at + 2), bytes.size()) + 1 : bytes.find_first_of("\r\n", at),
                     bytes.size() - 1);
        text.replace(at, last + 1 - at, last + 1 - at, ' ');
        had_comments = true;
        at = last;
      } else {
        if ((c == '}' || c == ']') && text[last_token] == ',') text[last_token] = ' ';
        last_token = at;
        if (c != '"') continue;
        const Span inside{at + 1, closing_quote(at)};
        if (inside.end < text.size() && is_bulk(inside.of(text))) bulk.push_back(inside);
        at = inside.end;
      }
    }
  }

  /// Past the end if there is none.
  [[nodiscard]] std::size_t closing_quote(std::size_t opening) const {
    for (std::size_t at = text.find('"', opening + 1); at != text.npos; at = text.find('"', at + 1)) {
      const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
      if (backslashes % 2 == 0) return at;
    }
    return text.size();
  }

  /// With the bulk strings emptied, since nlohmann takes longer to read one than its picture takes to decode.
  [[nodiscard]] std::string outline(std::size_t from) const {
    std::string kept;
    for (const Span& inside : bulk) kept += Span{std::exchange(from, inside.end), inside.begin}.of(text);
    return kept.append(text, from);
  }
};

/// Builds the tree from nlohmann's events. They carry no offsets, so each also steps over its token in the text.
class JsonTreeBuilder {
 public:
  JsonTreeBuilder(std::string_view bytes, std::size_t start)
      : json_(bytes, start), lines_(bytes), start_(start), at_(start) {}

  Result<ParsedFile> build() {
    constexpr bool kToTheEnd = false;
    Json::sax_parse(json_.outline(start_), this, Json::input_format_t::json, kToTheEnd);
    return std::move(result_);
  }

  bool null() { return scalar(Kind::foreign); }
  bool boolean(bool /*value*/) { return scalar(Kind::boolean); }
  bool number_integer(Json::number_integer_t /*value*/) { return scalar(Kind::integer); }
  bool number_unsigned(Json::number_unsigned_t /*value*/) { return scalar(Kind::integer); }
  bool number_float(Json::number_float_t /*value*/, const std::string& /*text*/) { return scalar(Kind::real); }
  bool string(std::string& text) { return scalar(Kind::string, &text); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Kind::dict); }
  bool start_array(std::size_t /*size*/) { return open(Kind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& text) {
    key_ = trimmed(whole_string(next_token(), text));
    return true;
  }

  bool parse_error(std::size_t position, const std::string& token, const Json::exception& error) {
    const std::size_t at = start_ + bulk_passed_ + position - 1;
    // nlohmann's message is "[id] parse error at line...: syntax error while parsing... - what is wrong; last read...".
    std::string_view what = error.what();
    if (const std::size_t dash = what.find(" - "); dash != what.npos) what.remove_prefix(dash + 3);
    what = what.substr(0, what.find("; last read"));
    if (what == "invalid literal") what = "numbers must be finite, and text must be in double quotes";
    if (what.ends_with("ill-formed UTF-8 byte")) what = "the text is in another encoding; save the file as UTF-8";
    const bool is_overflow = error.id == 406;
    result_ = failure_at(lines_.line_of(at), is_overflow ? Problem::bad_value : Problem::bad_syntax,
                         at >= bytes_.size() ? "the JSON is never closed; the file may be cut short"
                         : is_overflow       ? fmt::format("{} is too large a number", excerpt(token))
                                             : fmt::format("this is not well-formed JSON: {}", excerpt(what)));
    result_.error().key = excerpt(key_);
    return false;
  }

 private:
  /// A comma ends one entry's place and starts the next one's.
  void skip_gap() {
    at_ = bytes_.find_first_not_of(" :", at_);
    if (bytes_[at_] != ',') return;
    open_.back().children.back().place.entry.end = at_;
    entry_begin_ = at_ + 1;
    at_ = bytes_.find_first_not_of(' ', entry_begin_);
  }

  Span next_token() {
    skip_gap();
    const std::size_t begin = at_;
    if (bytes_[begin] == '"') {
      at_ = json_.closing_quote(begin) + 1;
    } else if (std::string_view("{}[]").find(bytes_[begin]) != std::string_view::npos) {
      ++at_;
    } else {
      at_ = std::min(bytes_.find_first_not_of("0123456789+-.Eaeflnrstu", begin), bytes_.size());
    }
    return {begin, at_};
  }

  /// What nlohmann has read of a string token, or the bulk that it was not shown.
  std::string whole_string(Span token, std::string& read) {
    if (!read.empty()) return std::move(read);
    const std::string_view inside = Span{token.begin + 1, token.end - 1}.of(bytes_);
    bulk_passed_ += inside.size();
    return std::string(inside);
  }

  Node next_node(Kind kind) {
    const Span token = next_token();
    return {.key = std::exchange(key_, {}),
            .kind = kind,
            .line = lines_.line_of(token.begin),
            .place = {.whole = token, .inner = token, .entry = {entry_begin_, token.end}, .kind = kind}};
  }

  bool scalar(Kind kind, std::string* text = nullptr) {
    Node node = next_node(kind);
    node.text = text != nullptr ? whole_string(node.place.whole, *text) : std::string(node.place.whole.of(bytes_));
    return add(std::move(node));
  }

  bool open(Kind kind) {
    Node& node = open_.emplace_back(next_node(kind));
    node.place.inner = {at_, at_};
    entry_begin_ = at_;
    if (open_.size() > kDeepestNesting) result_ = too_deep(node.line);
    return result_.has_value();
  }

  bool close() {
    const Span bracket = next_token();
    Node node = std::move(open_.back());
    open_.pop_back();
    node.place.whole.end = node.place.entry.end = bracket.end;
    if (!open_.empty()) return add(std::move(node));
    result_ = ParsedFile{Format::json, std::move(node), json_.had_comments};
    return true;
  }

  bool add(Node node) {
    if (++values_ > kMostValues) result_ = too_many_values(node.line);
    open_.back().place.inner.end = node.place.whole.end;
    open_.back().children.push_back(std::move(node));
    return result_.has_value();
  }

  StrictJson json_;
  std::string_view bytes_ = json_.text;
  LineCounter lines_;
  std::size_t start_;
  std::size_t at_;
  std::size_t entry_begin_ = 0;
  std::size_t bulk_passed_ = 0;
  std::size_t values_ = 0;
  std::string key_;
  std::vector<Node> open_;

  Result<ParsedFile> result_;
};

/// Makes the effect the root, if the file has it inside a name.
bool unwrap_effect(ParsedFile& file) {
  std::vector<Node>& members = file.root.children;
  const auto wrapped = std::ranges::find_if(members, holds_effect);
  if (holds_effect(file.root) || wrapped == members.end()) return false;
  Node effect = std::move(*wrapped);
  members.erase(wrapped);
  file.outside = std::move(members);
  file.root = std::move(effect);
  return true;
}

/// A pex file that has been turned into JSON has objects, as in "gravity": {"x": 0, "y": 9}.
void spread_objects(Node& root) {
  std::vector<Node> members;
  for (Node& member : root.children) {
    const auto is_part = [&](const Node& part) { return !key_of_part(member.key, part.key).empty(); };
    if (member.children.empty() || !std::ranges::all_of(member.children, is_part)) {
      members.push_back(std::move(member));
      continue;
    }
    for (Node& part : member.children) {
      part.key = key_of_part(member.key, part.key);
      members.push_back(std::move(part));
    }
  }
  root.children = std::move(members);
}

std::string json_string(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_value(const Node& node, const Layout& layout);

std::string json_child(const Node& container, const Node& child, const Layout& layout) {
  const std::string_view colon = layout.line_start.empty() ? ":" : ": ";
  const std::string key = container.kind == Kind::dict ? json_string(child.key).append(colon) : "";
  return layout.line_start + key + json_value(child, layout);
}

std::string json_value(const Node& node, const Layout& layout) {
  if (node.kind == Kind::boolean || node.kind == Kind::foreign) return node.text;
  if (node.kind == Kind::integer || node.kind == Kind::real) {
    // Other formats spell numbers in ways that JSON does not allow.
    if (is_plain_number(node.text) && Json::accept(node.text)) return std::string(trimmed(node.text));
    if (const Result<double> number = parse_number(node.text)) return spell_number(*number);
  }
  if (node.is_scalar()) return json_string(node.text);
  std::string content;
  for (const Node& child : node.children)
    content += (content.empty() ? "" : ",") + json_child(node, child, layout.deeper());
  if (!content.empty()) content += layout.line_start;
  return node.kind == Kind::dict ? '{' + content + '}' : '[' + content + ']';
}

std::string json_file(const Node& root) { return json_value(root, {"\n", "  "}) + '\n'; }

Splice respell_json(const Node& scalar, std::string_view /*original*/) {
  const double number = parse_number(scalar.text).value_or(0);
  if (scalar.place.spelling == Spelling::fragment) return {scalar.place.inner, spell_number(number)};
  if (scalar.place.spelling != Spelling::hex_byte) return {scalar.place.whole, json_value(scalar, {})};
  return {scalar.place.inner, fmt::format("{:02x}", std::lround(255 * std::clamp(number, 0.0, 1.0)))};
}

std::vector<Splice> add_json_members(const Node& dict, const Layout& layout) {
  Splice splice{{dict.place.inner.end, dict.place.inner.end}, {}};
  for (const Node& member : dict.children) {
    if (!member.is_new()) continue;
    splice.text += (&member == &dict.children.front() ? "" : ",") + json_child(dict, member, layout);
  }
  return {splice};
}

}  // namespace

Result<ParsedFile> parse_json(std::string_view bytes, std::size_t start) {
  Result<ParsedFile> file = JsonTreeBuilder(bytes, start).build();
  if (!file) return file;
  const bool was_wrapped = unwrap_effect(*file);
  spread_objects(file->root);
  translate_felgo(*file, was_wrapped, bytes);
  return file;
}

const Syntax& json_syntax() {
  static constexpr Syntax kSyntax{json_file, json_value, respell_json, add_json_members, ","};
  return kSyntax;
}

}  // namespace mote::io
