#pragma once

#include <hwy/base.h>

#include <mote/draw_list.hpp>

#include "sim/storage/bytes.hpp"
#include "sim/storage/pool.hpp"

namespace mote::sim {

/// The runs that one job draws, and the arrays that they point into. It grows with what is drawn, not with what plays.
class alignas(simd::kCacheLine) DrawBuffer {
 public:
  template <class Item>
  struct Array {
    simd::AlignedVector<Item> items{};
    std::size_t used = 0;
    /// What the emitters drawn so far could have used. Going by this, the same effects never need more memory.
    std::size_t claimed = 0;
    std::size_t peak = 0;  ///< The most room that has been asked for since the last trim.

    void advance(std::size_t count, std::size_t most) {
      used += count;
      claimed += most;
    }
  };

  Array<Run> runs;
  Array<Quad> quads;
  Array<Mat2> bases;
  Array<std::uint16_t> frames;
  Array<Vertex> ribbons;

  void clear() {
    for_each_array(*this, [](auto& array) { array.used = array.claimed = 0; });
  }

  /// Returns where to write up to `most` items, and a page more. `span` is the member of a Run that points to such.
  template <class Item>
  Item* room(Array<Item>& array, std::size_t most, std::span<const Item> Run::* span = nullptr) {
    const std::size_t needed = array.claimed + most + (span != nullptr ? kPageSlots : 0);
    if (needed > array.peak) grow(array, needed, span);
    return array.items.data() + array.used;
  }

  [[nodiscard]] std::span<const Run> drawn() const { return {runs.items.data(), runs.used}; }

  void trim() {
    clear();
    for_each_array(*this, []<class Item>(Array<Item>& array) {
      if (array.peak < array.items.size() / 2) array.items = simd::AlignedVector<Item>(array.peak);
      array.peak = 0;
    });
  }

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(runs.items, quads.items, bases.items, frames.items, ribbons.items);
  }

 private:
  template <class Visit>
  static void for_each_array(DrawBuffer& buffer, const Visit& visit) {
    visit(buffer.runs), visit(buffer.quads), visit(buffer.bases), visit(buffer.frames), visit(buffer.ribbons);
  }

  template <class Item>
  HWY_NOINLINE void grow(Array<Item>& array, std::size_t needed, std::span<const Item> Run::* span) {
    array.peak = needed;
    if (needed <= array.items.size()) return;
    simd::AlignedVector<Item> larger(std::max(needed, array.items.size() + array.items.size() / 4));
    std::copy_n(array.items.begin(), array.used, larger.begin());
    for (std::size_t index = 0; span != nullptr && index < runs.used; ++index) {
      std::span<const Item>& part = runs.items[index].*span;
      if (!part.empty()) part = {larger.data() + (part.data() - array.items.data()), part.size()};
    }
    array.items = std::move(larger);
  }
};

}  // namespace mote::sim
