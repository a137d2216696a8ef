#include "sim/frame.hpp"

#include "sim/prefetch.hpp"

namespace mote::sim {
namespace {

/// About as many particles as fill a large processor's last cache.
constexpr std::size_t kMostInCache = 400'000;

bool has_bases(const Emitter& emitter) {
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

/// Puts what was written oldest first in the order of drawing. `items` may be null, for none.
template <class Item>
std::span<const Item> in_order(const kernels::Subject& subject, Item* items, std::size_t count) {
  const std::span written(items, items != nullptr ? count : 0);
  if (subject.program.stages.has(Stage::reverse)) std::ranges::reverse(written);
  return written;
}

/// Grows exactly the first time, and with some to spare after that. What was there is not kept.
template <class Vector>
void ensure_size(Vector& items, std::size_t size) {
  if (size <= items.size()) return;
  const std::size_t grown = std::max(size, items.size() + items.size() / 4);
  items = Vector();
  items.resize(grown);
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
  for (const Stretch stretch : stretches) {
    if (shot.parallel_for != nullptr && stretch.front().is_heavy()) {
      split(shot.scene.instances[stretch.front().handle]);
    } else {
      jobs_.push_back({.effects = stretch});
    }
  }
  const bool has_many_effects = std::ranges::count_if(jobs_, [](const Job& job) { return !job.effects.empty(); }) > 1;
  run_jobs(has_many_effects ? shot.parallel_for : nullptr, jobs_.size(),
           [&](std::size_t job) { measure(shot, jobs_[job]); });
  allot();
  run_jobs(shot.parallel_for, jobs_.size(), [&](std::size_t job) { fill(shot, jobs_[job]); });
  return gather_runs();
}

void Frame::split(Instance& heavy) {
  for (Emitter& emitter : heavy.emitters()) {
    const Pool& pool = emitter.pool();
    if (pool.live == 0) continue;
    const bool is_overdue = emitter.hand_over_step();
    const std::uint32_t parts = emitter.program().stages.has(Stage::reverse) ? 1 : jobs_for(pool.live);
    for (std::uint32_t part = 0; part < parts; ++part) {
      const Slots slots = part_of(pool.used(), part, parts);
      jobs_.push_back({.piece = {&heavy, &emitter, slots, part == 0 && has_trails(emitter), is_overdue},
                       .piece_room = pool.stride() / parts + kMaxLanes});
    }
  }
}

/// Sets `next` to the room that the job needs. It is enough for full pools, so that the same effects never need more.
void Frame::measure(const Shot& shot, Job& job) {
  Offsets room;
  std::size_t particles = 0;
  const auto add = [&](const Emitter& emitter, std::size_t quads, bool with_trails) {
    room.runs += with_trails ? 2 : 1;
    room.quads += quads;
    room.bases += has_bases(emitter) ? quads : 0;
    room.frames += has_frames(emitter) ? quads : 0;
    if (with_trails) room.ribbons += most_living(emitter) * kernels::ribbon_vertices(emitter.program().trail);
  };
  for (const Entry& entry : job.effects) {
    for (const Emitter& emitter : shot.scene.instances[entry.handle].emitters()) {
      particles += emitter.pool().live;
      if (emitter.pool().live > 0) add(emitter, most_living(emitter), has_trails(emitter));
    }
  }
  if (const Piece& piece = job.piece; piece.emitter != nullptr) {
    particles = piece.slots.size();
    add(*piece.emitter, job.piece_room, piece.has_trails);
  }
  job.particles = particles;
  job.next = room;
}

/// Gives each job its own part of the arrays.
void Frame::allot() {
  Offsets end;
  std::size_t particles = 0;
  for (Job& job : jobs_) {
    const Offsets room = std::exchange(job.next, end);
    job.start = end;
    // Kernels write whole vectors, so each job needs a margin after it.
    end = {end.runs + room.runs, end.quads + room.quads + kMaxLanes, end.bases + room.bases + kMaxLanes,
           end.frames + room.frames + kMaxLanes, end.ribbons + room.ribbons};
    particles += job.particles;
  }
  past_cache_ = particles > kMostInCache;
  ensure_size(runs_, end.runs);
  ensure_size(quads_, end.quads);
  ensure_size(bases_, end.bases);
  ensure_size(frames_, end.frames);
  ensure_size(ribbons_, end.ribbons);
}

void Frame::fill(const Shot& shot, Job& job) {
  const Stretch effects = job.effects;
  const auto first_emitter = [&](std::size_t index) {
    return shot.scene.instances[effects[index].handle].emitters().data();
  };
  for (std::size_t index = 0; index < effects.size(); ++index) {
    if (index + 4 < effects.size()) prefetch_whole(shot.scene.instances[effects[index + 4].handle]);
    if (index + 2 < effects.size()) prefetch_whole(*first_emitter(index + 2));
    Instance& instance = shot.scene.instances[effects[index].handle];
    for (Emitter& emitter : instance.emitters()) {
      if (emitter.pool().live == 0) continue;
      const Emitter* const following = &emitter != &instance.emitters().back() ? &emitter + 1
                                       : index + 1 < effects.size()            ? first_emitter(index + 1)
                                                                               : nullptr;
      draw(shot, {&instance, &emitter, emitter.pool().used(), has_trails(emitter), emitter.hand_over_step()},
           following != nullptr ? &following->pool() : nullptr, job.next);
    }
  }
  if (job.piece.emitter != nullptr) draw(shot, job.piece, nullptr, job.next);
  if (past_cache_) kernels::finish_drawing();
}

void Frame::draw_trails(const Shot& shot, const Piece& piece, Offsets& next) {
  const Instance& instance = *piece.instance;
  const kernels::Subject subject = piece.emitter->subject(shot.boundary, instance.clock().lead());
  Vertex* const vertices = ribbons_.data() + next.ribbons;
  const Run run{.material = &subject.program.material,
                .ribbon = in_order(subject, vertices, kernels::draw_trails(subject, instance.clock().ticks, vertices)),
                .tint = tint_of(instance),
                .layer = instance.layer};
  if (run.ribbon.empty()) return;
  if (shot.view != nullptr && !bounds_of({&run, 1}).value_or(*shot.view).overlaps(*shot.view)) return;
  runs_[next.runs++] = run;
  next.ribbons += run.ribbon.size();
}

void Frame::draw(const Shot& shot, const Piece& piece, const Pool* next_pool, Offsets& next) {
  if (piece.has_trails) draw_trails(shot, piece, next);
  const Instance& instance = *piece.instance;
  const Emitter& emitter = *piece.emitter;
  const kernels::Subject subject = emitter.subject(shot.boundary, instance.clock().lead());
  const kernels::QuadSink sink{.quads = quads_.data() + next.quads,
                               .bases = has_bases(emitter) ? bases_.data() + next.bases : nullptr,
                               .frames = has_frames(emitter) ? frames_.data() + next.frames : nullptr,
                               .size_unit = size_unit_for(emitter.greatest_size()),
                               .view = shot.view,
                               .overdue = piece.is_overdue ? &piece.emitter->pool() : nullptr,
                               .next_pool = next_pool,
                               .past_cache = past_cache_};
  const std::size_t count = kernels::draw(subject, piece.slots, sink);
  if (count == 0) return;
  const Run& run = runs_[next.runs++] = {.material = &subject.program.material,
                                         .quads = in_order(subject, sink.quads, count),
                                         .bases = in_order(subject, sink.bases, count),
                                         .frames = in_order(subject, sink.frames, count),
                                         .basis = subject.common.basis,
                                         .size_unit = sink.size_unit,
                                         .tint = tint_of(instance),
                                         .layer = instance.layer};
  next.quads += count;
  next.bases += run.bases.size();
  next.frames += run.frames.size();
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
