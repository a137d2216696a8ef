#include "sim/frame.hpp"

#include "sim/prefetch.hpp"

namespace mote::sim {
namespace {

/// About as many particles as fill a large processor's last cache.
constexpr std::size_t kMostInCache = 400'000;

inline bool has_bases(const Emitter& emitter) {
  return emitter.program().stages.has(Stage::align) || emitter.pool().stores(Stream::basis_xx);
}
bool has_frames(const Emitter& emitter) { return emitter.program().stages.has(Stage::flipbook); }
bool has_trails(const Emitter& emitter) { return emitter.program().stages.has(Stage::trail); }
std::size_t most_living(const Emitter& emitter) {
  return std::max(emitter.program().layout.capacity, emitter.pool().live);
}

/// The least power of two in which any size up to `greatest` takes 16 bits.
float size_unit_for(float greatest) {
  constexpr float kMostUnits = 65500;  // Short of 65,535, to leave room for rounding.
  constexpr std::uint32_t kFraction = (1U << 23U) - 1;
  const auto least = std::bit_cast<std::uint32_t>(std::clamp(greatest * (1 / kMostUnits), 1e-30f, 1e30f));
  return std::bit_cast<float>((least + kFraction) & ~kFraction);
}

Color tint_of(const Instance& instance) {
  return {instance.tint.r, instance.tint.g, instance.tint.b, std::clamp(instance.tint.a, 0.0f, 1.0f)};
}

void reverse(const kernels::QuadSink& sink, std::size_t count) {
  std::reverse(sink.quads, sink.quads + count);
  if (sink.bases != nullptr) std::reverse(sink.bases, sink.bases + count);
  if (sink.frames != nullptr) std::reverse(sink.frames, sink.frames + count);
}

/// Grows exactly the first time, and with some to spare after that. What was there is not kept. Returns the size.
template <class Vector>
std::size_t ensure_size(Vector& items, std::size_t size) {
  if (size > items.size()) {
    const std::size_t grown = std::max(size, items.size() + items.size() / 4);
    items = Vector();
    items.resize(grown);
  }
  return items.size();
}

}  // namespace

std::optional<Rect> bounds_of(std::span<const Run> runs) {
  Rect bounds = kernels::kNowhere;
  for (const Run& run : runs) {
    bounds = bounds.joined(kernels::bounds_of_quads(run));
    for (const Vertex& vertex : run.ribbon) {
      if (is_finite(vertex.position)) bounds = bounds.joined({vertex.position, vertex.position});
    }
  }
  return bounds.min.x <= bounds.max.x ? std::optional(bounds) : std::nullopt;
}

std::span<const Run> Frame::build(const Shot& shot, std::span<const Stretch> stretches) {
  jobs_.clear();
  std::size_t particles = 0;
  for (const Stretch stretch : stretches) {
    for (const Entry& entry : stretch) particles += entry.particles;
    if (shot.parallel_for != nullptr && stretch.front().is_heavy()) {
      split(shot.scene.instances[stretch.front().handle]);
    } else {
      jobs_.push_back({.effects = stretch});
    }
  }
  past_cache_ = particles > kMostInCache;

  // A job that lacks room only measures what it needs. A lone one mostly finds that the last frame's room will do.
  if (jobs_.size() == 1) jobs_.front().room = room_;
  const auto fill_one = [&](std::size_t job) { fill(shot, jobs_[job]); };
  const bool has_many_effects = std::ranges::count_if(jobs_, [](const Job& job) { return !job.effects.empty(); }) > 1;
  run_jobs(has_many_effects ? shot.parallel_for : nullptr, jobs_.size(), fill_one);
  if (!std::ranges::all_of(jobs_, [](const Job& job) { return job.needed.fits_in(job.room); })) {
    allot();
    run_jobs(shot.parallel_for, jobs_.size(), fill_one);
  }
  return gather_runs();
}

void Frame::split(Instance& heavy) {
  for (Emitter& emitter : heavy.emitters()) {
    const Pool& pool = emitter.pool();
    if (pool.live == 0) continue;
    const bool is_overdue = emitter.hand_over_step();
    const std::uint32_t parts = emitter.program().stages.has(Stage::reverse) ? 1 : jobs_for(pool.live);
    for (std::uint32_t part = 0; part < parts; ++part) {
      const Piece piece{&heavy, &emitter, part_of(pool.used(), part, parts), pool.stride() / parts + kMaxLanes,
                        part == 0 && has_trails(emitter)};
      jobs_.push_back({.piece = piece, .is_overdue = is_overdue});
    }
  }
}

/// Gives each job its own part of the arrays.
void Frame::allot() {
  Offsets end;
  for (Job& job : jobs_) {
    const Offsets room = job.room = std::exchange(job.needed, {});
    job.start = job.next = end;
    // Kernels write whole vectors, so each job needs a margin after it.
    end = {end.runs + room.runs, end.quads + room.quads + kMaxLanes, end.bases + room.bases + kMaxLanes,
           end.frames + room.frames + kMaxLanes, end.ribbons + room.ribbons};
  }
  room_ = {ensure_size(runs_, end.runs), ensure_size(quads_, end.quads) - kMaxLanes,
           ensure_size(bases_, end.bases) - kMaxLanes, ensure_size(frames_, end.frames) - kMaxLanes,
           ensure_size(ribbons_, end.ribbons)};
}

/// Adds to what the job needs, and returns whether it has that much.
HWY_INLINE bool Frame::claim_room(const Piece& piece, Job& job) {
  const Emitter& emitter = *piece.emitter;
  Offsets& needed = job.needed;
  needed.runs += 1;
  needed.quads += piece.most_quads;
  if (has_bases(emitter)) needed.bases += piece.most_quads;
  if (has_frames(emitter)) needed.frames += piece.most_quads;
  if (piece.has_trails) {
    needed.runs += 1;
    needed.ribbons += most_living(emitter) * kernels::ribbon_vertices(emitter.program().trail);
  }
  return needed.fits_in(job.room);
}

void Frame::draw_trails(const Shot& shot, const Piece& piece, Offsets& next) {
  const Instance& instance = *piece.instance;
  const kernels::Subject subject = piece.emitter->subject(shot.boundary, instance.clock().lead());
  Vertex* const vertices = ribbons_.data() + next.ribbons;
  const std::span ribbon(vertices, kernels::draw_trails(subject, instance.clock().ticks, vertices));
  if (ribbon.empty()) return;
  if (subject.program.stages.has(Stage::reverse)) std::ranges::reverse(ribbon);
  const Run run{
      .material = &subject.program.material, .ribbon = ribbon, .tint = tint_of(instance), .layer = instance.layer};
  if (shot.view != nullptr && !bounds_of({&run, 1}).value_or(*shot.view).overlaps(*shot.view)) return;
  runs_[next.runs++] = run;
  next.ribbons += run.ribbon.size();
}

HWY_INLINE void Frame::draw(const Shot& shot, const Piece& piece, bool is_overdue, const Pool* next_pool,
                            Offsets& next) {
  if (piece.has_trails) draw_trails(shot, piece, next);
  const Instance& instance = *piece.instance;
  const Emitter& emitter = *piece.emitter;
  const kernels::Subject subject = emitter.subject(shot.boundary, instance.clock().lead());
  const kernels::QuadSink sink{.quads = quads_.data() + next.quads,
                               .bases = has_bases(emitter) ? bases_.data() + next.bases : nullptr,
                               .frames = has_frames(emitter) ? frames_.data() + next.frames : nullptr,
                               .size_unit = size_unit_for(emitter.greatest_size()),
                               .view = shot.view,
                               .overdue = is_overdue ? &piece.emitter->pool() : nullptr,
                               .next_pool = next_pool,
                               .past_cache = past_cache_,
                               .on_threads = jobs_.size() > 1};
  prefetch_output<6>(runs_.data() + next.runs);
  const std::size_t count = kernels::draw(subject, piece.slots, sink);
  if (count == 0) return;
  if (subject.program.stages.has(Stage::reverse)) reverse(sink, count);
  const Run& run = runs_[next.runs++] = {.material = &subject.program.material,
                                         .quads = {sink.quads, count},
                                         .bases = {sink.bases, sink.bases != nullptr ? count : 0},
                                         .frames = {sink.frames, sink.frames != nullptr ? count : 0},
                                         .basis = subject.common.basis,
                                         .size_unit = sink.size_unit,
                                         .tint = tint_of(instance),
                                         .layer = instance.layer};
  next.quads += count;
  next.bases += run.bases.size();
  next.frames += run.frames.size();
}

void Frame::fill(const Shot& shot, Job& job) {
  const Stretch effects = job.effects;
  const auto instance_at = [&](std::size_t index) -> Instance& { return shot.scene.instances[effects[index].handle]; };
  for (std::size_t index = 0; index < effects.size(); ++index) {
    if (index + 4 < effects.size()) prefetch_whole(instance_at(index + 4));
    if (index + 2 < effects.size()) prefetch_whole(instance_at(index + 2).emitters().front());
    const Pool* const after = index + 1 < effects.size() ? &instance_at(index + 1).emitters().front().pool() : nullptr;
    Instance& instance = instance_at(index);
    for (Emitter& emitter : instance.emitters()) {
      const Piece whole{&instance, &emitter, emitter.pool().used(), most_living(emitter), has_trails(emitter)};
      if (emitter.pool().live == 0 || !claim_room(whole, job)) continue;
      const Pool* const next_pool = &emitter == &instance.emitters().back() ? after : &std::next(&emitter)->pool();
      draw(shot, whole, emitter.hand_over_step(), next_pool, job.next);
    }
  }
  if (job.piece.emitter != nullptr && claim_room(job.piece, job)) {
    draw(shot, job.piece, job.is_overdue, nullptr, job.next);
  }
  if (past_cache_) kernels::finish_drawing();
}

std::span<const Run> Frame::gather_runs() {
  Run* end = runs_.data();
  for (const Job& job : jobs_) {
    Run* const first = runs_.data() + job.start.runs;
    Run* const last = runs_.data() + job.next.runs;
    end = first == end ? last : std::copy(first, last, end);
  }
  return {runs_.data(), end};
}

}  // namespace mote::sim
