#include "keys/store.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "keys/dialect.hpp"
#include "keys/item_rotation.hpp"
#include "keys/names.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

using Fields = std::vector<Field>;

std::size_t hash_of(const Field& field) {
  if (field.parameter().type != ParameterType::list) return std::hash<Value>{}(field.get());
  std::size_t hash = field.size();
  for (std::size_t index = 0; index < field.size(); ++index) {
    for (const Field& inner : field.entry(index)) hash = hash * 31 + hash_of(inner);
  }
  return hash;
}

std::vector<std::vector<std::size_t>> entry_hashes(const Field& list) {
  std::vector<std::vector<std::size_t>> entries(list.size());
  for (std::size_t index = 0; index < entries.size(); ++index) {
    for (const Field& field : list.entry(index)) entries[index].push_back(hash_of(field));
  }
  return entries;
}

/// For each wanted entry, the old one that it comes from, if any. The most alike pair off first, then the nearest.
std::vector<std::optional<std::size_t>> match_entries(const Field& before, const Field& wanted) {
  const auto olds = entry_hashes(before);
  const auto news = entry_hashes(wanted);
  std::vector<std::tuple<std::size_t, std::size_t, std::size_t, std::size_t>> pairs;
  for (std::size_t from = 0; from < olds.size(); ++from) {
    for (std::size_t to = 0; to < news.size(); ++to) {
      std::size_t differences = 0;
      for (std::size_t key = 0; key < olds[from].size(); ++key)
        differences += olds[from][key] != news[to][key] ? 1U : 0U;
      pairs.emplace_back(differences, std::max(from, to) - std::min(from, to), from, to);
    }
  }
  std::ranges::sort(pairs);
  std::vector<std::optional<std::size_t>> sources(news.size());
  std::vector<bool> is_taken(olds.size());
  for (const auto& [differences, distance, from, to] : pairs) {
    if (is_taken[from] || sources[to]) continue;
    sources[to] = from;
    is_taken[from] = true;
  }
  return sources;
}

/// Whether other programs would read the node as we do.
bool is_plainly_spelled(const Parameter& parameter, const Node& node, const Value& value) {
  if (parameter.type == ParameterType::text) return node.kind == Kind::string;
  if (parameter.type == ParameterType::boolean) return node.kind == Kind::boolean;
  if (parameter.type == ParameterType::choice && parameter.origin == Origin::mote) return !is_plain_number(node.text);
  // cocos2d-x takes a real for a whole number, but not every reader of pex does.
  const bool may_be_real = parameter.type == ParameterType::number || !node.is_new();
  return (node.kind == Kind::integer || (node.kind == Kind::real && may_be_real)) && is_plain_number(node.text) &&
         parse_value(parameter, node) == value;
}

bool has_default_blend(const Fields& emitter) {
  return std::ranges::all_of(emitter, [](const Field& field) {
    return !field.parameter().key.starts_with("blendFunc") || field.get() == field.parameter().default_value();
  });
}

class DefinitionWriter {
 public:
  explicit DefinitionWriter(Coverage coverage) : is_complete_(coverage == Coverage::complete) {}

  enum class Role : std::uint8_t { top, old_entry, new_entry };

  /// `before` is empty for a new entry.
  Result<void> store_dict(Node& dict, const Dialect& dialect, const Fields& before, const Fields& wanted,
                          Role role) const {
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      const Field& field = wanted[index];
      Result<void> stored = field.parameter().type == ParameterType::list
                                ? store_list(dict, dialect, before.empty() ? nullptr : &before[index], field)
                                : store_scalar(dict, dialect, field, wanted, is_required(field, wanted, role));
      if (!stored) return stored;
    }
    return {};
  }

 private:
  [[nodiscard]] bool is_required(const Field& field, const Fields& fields, Role role) const {
    if (role == Role::top) return is_complete_ && field.parameter().origin == Origin::cocos;
    // A point, a colour or a key of a curve is easier to read whole, but that is no reason to raise the version.
    constexpr std::size_t kFewKeys = 5;
    return role == Role::new_entry && field.parameter().version == 1 &&
           (field.parameter().key == "type" || (fields.size() <= kFewKeys && field.in_use()));
  }

  Result<void> store_scalar(Node& dict, const Dialect& dialect, const Field& field, const Fields& fields,
                            bool is_required) const {
    const Parameter& parameter = field.parameter();
    const auto in_the_files_terms = [&](bool is_in_file) {
      return dialect.mirrors(field, fields, is_in_file) ? negated(field.get()) : field.get();
    };
    const Node* node = dict.find(parameter.key);
    const Value value = in_the_files_terms(node != nullptr);
    const Result<Meaning> meaning = dialect.meaning(parameter, node, dict);
    const bool is_placeholder = !meaning && !field.in_use() && value == parameter.default_value();
    // Neither half of a void blend pair can change alone.
    const bool is_stuck = meaning && meaning->is_void && !has_default_blend(fields);
    const bool reads_right = is_placeholder || (meaning && meaning->value == value && !is_stuck);
    if (reads_right && (node == nullptr ? !is_required : !is_complete_ || is_plainly_spelled(parameter, *node, value)))
      return {};

    if (Result<void> fits = check_text(parameter.key, value); !fits && !reads_right) return fits;
    put_value(dict.find_or_add(parameter.key, Kind::string), parameter,
              dialect.wording(parameter, in_the_files_terms(true)), !is_complete_);
    return {};
  }

  Result<void> store_list(Node& dict, const Dialect& dialect, const Field* before, const Field& wanted) const {
    const Parameter& parameter = wanted.parameter();
    if (wanted.size() == 0 && dict.find(parameter.key) == nullptr) return {};
    Node& list = dict.find_or_add(parameter.key, Kind::list);
    if (list.kind != Kind::list) list.assign(Kind::list, "");

    std::vector<std::optional<std::size_t>> sources(wanted.size());
    if (before != nullptr) sources = match_entries(*before, wanted);
    std::vector<Node> entries;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      const bool is_old = sources[index] && list.children[*sources[index]].kind == Kind::dict;
      Node& entry = entries.emplace_back(is_old ? std::move(list.children[*sources[index]]) : Node{.kind = Kind::dict});
      const Dialect inner = parameter.key == kExtraEmittersKey ? dialect.within(entry) : dialect;
      Result<void> stored = store_dict(entry, inner, is_old ? before->entry(*sources[index]) : Fields{},
                                       wanted.entry(index), is_old ? Role::old_entry : Role::new_entry);
      if (!stored) {
        stored.error().key = member_path(entry_path(parameter.key, index), stored.error().key);
        return stored;
      }
    }
    list.children = std::move(entries);
    return {};
  }

  bool is_complete_;
};

}  // namespace

Result<void> check_text(std::string_view key, const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr || is_plain_text(*text)) return {};
  return failure(Problem::bad_value, std::string(key), "needs UTF-8 text with no control characters");
}

Result<void> store_definition(Node& root, Format format, EffectDef before, EffectDef wanted, Coverage coverage) {
  undo_item_rotation(root, wanted.emitters.front());
  // Solar2D knows only this key, and it must not contradict ours.
  const bool follows = wanted.emitters.front().position_type == PositionType::grouped;
  const bool is_retyped = wanted.emitters.front().position_type != before.emitters.front().position_type;
  if (format == Format::json && (is_retyped || coverage == Coverage::complete) &&
      (follows || root.find(kFollowKey) != nullptr)) {
    root.find_or_add(kFollowKey, Kind::boolean).assign(Kind::boolean, follows ? "true" : "false");
  }
  return DefinitionWriter(coverage).store_dict(root, Dialect(format).within(root), fields_of(before), fields_of(wanted),
                                               DefinitionWriter::Role::top);
}

void stamp_version(Node& root) {
  const int needed = version_needed(root);
  if (Node* version = root.find(kVersionKey)) {
    const Result<double> stated = parse_number(version->text);
    const bool is_too_low = stated && *stated < needed && needed > 1;
    const bool is_too_high = stated && *stated > needed && !version->changed;  // Unless the user has just set it.
    if (is_too_low || is_too_high) version->assign(version->kind, std::to_string(needed));
    return;
  }
  const KeyTable keys;
  const auto first_of_ours = std::ranges::find_if(root.children, [&](const Node& member) {
    const Parameter* parameter = member.is_new() ? keys.find(member.key) : nullptr;
    return parameter != nullptr && parameter->origin == Origin::mote;
  });
  if (first_of_ours == root.children.end() && needed == 1) return;
  root.children.insert(first_of_ours,
                       {.key = std::string(kVersionKey), .kind = Kind::integer, .text = std::to_string(needed)});
}

}  // namespace mote::io
