#include "sim/draw/builder.hpp"

#include "sim/draw/kernels.hpp"

namespace mote::sim {
namespace {

bool has_trails(const Emitter& emitter) { return emitter.program->layout.trail_points > 0; }
bool is_empty(const Emitter& emitter) { return emitter.pool.live + emitter.pool.lingering == 0; }

/// Some pages of an emitter.
struct Piece {
  const Instance& instance;
  const Emitter& emitter;
  Slots slots;
  std::size_t most;  ///< Particles in such a piece of a full pool.
};

inline void keep(Run& run, const Instance& instance, DrawBuffer& buffer) {
  run.tint = instance.tint;
  run.tint.a = std::clamp(instance.tint.a, 0.0f, 1.0f) * instance.opacity;
  run.layer = instance.layer;
  buffer.runs.advance(1, 1);
}

void add_trails(const DrawRequest& request, const Piece& piece, DrawBuffer& buffer) {
  const EmitterProgram& program = *piece.emitter.program;
  const std::size_t most = piece.most * ribbon_vertices(program.layout.trail_points);
  Vertex* const vertices = buffer.room(buffer.ribbons, most, &Run::ribbon);
  const std::span ribbon(vertices, draw_trails(piece.instance.view_of(piece.emitter, request.flip), piece.slots,
                                               piece.instance.clock.ticks, request.cull, vertices));
  if (ribbon.empty()) return;
  if (program.reversed) std::ranges::reverse(ribbon);
  buffer.ribbons.advance(ribbon.size(), most);
  keep(*buffer.room(buffer.runs, 1) = {.material = &program.material, .ribbon = ribbon}, piece.instance, buffer);
}

inline void add_quads(const DrawRequest& request, const Piece& piece, DrawBuffer& buffer) {
  const Emitter& emitter = piece.emitter;
  const QuadSink sink{buffer.room(buffer.quads, piece.most, &Run::quads),
                      has_bases(emitter) ? buffer.room(buffer.bases, piece.most, &Run::bases) : nullptr,
                      emitter.program->has_frames ? buffer.room(buffer.frames, piece.most, &Run::frames) : nullptr};
  Run& run = *buffer.room(buffer.runs, 1);
  draw_quads(piece.instance.view_of(emitter, request.flip), piece.slots, request.cull, sink, run);
  const std::size_t count = run.quads.size();
  if (count == 0) return;
  buffer.quads.advance(count, piece.most);
  if (sink.bases != nullptr) buffer.bases.advance(count, piece.most);
  if (sink.frames != nullptr) buffer.frames.advance(count, piece.most);
  if (emitter.program->reversed) {
    std::reverse(sink.quads, sink.quads + count);
    std::reverse(sink.bases, sink.bases + run.bases.size());
    std::reverse(sink.frames, sink.frames + run.frames.size());
  }
  keep(run, piece.instance, buffer);
}

}  // namespace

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
    if (is_empty(emitter)) continue;
    const std::uint32_t parts = jobs_for(emitter.pool.live);
    for (const bool trails : {true, false}) {
      for (std::uint32_t k = 0; k < parts && (!trails || has_trails(emitter)); ++k) {
        jobs_.push_back({{}, &large, &emitter, emitter.program->reversed ? parts - 1 - k : k, parts, trails});
      }
    }
  }
}

void DrawListBuilder::fill(const DrawRequest& request, const Job& job, DrawBuffer& buffer) {
  buffer.clear();
  if (job.emitter != nullptr) {
    const Pool& pool = job.emitter->pool;
    const Piece piece{*job.instance, *job.emitter, part_of(pool.used(), job.part, job.parts),
                      pool.slots() / job.parts + 2 * kPageSlots};
    job.trails ? add_trails(request, piece, buffer) : add_quads(request, piece, buffer);
  }
  constexpr std::size_t kFirstPage = 16 * simd::kCacheLine;
  for_each_prefetched<kFirstPage>(request.instances, job.effects, [&](Order::Entry, const Instance& instance) {
    for (const Emitter& emitter : instance.emitters) {
      if (is_empty(emitter)) continue;
      const Pool& pool = emitter.pool;
      const Piece whole{instance, emitter, pool.used(), std::max(pool.layout().capacity, pool.live + pool.lingering)};
      if (has_trails(emitter)) add_trails(request, whole, buffer);
      add_quads(request, whole, buffer);
    }
  });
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
