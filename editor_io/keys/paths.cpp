#include "keys/paths.hpp"

#include <fmt/format.h>

#include <optional>

#include "keys/dialect.hpp"
#include "keys/names.hpp"
#include "keys/store.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

/// A path, followed through the table and through the tree as far as that goes.
struct Route {
  std::vector<PathStep> steps{};  ///< With keys as the table spells them.
  std::string path{};
  std::string path_in_first_entries{};   ///< The same parameter, as it is in a definition that starts empty.
  const Parameter* parameter = nullptr;  ///< Of the last key; null if the file alone knows it.
  const Node* node = nullptr;
  const Node* owner = nullptr;
};

enum class Beyond : std::uint8_t { refuse, append };

Result<Route> follow_route(const Node& root, std::string_view path, Beyond beyond) {
  const Result<std::vector<PathStep>> steps = split_path(path);
  if (!steps) return tl::make_unexpected(steps.error());
  const auto unknown = [&](std::string message) {
    return failure(Problem::unknown_key, excerpt(path), std::move(message));
  };

  Route route{.node = &root};
  std::optional<KeyTable> keys = KeyTable();
  for (PathStep step : *steps) {
    const bool in_list = route.parameter != nullptr ? route.parameter->type == ParameterType::list && !keys
                                                    : route.node != nullptr && route.node->kind == Kind::list;
    route.owner = route.node;
    if (const auto* index = std::get_if<std::size_t>(&step)) {
      if (!in_list) return unknown(route.path + " is not a list");
      const std::size_t size = route.owner != nullptr ? route.owner->children.size() : 0;
      const bool appends = beyond == Beyond::append && route.parameter != nullptr && *index == size;
      if (*index >= size && !appends)
        return unknown(fmt::format("{} has {} entries, numbered from 0", route.path, size));
      route.node = appends ? nullptr : &route.owner->children[*index];
      if (route.parameter != nullptr) keys = KeyTable(*route.parameter);
      route.path = entry_path(route.path, *index);
      route.path_in_first_entries += "[0]";
    } else {
      if (in_list) return unknown(fmt::format("{0} is a list; pick an entry, as in {0}[0]", route.path));
      auto& key = std::get<std::string_view>(step);
      route.parameter = keys ? keys->find(key) : nullptr;
      if (route.parameter != nullptr) key = route.parameter->key;
      route.node = route.owner != nullptr ? route.owner->find(key) : nullptr;
      if (route.parameter == nullptr && route.node == nullptr) {
        const Parameter* meant = keys ? keys->nearest(key) : nullptr;
        return unknown(meant != nullptr
                           ? fmt::format("unknown key; did you mean {}?", member_path(route.path, meant->key))
                           : "unknown key, and the file does not have it");
      }
      keys.reset();
      route.path = member_path(route.path, key);
      route.path_in_first_entries = member_path(route.path_in_first_entries, key);
    }
    route.steps.push_back(step);
  }
  return route;
}

/// Nothing for a list, a dict, a null or a date.
std::optional<std::string_view> setting_of(const Node& node) {
  if (!node.is_scalar() || node.kind == Kind::foreign) return std::nullopt;
  return node.kind == Kind::string ? std::string_view(node.text) : trimmed(node.text);
}

/// Whether an assignment can name the key. One that is a remark may hold anything.
bool has_path(std::string_view key) {
  return key.find_first_of("=\r\n") == key.npos && split_path(key) == std::vector<PathStep>{key};
}

void list_settings(const Node& node, const std::string& path, std::vector<Setting>& settings) {
  if (const auto value = setting_of(node)) settings.push_back({path, std::string(*value)});
  for (std::size_t index = 0; index < node.children.size(); ++index) {
    const Node& child = node.children[index];
    if (same_name(child.key, kTextureDataKey) || same_name(child.key, kMaskDataKey)) continue;
    if (node.kind == Kind::dict && !has_path(child.key)) continue;
    list_settings(child, node.kind == Kind::list ? entry_path(path, index) : member_path(path, child.key), settings);
  }
}

/// What the absence of a key means.
Node implied_node(const ParsedFile& file, const Parameter& parameter, const Node& dict) {
  const Dialect dialect = Dialect(file.format).within(file.root);
  Value value = std::string();
  if (!is_about_the_file(parameter)) value = dialect.meaning(parameter, nullptr, dict)->value;
  if (parameter.key == kFlipKey) value = dialect.is_y_down() ? -1.0 : 1.0;
  if (parameter.key == kVersionKey) value = static_cast<double>(version_needed(file.root));
  if (parameter.key == kFollowKey) value = false;
  Node node;
  put_value(node, parameter, value, false);
  return node;
}

/// The value that `text` gives the parameter, if the table allows it.
Result<Value> accepted_value(const Route& route, std::string_view text) {
  Result<Value> value = route.parameter->type == ParameterType::list
                            ? Value(std::string(text))
                            : parse_value(*route.parameter, {.text = std::string(text)});
  if (!value || is_about_the_file(*route.parameter)) return value;
  EffectDef scratch;
  return set_parameter(scratch, route.path_in_first_entries, *value).map([&] { return *value; });
}

/// Another program's value keeps its kind, so that the program can still read it.
void assign_foreign(Node& node, std::string_view text) {
  const Result<double> number = parse_number(text);
  const Result<bool> on = parse_boolean(text);
  if (number && (node.kind == Kind::real || node.kind == Kind::integer)) {
    std::string digits = spell_number(*number);
    const Kind kind = digits.find('.') == digits.npos ? node.kind : Kind::real;
    node.assign(kind, std::move(digits));
  } else if (on && node.kind == Kind::boolean) {
    node.assign(Kind::boolean, *on ? "true" : "false");
  } else {
    node.assign(Kind::string, std::string(text));
  }
}

/// Makes whatever is missing along the way.
Node& node_at(Node& root, const Route& route) {
  Node* node = &root;
  for (const PathStep& step : route.steps) {
    const auto* index = std::get_if<std::size_t>(&step);
    if (const Kind needed = index != nullptr ? Kind::list : Kind::dict; node->kind != needed) node->assign(needed, "");
    if (index != nullptr && *index >= node->children.size()) node->children.emplace_back();
    node = index != nullptr ? &node->children[std::min(*index, node->children.size() - 1)]
                            : &node->find_or_add(std::get<std::string_view>(step), Kind::string);
  }
  return *node;
}

Result<void> assign_at(ParsedFile& file, const Route& route, std::string_view text) {
  // Even a value that would be refused as a new one, such as an editor's placeholder, can stay.
  if (route.node != nullptr && setting_of(*route.node) == text) return {};
  if (Result<void> fits = check_text("", std::string(text)); !fits) return fits;
  if (route.parameter == nullptr) {
    if (!route.node->is_scalar()) return failure(Problem::bad_value, "", "holds several values; name one of them");
    assign_foreign(node_at(file.root, route), text);
    return {};
  }
  const Result<Value> value = accepted_value(route, text);
  if (!value) return tl::make_unexpected(value.error());
  if (route.node != nullptr && parse_value(*route.parameter, *route.node) == *value) return {};
  Node& node = node_at(file.root, route);
  put_value(node, *route.parameter, *value, true);
  node.line = 0;  // An error about this value is no longer about the file's line.
  return {};
}

}  // namespace

Result<std::vector<Setting>> settings_at(const ParsedFile& file, std::string_view path) {
  const Result<Route> route = path.empty() ? Route{.node = &file.root} : follow_route(file.root, path, Beyond::refuse);
  if (!route) return tl::make_unexpected(route.error());
  std::vector<Setting> settings;
  if (route->node != nullptr) {
    list_settings(*route->node, route->path, settings);
  } else if (route->parameter->type != ParameterType::list) {
    list_settings(implied_node(file, *route->parameter, *route->owner), route->path, settings);
  }
  return settings;
}

Result<void> assign(ParsedFile& file, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == assignment.npos) return failure(Problem::bad_value, excerpt(assignment), "write it as key=value");
  const Result<Route> route = follow_route(file.root, trimmed(assignment.substr(0, equals)), Beyond::append);
  if (!route) return tl::make_unexpected(route.error());
  Result<void> done = assign_at(file, *route, assignment.substr(equals + 1));
  if (!done) done.error().key = route->path;
  return done;
}

}  // namespace mote::io
