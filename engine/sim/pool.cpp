#include "sim/pool.hpp"

#include "sim/jobs.hpp"

namespace mote::sim {
namespace {

struct Extent {
  std::uint32_t stride;
  std::uint32_t creep;

  [[nodiscard]] std::size_t floats_for(std::uint32_t columns) const { return std::size_t{columns} * stride + creep; }
};

/// Spare slots let the dead lie for a while. Moving a small pool is cheap, so it spends all of its own on that.
Extent extent_for(std::uint32_t capacity) {
  const bool creeps = capacity >= 1024;
  const std::uint32_t stride =
      std::max(round_up(capacity + 4, kMaxLanes), round_down(capacity + capacity / (creeps ? 8 : 6), kMaxLanes));
  // Columns an odd number of cache lines apart do not compete for the same few cache sets.
  if (creeps) return {stride | kMaxLanes, round_down(capacity, kMaxLanes)};
  return {stride % 256 == 0 ? stride | kMaxLanes : stride, 0};
}

std::size_t floats_for(std::uint32_t capacity, std::uint32_t trail_columns, Streams streams) {
  streams.add(kOriginStreams);
  return extent_for(capacity).floats_for(trail_columns + streams.size());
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

std::size_t Pool::memory_size(const Layout& layout) {
  return floats_for(layout.capacity, layout.trail_columns, layout.stored);
}

void Pool::lay_out(std::uint32_t capacity, std::uint32_t trail_columns, Streams streams) {
  const Extent extent = extent_for(capacity);
  stride_ = extent.stride;
  creep_ = extent.creep;
  stored_ = streams;
  column_count_ = static_cast<std::uint8_t>(trail_columns);
  for (const Stream stream : stored_) columns_[stream] = column_count_++;
  if (const std::size_t needed = floats_for(capacity, trail_columns, streams); memory_.size() < needed) {
    memory_ = PoolMemory(needed);
  }
}

void Pool::reset(const Layout& layout) {
  begin = mature = end = prepared = fresh = live = 0;
  stepped = false;
  shared_ = &layout.shared;
  shared_frame_ = {};
  lay_out(layout.capacity, layout.trail_columns, layout.stored);
}

void Pool::adapt(const Layout& layout) {
  Streams differing = layout.stored;
  for (const Stream stream : kAllStreams.without(stored_).without(layout.stored)) {
    differing.add({stream}, bits(stream, 0) != std::bit_cast<std::uint32_t>(*layout.shared[stream]));
  }
  store(differing);
  shared_ = &layout.shared;
  prepared = end;

  const std::uint32_t capacity = std::max(layout.capacity, live);
  if (extent_for(capacity).stride == stride_ && layout.trail_columns == trail_columns()) return;
  close_gaps(nullptr);
  move_to_front();
  const Pool old = std::move(*this);
  memory_ = {};
  lay_out(capacity, layout.trail_columns, old.stored_);
  for (const Stream stream : stored_) std::copy_n(old[stream], end, (*this)[stream]);
  for (std::uint32_t index = 0; index < std::min(trail_columns(), old.trail_columns()); ++index) {
    std::copy_n(old.column(index), end, column(index));
  }
}

void Pool::store(Streams streams) {
  const Streams added = streams.without(stored_);
  if (added.empty()) return;
  if (const std::size_t needed = Extent{stride_, creep_}.floats_for(column_count_ + added.size());
      memory_.size() < needed) {
    memory_.reserve(needed);
    memory_.resize(needed);
  }
  for (const Stream stream : added) {
    float value = *values(stream, 0);
    for_each_part(shared_frame_, [&](Stream of, float part) { value = of == stream ? part : value; });
    columns_[stream] = column_count_++;
    std::fill((*this)[stream] + round_down(begin, kMaxLanes), (*this)[stream] + limit(), value);
  }
  stored_.add(added);
}

void Pool::make_room(std::uint32_t count, const ParallelFor* parallel_for) {
  close_gaps(parallel_for);
  if (begin > creep_ || end + count > limit()) move_to_front();
}

/// Moves the living among the mature up to the young.
void Pool::close_gaps(const ParallelFor* parallel_for) {
  if (live == end - begin) return;
  // The columns up to `pace` say who is alive, so they must not move while other threads look at them.
  std::uint32_t own_columns = column_count_;
  constexpr std::uint32_t kJobs = 4;
  if (parallel_for != nullptr && jobs_for(mature - begin) > 2 * kJobs) {
    own_columns = column_of(Stream::pace) + 1;
    const auto border = [&](std::size_t job) {
      return own_columns + (column_count_ - own_columns) * static_cast<std::uint32_t>(job) / kJobs;
    };
    run_jobs(parallel_for, kJobs, [&](std::size_t job) { kernels::pack(*this, border(job), border(job + 1)); });
  }
  begin = kernels::pack(*this, 0, own_columns);
}

void Pool::move_to_front() {
  float* const front = column(0);
  if (begin > 0) std::copy(front + begin, column(column_count_ - 1U) + end, front);
  mature -= begin;
  prepared = end -= begin;
  begin = 0;
}

Affine Pool::frame(std::uint32_t slot) const {
  Affine frame = shared_frame_;
  for_each_part(frame, [&](Stream stream, float& part) {
    if (stores(stream)) part = (*this)[stream][slot];
  });
  return frame;
}

void Pool::set_frame(std::uint32_t slot, const Affine& frame) {
  for_each_part(frame, [&](Stream stream, float part) {
    if (stores(stream)) (*this)[stream][slot] = part;
  });
}

}  // namespace mote::sim
