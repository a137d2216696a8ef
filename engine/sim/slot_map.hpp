#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sim/bytes.hpp"

namespace mote::sim {

/// Items named by handles that go stale. A removed item stays in its slot, so that the next can reuse its memory.
template <class Item, class Handle>
class SlotMap {
 public:
  Handle add() {
    if (free_.empty()) {
      // Items are large, and doubling would leave up to half of their memory unused.
      if (slots_.size() == slots_.capacity()) slots_.reserve(slots_.size() + slots_.size() / 8 + 1);
      slots_.emplace_back();
      free_.reserve(slots_.capacity());
      free_.push_back(static_cast<std::uint32_t>(slots_.size() - 1));
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    return {index, ++slots_[index].generation};
  }

  void remove(Handle handle) {
    if (find(handle) == nullptr) return;
    ++slots_[handle.index].generation;
    free_.push_back(handle.index);
  }

  /// Null if the handle is stale.
  [[nodiscard]] const Item* find(Handle handle) const {
    const bool valid = handle.index < slots_.size() && is_taken(handle.generation) &&
                       slots_[handle.index].generation == handle.generation;
    return valid ? &slots_[handle.index].item : nullptr;
  }
  [[nodiscard]] Item* find(Handle handle) { return const_cast<Item*>(std::as_const(*this).find(handle)); }

  /// For a handle known to be valid.
  Item& operator[](Handle handle) { return slots_[handle.index].item; }

  /// Calls `visit(handle, item)` in the order of the slots.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
      const Slot& slot = slots_[index];
      if (is_taken(slot.generation)) visit(Handle{index, slot.generation}, slot.item);
    }
  }

  [[nodiscard]] std::size_t size() const { return slots_.size() - free_.size(); }

  /// `bytes_within(item)` gives what an item holds beyond itself.
  template <class BytesWithin>
  [[nodiscard]] std::size_t bytes(BytesWithin bytes_within) const {
    std::size_t total = bytes_of(slots_, free_);
    for (const Slot& slot : slots_) total += bytes_within(slot.item);
    return total;
  }

 private:
  struct Slot {
    std::uint32_t generation = 0;  ///< Odd while the slot is taken.
    Item item{};
  };

  static bool is_taken(std::uint32_t generation) { return generation % 2 == 1; }

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
};

}  // namespace mote::sim
