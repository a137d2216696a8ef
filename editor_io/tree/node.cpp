#include "tree/node.hpp"

#include <fmt/format.h>

#include <mote/parameters.hpp>
#include <utility>

namespace mote::io {

bool outranks(const Node& later, const Node& earlier, std::string_view exact_key) {
  return later.key == exact_key || earlier.key != exact_key;
}

const Node* Node::find(std::string_view wanted) const {
  const Node* found = nullptr;
  for (const Node& child : children) {
    if (child.key.size() != wanted.size() || !same_name(child.key, wanted)) continue;
    if (found == nullptr || outranks(child, *found, wanted)) found = &child;
  }
  return found;
}

Node* Node::find(std::string_view wanted) { return const_cast<Node*>(std::as_const(*this).find(wanted)); }

Node& Node::find_or_add(std::string_view wanted, Kind new_kind) {
  if (Node* found = find(wanted)) return *found;
  return children.emplace_back(Node{.key = std::string(wanted), .kind = new_kind});
}

std::string_view Node::text_of(std::string_view wanted) const {
  const Node* child = find(wanted);
  return child != nullptr && child->kind != Kind::foreign ? std::string_view(child->text) : std::string_view();
}

void Node::assign(Kind new_kind, std::string new_text) {
  if (kind == new_kind && text == new_text) return;
  kind = new_kind;
  text = std::move(new_text);
  children.clear();
  changed = true;
}

int line_at(const Node& root, std::string_view path) {
  int line = 0;
  const Node* node = &root;
  for (const PathStep& step : split_path(path).value_or(std::vector<PathStep>{})) {
    if (const auto* index = std::get_if<std::size_t>(&step)) {
      node = *index < node->children.size() ? &node->children[*index] : nullptr;
    } else {
      node = node->find(std::get<std::string_view>(step));
    }
    if (node == nullptr) break;
    line = node->line;
  }
  return line;
}

std::string member_path(std::string_view dict_path, std::string_view key) {
  return dict_path.empty() ? std::string(key) : fmt::format("{}.{}", dict_path, key);
}

std::string entry_path(std::string_view list_path, std::size_t index) {
  return fmt::format("{}[{}]", list_path, index);
}

tl::unexpected<Diagnostic> failure_at(int line, Problem problem, std::string message) {
  return tl::make_unexpected(Diagnostic{.problem = problem, .line = line, .message = std::move(message)});
}

tl::unexpected<Diagnostic> too_deep(int line) {
  return failure_at(line, Problem::over_limit, fmt::format("values can be nested {} deep at most", kDeepestNesting));
}

tl::unexpected<Diagnostic> too_many_values(int line) {
  return failure_at(line, Problem::over_limit, fmt::format("a file can hold {} values at most", kMostValues));
}

}  // namespace mote::io
