#include "sim/draw/builder.hpp"

namespace mote::sim {
std::span<const Run> DrawListBuilder::build(const DrawRequest& request, std::span<const Order::Batch> batches) {
  jobs_.clear();
  for (const Order::Batch batch : batches) {
    if (request.parallel_for != nullptr && batch.front().is_large()) {
      split(request.instances[batch.front().handle]);
    } else {
      jobs_.push_back({.effects = batch});
    }
  }
  buffers_.resize(std::max(buffers_.size(), jobs_.size()));
  run_jobs(request.parallel_for, jobs_.size(), [&](std::size_t job) { fill(request, jobs_[job], buffers_[job]); });
  if (jobs_.size() == 1) return buffers_.front().drawn();
  runs_.clear();
  for (const DrawBuffer& buffer : std::span(buffers_).first(jobs_.size())) {
    runs_.insert(runs_.end(), buffer.drawn().begin(), buffer.drawn().end());
  }
  return runs_;
}

void DrawListBuilder::split(const Instance& large) {
  for (const Emitter& emitter : large.emitters) {
    if (emitter.pool.is_empty()) continue;
    const std::uint32_t parts = jobs_for(emitter.pool.live);
    for (const bool trails : {true, false}) {
      for (std::uint32_t k = 0; k < parts && (!trails || emitter.pool.layout().trail_points > 0); ++k) {
        jobs_.push_back({{}, &large, &emitter, emitter.program->reversed ? parts - 1 - k : k, parts, trails});
      }
    }
  }
}

void DrawListBuilder::fill(const DrawRequest& request, const Job& job, DrawBuffer& buffer) {
  buffer.clear();
  if (job.emitter != nullptr) {
    const Pool& pool = job.emitter->pool;
    const Slots slots = part_of(pool.used(), job.part, job.parts);
    const std::uint32_t most = std::min(pool.slots() / job.parts + 2 * kPageSlots, std::bit_ceil(2 * slots.size()));
    const Piece piece{*job.instance, *job.emitter, slots, most};
    job.trails ? add_trails(request, piece, buffer) : add_quads(request, piece, buffer);
  } else {
    add_effects(request, job.effects, buffer);
  }
}

void DrawListBuilder::trim() {
  for (DrawBuffer& buffer : buffers_) buffer.trim();
  if (runs_.size() < runs_.capacity() / 4) runs_.shrink_to_fit();
}

std::size_t DrawListBuilder::bytes() const {
  std::size_t total = bytes_of(jobs_, buffers_, runs_);
  for (const DrawBuffer& buffer : buffers_) total += buffer.bytes();
  return total;
}

}  // namespace mote::sim
