#include "sim/pool.hpp"

#include <cstring>

#include "sim/jobs.hpp"

namespace mote::sim {
namespace {

/// The spare slots let the dead lie for a while, so that compacting is rare.
std::uint32_t stride_for(std::uint32_t capacity) {
  const std::uint32_t stride =
      std::max(round_up(capacity + 4, kMaxLanes), (capacity + capacity / 6) / kMaxLanes * kMaxLanes);
  // Streams a multiple of 1 KiB apart would compete for the same few cache sets.
  return stride % 256 == 0 ? stride + kMaxLanes : stride;
}

std::size_t floats_for(const Layout& layout, std::uint32_t stride) {
  Streams streams = layout.stored;
  streams.add(kOriginStreams);
  return std::size_t{layout.trail_columns + streams.size()} * stride;
}

/// Calls `visit(stream, value)` for each number of a frame.
template <class Frame, class Visit>
void for_each_part(Frame& frame, Visit visit) {
  visit(Stream::origin_x, frame.origin.x);
  visit(Stream::origin_y, frame.origin.y);
  visit(Stream::basis_xx, frame.basis.x_axis.x);
  visit(Stream::basis_xy, frame.basis.x_axis.y);
  visit(Stream::basis_yx, frame.basis.y_axis.x);
  visit(Stream::basis_yy, frame.basis.y_axis.y);
}

}  // namespace

std::size_t Layout::memory_size() const { return floats_for(*this, stride_for(capacity)); }

void Pool::lay_out(const Layout& layout, std::uint32_t slots) {
  stride_ = stride_for(slots);
  trail_columns_ = layout.trail_columns;
  stored_ = layout.stored;
  shared_ = layout.shared;
  std::uint32_t next = trail_columns_;
  for (const Stream stream : stored_) columns_[stream] = static_cast<std::uint8_t>(next++);
  if (const std::size_t needed = floats_for(layout, stride_); memory_.size() < needed) memory_ = PoolMemory(needed);
}

void Pool::reset(const Layout& layout) {
  begin = mature = end = prepared = fresh = live = 0;
  stepped = false;
  lay_out(layout, layout.capacity);
}

void Pool::adapt(const Layout& layout) {
  Layout merged = layout;
  merged.stored.add(stored_);
  for (std::size_t index = 0; index < kStreamCount; ++index) {
    const auto stream = static_cast<Stream>(index);
    if (kOriginStreams.has(stream) || kBasisStreams.has(stream)) continue;
    merged.stored.add(
        {stream}, std::bit_cast<std::uint32_t>(shared_[stream]) != std::bit_cast<std::uint32_t>(layout.shared[stream]));
  }
  merged.shared = shared_;
  prepared = end;

  const std::uint32_t slots = std::max(layout.capacity, live);
  if (stride_for(slots) == stride_ && layout.trail_columns == trail_columns_) {
    store(merged.stored);
    return;
  }
  compact();
  const Pool old = std::move(*this);
  memory_ = {};
  lay_out(merged, slots);
  for (const Stream stream : stored_) {
    for (std::uint32_t slot = 0; slot < end; ++slot) (*this)[stream][slot] = old.value(stream, slot);
  }
  for (std::uint32_t index = 0; index < std::min(trail_columns_, old.trail_columns_); ++index) {
    std::copy_n(old.column(index), end, column(index));
  }
}

void Pool::store(Streams streams) {
  const Streams added = streams.without(stored_);
  if (added.empty()) return;
  std::uint32_t next = column_count();
  if (const std::size_t needed = std::size_t{next + added.size()} * stride_; memory_.size() < needed) {
    memory_.reserve(needed);
    memory_.resize(needed);
  }
  stored_.add(added);
  for (const Stream stream : added) {
    columns_[stream] = static_cast<std::uint8_t>(next++);
    std::fill_n((*this)[stream], stride_, shared_[stream]);
  }
}

void Pool::compact(const ParallelFor* parallel_for) {
  const std::uint32_t first_young = std::min(round_up(mature, kMaxLanes), end);
  const std::uint32_t young = end - first_young;
  const auto shift = [&](std::uint32_t first_column, std::uint32_t last_column) {
    const std::uint32_t packed = kernels::pack(*this, {begin, first_young}, first_column, last_column);
    for (std::uint32_t index = first_column; index < last_column; ++index) {
      std::memmove(column(index) + packed, column(index) + first_young, young * sizeof(float));
    }
    return packed;
  };
  // The columns up to `pace` say who is alive, so they must not move while other threads look at them.
  std::uint32_t own_columns = column_count();
  if (parallel_for != nullptr && jobs_for(end) > 1) {
    constexpr std::uint32_t kJobs = 4;
    own_columns = column_of(Stream::pace) + 1;
    const auto border = [&](std::size_t job) {
      return own_columns + (column_count() - own_columns) * static_cast<std::uint32_t>(job) / kJobs;
    };
    run_jobs(*parallel_for, kJobs, [&](std::size_t job) { shift(border(job), border(job + 1)); });
  }
  const std::uint32_t kept = shift(0, own_columns);
  begin = 0;
  mature = kept;
  end = prepared = kept + young;
}

void Pool::prefetch_for_tick() const {
  constexpr std::uint32_t kMostSlots = 256;
  const std::uint32_t last_mortal = std::min({mature + kMaxLanes, end, begin + kMostSlots});
  hwy::Prefetch((*this)[Stream::birth] + end);
  for (std::uint32_t slot = begin; slot < last_mortal; slot += kMaxLanes) {
    hwy::Prefetch((*this)[Stream::birth] + slot);
    hwy::Prefetch((*this)[Stream::pace] + slot);
  }
}

Affine Pool::frame(std::uint32_t slot) const {
  Affine frame;
  for_each_part(frame, [&](Stream stream, float& part) { part = value(stream, slot); });
  return frame;
}

void Pool::set_frame(std::uint32_t slot, const Affine& frame) {
  for_each_part(frame, [&](Stream stream, float part) {
    if (stores(stream)) (*this)[stream][slot] = part;
  });
}

void Pool::share_frame(const Affine& frame) {
  for_each_part(frame, [&](Stream stream, float part) { shared_[stream] = part; });
}

}  // namespace mote::sim
