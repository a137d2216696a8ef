#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sim/storage/bytes.hpp"

namespace mote::sim {

/// Items named by handles that go stale. A removed item stays in its slot as it is.
template <class Item, class Handle>
class SlotMap {
 public:
  Handle add() {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(generations_.size()));
      generations_.push_back(0);
      free_.reserve(generations_.capacity());
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    if (index >= items_.size()) {
      // Items are large, and doubling would leave up to half of their memory unused.
      if (index >= items_.capacity()) items_.reserve(index + index / 8 + 1);
      items_.resize(index + 1);
    }
    return {index, ++generations_[index]};
  }

  void remove(Handle handle) {
    if (find(handle) == nullptr) return;
    ++generations_[handle.index];
    free_.push_back(handle.index);
  }

  /// Null if the handle is stale.
  [[nodiscard]] const Item* find(Handle handle) const {
    const bool valid = handle.index < generations_.size() && is_taken(handle.generation) &&
                       generations_[handle.index] == handle.generation;
    return valid ? &items_[handle.index] : nullptr;
  }
  [[nodiscard]] Item* find(Handle handle) { return const_cast<Item*>(std::as_const(*this).find(handle)); }

  /// For a handle known to be valid.
  Item& operator[](Handle handle) { return items_[handle.index]; }
  const Item& operator[](Handle handle) const { return items_[handle.index]; }

  /// Calls `visit(handle)` in the order of the slots. It may remove items.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::uint32_t index = 0; index < items_.size(); ++index) {
      if (is_taken(generations_[index])) visit(Handle{index, generations_[index]});
    }
  }

  [[nodiscard]] std::size_t size() const { return generations_.size() - free_.size(); }
  /// The handle that `add` would give.
  [[nodiscard]] Handle next() const {
    if (free_.empty()) return {static_cast<std::uint32_t>(generations_.size()), 1};
    return {free_.back(), generations_[free_.back()] + 1};
  }

  /// Frees the unused slots at the end, if they are many more than `expected` items need. No handle is affected.
  void trim(std::size_t expected) {
    if (items_.size() <= 4 * expected) return;
    while (!items_.empty() && !is_taken(generations_[items_.size() - 1])) items_.pop_back();
    items_.shrink_to_fit();
  }

  /// `bytes_within(item)` gives what an item holds beyond itself.
  template <class BytesWithin>
  [[nodiscard]] std::size_t bytes(BytesWithin bytes_within) const {
    std::size_t total = bytes_of(items_, generations_, free_);
    for (const Item& item : items_) total += bytes_within(item);
    return total;
  }

 private:
  static bool is_taken(std::uint32_t generation) { return generation % 2 == 1; }

  std::vector<Item> items_;
  std::vector<std::uint32_t> generations_;  ///< Odd while the slot is taken.
  std::vector<std::uint32_t> free_;
};

}  // namespace mote::sim
