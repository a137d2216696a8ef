#pragma once

#include <algorithm>
#include <vector>

#include "common/effect_source.hpp"

namespace mote::editor {

/// The shipped effects by name, but with the sparse `book_*` lessons after the finished ones.
[[nodiscard]] inline std::vector<tools::EffectSource> shipped_gallery() {
  std::vector<tools::EffectSource> all = tools::shipped_effects();
  std::ranges::stable_partition(all, [](const tools::EffectSource& each) { return !each.name().starts_with("book_"); });
  return all;
}

}  // namespace mote::editor
