#include "sim/storage/pool.hpp"

#include <cstring>

namespace mote::sim {
namespace {

/// The spare slots let the dead lie for a while.
std::uint32_t slots_for(std::uint32_t capacity) {
  return std::max(round_up(capacity + 4, kPageSlots), round_down(capacity + capacity / 6, kPageSlots));
}

std::size_t floats_for(std::uint32_t slots, std::uint32_t page_size) {
  static_assert(sizeof(PageMasks) == sizeof(float));
  return std::size_t{slots / kPageSlots} * (page_size + 1);
}

/// Calls `visit(stream, value)` for each number of an anchor.
template <class Anchor, class Visit>
void for_each_part(Anchor& anchor, Visit visit) {
  visit(Stream::origin_x, anchor.origin.x);
  visit(Stream::origin_y, anchor.origin.y);
  visit(Stream::basis_xx, anchor.basis.x_axis.x);
  visit(Stream::basis_xy, anchor.basis.x_axis.y);
  visit(Stream::basis_yx, anchor.basis.y_axis.x);
  visit(Stream::basis_yy, anchor.basis.y_axis.y);
}

template <class Visit>
void for_each_optional_stream(Visit visit) {
  for (std::uint32_t index = kBasicStreams; index < kStreamCount; ++index) visit(static_cast<Stream>(index));
}

}  // namespace

std::size_t Pool::memory_size(const Layout& layout) {
  const std::uint32_t columns = kBasicStreams + layout.stored.size() + 2 * layout.trail_points;
  return floats_for(slots_for(layout.capacity), columns * kPageSlots);
}

Streams Pool::stored() const {
  Streams streams;
  for_each_optional_stream([&](Stream stream) { streams.add({stream}, stores(stream)); });
  return streams;
}

void Pool::lay_out(std::uint32_t capacity, std::uint32_t trail_points, const Streams& streams) {
  trail_offset_ = kBasicStreams * kPageSlots;
  for_each_optional_stream([&](Stream stream) {
    offsets_[index_of(stream) - kBasicStreams] = streams.has(stream) ? trail_offset_ : 0;
    if (streams.has(stream)) trail_offset_ += kPageSlots;
  });
  trail_points_ = static_cast<std::uint16_t>(trail_points);
  page_size_ = static_cast<std::uint16_t>(trail_offset(trail_points));
  slots_ = slots_for(capacity);
  masks_offset_ = slots_ / kPageSlots * page_size_;
  if (const std::size_t needed = floats_for(slots_, page_size_); memory_.size() < needed) memory_ = PoolMemory(needed);
  std::fill_n(&masks(0), slots_ / kPageSlots, PageMasks{});
}

void Pool::reset(const Layout& layout) {
  begin = end = live = lingering = fresh = rolled = 0;
  now = 0;
  motion = layout.motion;
  layout_ = &layout;
  shared_anchor_ = {};
  lay_out(layout.capacity, layout.trail_points, layout.stored);
}

void Pool::adapt(const SharedValues& shared, const Layout& layout) {
  Streams differing = layout.stored;
  for (std::uint32_t index = kBasicStreams; index < kRolledStreams; ++index) {
    if (std::bit_cast<std::uint32_t>(shared[index]) != std::bit_cast<std::uint32_t>(layout.shared[index])) {
      differing.add({static_cast<Stream>(index)});
    }
  }
  layout_ = &layout;
  store(differing, shared);
  rolled = end;

  const std::uint32_t capacity = std::max(layout.capacity, live + lingering);
  if (slots_for(capacity) == slots_ && layout.trail_points == trail_points_) return;
  compact(slots_ - live - lingering);
  const Pool old = std::move(*this);
  memory_ = {};
  lay_out(capacity, layout.trail_points, old.stored());
  for (std::uint32_t slot = 0; slot < end; slot += kPageSlots) {
    const auto copy = [&](std::size_t from, std::size_t to, std::uint32_t streams) {
      std::copy_n(old.at(slot) + from, streams * kPageSlots, at(slot) + to);
    };
    copy(0, 0, kBasicStreams);
    copy(old.trail_offset_, trail_offset_, 2U * std::min(trail_points_, old.trail_points_));
    for_each_optional_stream([&](Stream stream) { copy(old.offset_of(stream), offset_of(stream), stores(stream)); });
    masks(slot) = old.masks(slot);
  }
}

void Pool::store(const Streams& streams, const SharedValues& shared) {
  std::array<float, kStreamCount> values;
  std::uint32_t added = 0;
  const std::uint32_t old_size = page_size_;
  for_each_optional_stream([&](Stream stream) {
    if (!streams.has(stream) || stores(stream)) return;
    offsets_[index_of(stream) - kBasicStreams] = static_cast<std::uint16_t>(old_size + added * kPageSlots);
    float& value = values[added++] = index_of(stream) < kRolledStreams ? shared[index_of(stream)] : 0;
    for_each_part(shared_anchor_, [&](Stream of, float part) { value = of == stream ? part : value; });
  });
  if (added == 0) return;

  page_size_ = static_cast<std::uint16_t>(old_size + added * kPageSlots);
  masks_offset_ = slots_ / kPageSlots * page_size_;
  if (const std::size_t needed = floats_for(slots_, page_size_); memory_.size() < needed) {
    memory_.reserve(needed);  // Exactly, where resize would double.
    memory_.resize(needed);
  }
  // Everything moves up, so the last moves first.
  const auto old_page = [&](std::uint32_t slot) { return memory_.data() + std::size_t{slot / kPageSlots} * old_size; };
  std::memmove(&masks(0), old_page(slots_), slots_ / kPageSlots * sizeof(PageMasks));
  for (std::uint32_t slot = round_up(end, kPageSlots); slot > begin;) {
    slot -= kPageSlots;
    std::memmove(at(slot), old_page(slot), old_size * sizeof(float));
    for (std::uint32_t k = 0; k < added; ++k) std::fill_n(at(slot) + old_size + k * kPageSlots, kPageSlots, values[k]);
  }
  rolled = end;
}

void Pool::take_back(std::uint32_t count) {
  for (std::uint32_t slot = end - count; slot < end; ++slot) {
    if (is_alive(slot)) kill(slot);
  }
  rolled = end -= count;
  fresh -= count;
}

void Pool::kill(std::uint32_t slot) {
  PageMasks& page = masks(slot);
  page.alive &= static_cast<std::uint16_t>(~(1U << slot % kPageSlots));
  lingering += page.was_alive >> slot % kPageSlots & 1U;
  --live;
}

void Pool::thin_to(std::uint32_t count) {
  std::uint32_t credit = live / 2;
  for (std::uint32_t slot = begin; slot < end; slot += kPageSlots) {
    PageMasks& page = masks(slot);
    std::uint32_t kept = 0;
    for (std::uint32_t left = page.alive; left != 0; left &= left - 1) {
      credit += count;
      if (credit < live) continue;
      credit -= live;
      kept |= left & (0 - left);
    }
    page.alive = static_cast<std::uint16_t>(kept);
    page.was_alive &= page.alive;
  }
  live = count;
  lingering = 0;
}

Affine Pool::anchor(std::uint32_t slot) const {
  Affine anchor = shared_anchor_;
  for_each_part(anchor, [&](Stream stream, float& part) {
    if (stores(stream)) part = at(slot)[offset_of(stream)];
  });
  return anchor;
}

void Pool::set_anchor(std::uint32_t slot, const Affine& anchor) {
  for_each_part(anchor, [&](Stream stream, float part) {
    if (stores(stream)) (*this)(stream, slot) = part;
  });
}

}  // namespace mote::sim
