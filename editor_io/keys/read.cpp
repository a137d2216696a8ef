#include "keys/read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "keys/dialect.hpp"
#include "keys/item_rotation.hpp"
#include "keys/names.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

/// A dict being read.
struct Scope {
  const Node& dict;
  std::string path;
  KeyTable keys;
  Dialect dialect;
};

class DefinitionReader {
 public:
  DefinitionReader(const Limits& limits, Findings& findings) : limits_(limits), findings_(findings) {}

  void read_dict(const Scope& scope, const std::vector<Field>& fields) {
    const std::vector<const Node*> nodes = match_keys(scope, fields);
    std::vector<std::pair<std::size_t, Diagnostic>> doubts;
    for (std::size_t index = 0; index < fields.size(); ++index) {
      if (fields[index].parameter().type == ParameterType::list) {
        if (nodes[index] != nullptr) read_list(scope, fields[index], *nodes[index]);
      } else if (std::optional<Diagnostic> doubt = read_scalar(scope, fields[index], nodes[index])) {
        doubts.emplace_back(index, std::move(*doubt));
      }
    }
    // What is in use is known only now. Editors leave placeholders in the keys of the other mode.
    for (auto& [index, doubt] : doubts) {
      if (fields[index].in_use()) report(doubt.severity, doubt.problem, scope, *nodes[index], std::move(doubt.message));
    }
    for (std::size_t index = 0; index < fields.size(); ++index) {
      const Field& field = fields[index];
      if (scope.dialect.mirrors(field, fields, nodes[index] != nullptr)) std::ignore = field.set(negated(field.get()));
    }
  }

 private:
  void report(Severity severity, Problem problem, const Scope& scope, const Node& node, std::string message) {
    findings_.add(severity, problem, node.line, member_path(scope.path, excerpt(node.key)), std::move(message));
  }

  /// The node of each field, or null.
  std::vector<const Node*> match_keys(const Scope& scope, const std::vector<Field>& fields) {
    std::vector<const Node*> nodes(fields.size());
    for (const Node& member : scope.dict.children) {
      const Parameter* parameter = scope.keys.find(member.key);
      if (parameter == nullptr) {
        report_unknown(scope, member);
      } else if (is_about_the_file(*parameter)) {
        check_file_key(scope, *parameter, member);
      } else {
        const auto field = std::ranges::find(fields, parameter, [](const Field& f) { return &f.parameter(); });
        const Node*& slot = nodes[static_cast<std::size_t>(field - fields.begin())];
        const Node* loser = &member;
        if (slot == nullptr || outranks(member, *slot, parameter->key)) std::swap(slot, loser);
        if (loser != nullptr && (!loser->is_scalar() || loser->text != slot->text)) {
          report(Severity::warning, Problem::duplicate_key, scope, *loser,
                 fmt::format("is given again on line {}, and that one counts; remove one", slot->line));
        }
      }
    }
    return nodes;
  }

  void report_unknown(const Scope& scope, const Node& member) {
    // People comment a key out, or write a remark, by starting it with a mark.
    const bool is_remark =
        member.key.empty() || std::string_view("/-#_*;!$").find(member.key.front()) != std::string_view::npos;
    if (is_remark || is_bookkeeping(member.key) || ++unknown_keys_ > kMostUnknownKeys) return;
    if (const Parameter* meant = scope.keys.nearest(member.key, scope.dict)) {
      report(Severity::warning, Problem::unknown_key, scope, member,
             fmt::format("unknown key, so it does nothing; did you mean {}?", meant->key));
    } else {
      report(Severity::note, Problem::unknown_key, scope, member, "unknown key; it is kept, and does nothing");
    }
  }

  void check_file_key(const Scope& scope, const Parameter& parameter, const Node& member) {
    const bool is_used =
        parameter.key == kFlipKey || (parameter.key == kFollowKey && scope.dialect.format() == Format::json);
    if (!is_used || (member.is_scalar() && trimmed(member.text).empty())) return;
    if (const Result<Value> value = parse_value(parameter, member); !value) {
      report(Severity::error, Problem::bad_value, scope, member, value.error().message);
    }
  }

  static std::optional<Diagnostic> read_scalar(const Scope& scope, const Field& field, const Node* node) {
    if (node == nullptr && is_plist(scope.dialect.format())) return std::nullopt;  // It has its default already.
    Result<Meaning> meaning = scope.dialect.meaning(field.parameter(), node, scope.dict);
    if (!meaning) return meaning.error();
    if (Result<void> taken = field.set(meaning->value); !taken) return taken.error();
    if (meaning->doubt.empty()) return std::nullopt;
    return Diagnostic{.severity = Severity::warning, .problem = Problem::assumed, .message = std::move(meaning->doubt)};
  }

  void read_list(const Scope& scope, const Field& field, const Node& list) {
    const Parameter& parameter = field.parameter();
    if (list.kind != Kind::list)
      return report(Severity::error, Problem::bad_value, scope, list, "needs an array of dicts");
    const bool of_emitters = parameter.key == kExtraEmittersKey;
    if (of_emitters && std::cmp_greater_equal(list.children.size(), limits_.emitters)) {
      return report(Severity::error, Problem::over_limit, scope, list,
                    fmt::format("an effect can have {} emitters at most", limits_.emitters));
    }
    for (const Node& entry : list.children) {
      const std::size_t index = field.size();
      if (const Result<void> added = field.insert(index); !added) {
        return report(Severity::error, added.error().problem, scope, list, added.error().message);
      }
      std::string path = entry_path(member_path(scope.path, parameter.key), index);
      if (entry.kind != Kind::dict) {
        findings_.add(Severity::error, Problem::bad_value, entry.line, std::move(path),
                      fmt::format("needs a dict, with keys such as {}", parameter.items.front().key));
        continue;
      }
      const Dialect dialect = of_emitters ? scope.dialect.within(entry) : scope.dialect;
      read_dict({entry, std::move(path), KeyTable(parameter), dialect}, field.entry(index));
    }
  }

  static constexpr int kMostUnknownKeys = 100;  ///< To report; each costs a search for the key that was meant.

  const Limits& limits_;
  Findings& findings_;
  int unknown_keys_ = 0;
};

Result<void> check_version(const Node& version) {
  const Result<double> number = parse_number(version.text);
  if (number && *number <= kFormatVersion) return {};
  Diagnostic error = number
                         ? Diagnostic{.problem = Problem::unsupported,
                                      .message = fmt::format("the file is of version {}, and this mote reads up to {}; "
                                                             "use a newer mote",
                                                             *number, kFormatVersion)}
                         : number.error();
  error.line = version.line;
  error.key = kVersionKey;
  return tl::make_unexpected(error);
}

}  // namespace

Result<void> recognise(const Node& root) {
  if (const Node* version = root.find(kVersionKey)) return check_version(*version);
  if (holds_effect(root) || root.find("particleLifespan") != nullptr) return {};
  const KeyTable keys;
  constexpr int kEnoughKeys = 3;  // Any file might have a `duration` or a `speed`.
  const auto is_known = [&](const Node& member) { return keys.find(member.key) != nullptr; };
  if (std::ranges::count_if(root.children, is_known) >= kEnoughKeys) return {};
  return failure_at(root.line, Problem::not_an_effect,
                    root.find("frames") != nullptr ? "this is a sprite sheet, not a particle effect"
                                                   : "this is no particle effect: it has no maxParticles or the like");
}

EffectDef read_definition(const ParsedFile& file, const Limits& limits, Findings& findings) {
  if (!is_plist(file.format) && trimmed(file.root.text_of(kFlipKey)).empty()) {
    findings.add(
        Severity::note, Problem::assumed, file.root.line, std::string(kFlipKey),
        "is absent, so the file plays y-down, as in Starling, Solar2D and Felgo; if it is upside down, set this to 1");
  }
  for (const Node& other : file.outside) {
    if (!holds_effect(other)) continue;
    findings.add(Severity::warning, Problem::duplicate_key, other.line, excerpt(other.key),
                 "only a file's first effect is played; give this one a file of its own");
  }
  EffectDef definition;
  // The first emitter's fields point into the list of emitters, so it must not move as the others are added.
  if (const Node* extras = file.root.find(kExtraEmittersKey);
      extras != nullptr && std::cmp_less(extras->children.size(), limits.emitters)) {
    definition.emitters.reserve(extras->children.size() + 1);
  }
  const Scope top{file.root, "", KeyTable(), Dialect(file.format).within(file.root)};
  DefinitionReader(limits, findings).read_dict(top, fields_of(definition));
  apply_item_rotation(file.root, definition.emitters.front());
  return definition;
}

}  // namespace mote::io
