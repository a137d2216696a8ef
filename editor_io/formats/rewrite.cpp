#include "formats/rewrite.hpp"

#include <algorithm>
#include <map>

#include "tree/text.hpp"

namespace mote::io {
namespace {

class Rewriter {
 public:
  Rewriter(const Syntax& syntax, std::string_view original) : syntax_(syntax), original_(original) {}

  /// `span` of the original, with the changes to `node` made in it.
  std::string rewritten(const Node& node, Span span, const Layout& layout) {
    std::vector<Splice> splices;
    collect(node, layout, splices);
    std::multimap<std::size_t, const Splice*> in_order;
    for (const Splice& splice : splices) in_order.emplace(splice.span.begin, &splice);
    std::string text;
    for (const auto& [begin, splice] : in_order) {
      text.append(Span{span.begin, begin}.of(original_)).append(splice->text);
      span.begin = splice->span.end;
    }
    return text.append(span.of(original_));
  }

 private:
  void collect(const Node& node, const Layout& layout, std::vector<Splice>& splices) {
    if (node.is_scalar()) {
      if (node.changed) splices.push_back(syntax_.respell(node, original_));
    } else if (node.changed || (was_bare(node) && !node.children.empty())) {
      splices.push_back({node.place.whole, syntax_.value(node, layout)});
    } else if (node.kind == Kind::list) {
      splices.push_back({node.place.inner, entries(node, layout_within(node, layout))});
    } else {
      const Layout within = layout_within(node, layout);
      for (const Node& member : node.children) {
        if (!member.is_new()) collect(member, within, splices);
      }
      if (std::ranges::none_of(node.children, &Node::is_new)) return;
      for (Splice& splice : syntax_.add_members(node, within)) splices.push_back(std::move(splice));
    }
  }

  /// Entries may have come, gone and moved. Each old one takes the comments before it along.
  std::string entries(const Node& list, const Layout& layout) {
    std::string text;
    for (const Node& entry : list.children) {
      if (&entry != &list.children.front()) text += syntax_.separator;
      text += entry.is_new() ? layout.line_start + syntax_.value(entry, layout)
                             : rewritten(entry, entry.place.entry, layout);
    }
    return text;
  }

  /// Whether the container held nothing, not even a comment.
  bool was_bare(const Node& container) const {
    const Place& place = container.place;
    const std::string_view closing = trimmed(Span{place.inner.end, place.whole.end}.of(original_));
    return place.inner.begin == place.inner.end && !closing.starts_with("<!") && !closing.starts_with('/');
  }

  /// The layout of a container's children, taken from its first one.
  Layout layout_within(const Node& container, const Layout& outer) const {
    const std::string_view content = container.place.inner.of(original_);
    if (content.empty()) return outer.deeper();
    const std::string_view gap = content.substr(0, content.find_first_not_of(kSpaces));
    std::size_t line_end = gap.find_last_of("\r\n");
    if (line_end == gap.npos) return {"", outer.step};
    if (line_end > 0 && gap.substr(line_end - 1, 2) == "\r\n") --line_end;

    Layout within{std::string(gap.substr(line_end)), ""};
    const std::string_view before = original_.substr(0, container.place.whole.begin);
    const std::string_view opening_line = before.substr(before.find_last_of("\r\n") + 1);
    const std::size_t outer_indent = std::min(opening_line.find_first_not_of(" \t"), opening_line.size());
    const std::string_view indent = gap.substr(gap.find_last_of("\r\n") + 1);
    within.step = indent.substr(std::min(outer_indent, indent.size()));
    return within;
  }

  const Syntax& syntax_;
  std::string_view original_;
};

}  // namespace

std::string rewrite(const Syntax& syntax, const Node& root, std::string_view original) {
  if (root.is_new()) return syntax.file(root);
  return Rewriter(syntax, original).rewritten(root, {0, original.size()}, {});
}

}  // namespace mote::io
