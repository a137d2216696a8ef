#include "sim/frame.hpp"

namespace mote::sim {
namespace {

/// About as many particles as fill a large processor's last cache.
constexpr std::size_t kMostInCache = 400'000;

bool has_bases(const Emitter& emitter) {
  return emitter.program().stages.has(Stage::align) || emitter.pool().stores(Stream::basis_xx);
}
bool has_frames(const Emitter& emitter) { return emitter.program().stages.has(Stage::flipbook); }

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

void Frame::start(Boundary boundary, const ParallelFor* parallel_for) {
  boundary_ = boundary;
  parallel_for_ = parallel_for;
  particles_ = 0;
  room_ = {};
  tasks_.clear();
}

void Frame::make_room(Offsets& next, const Task& task, std::size_t particles) {
  if (task.is_ribbon()) {
    next.ribbons += particles * kernels::ribbon_vertices(task.emitter->program().trail);
    return;
  }
  next.quads += particles;
  if (has_bases(*task.emitter)) next.bases += particles;
  if (has_frames(*task.emitter)) next.frames += particles;
}

void Frame::add(Instance& instance) {
  for (Emitter& emitter : instance.emitters()) {
    const Pool& pool = emitter.pool();
    if (pool.live == 0) continue;
    const Stages stages = emitter.program().stages;
    const std::uint32_t full = std::max(emitter.program().layout.capacity, pool.live);
    if (stages.has(Stage::trail)) {
      tasks_.push_back({&instance, &emitter, nullptr, {}, pool.live});
      make_room(room_, tasks_.back(), full);
    }

    Pool* const overdue = emitter.hand_over_step();
    const std::uint32_t parts = parallel_for_ != nullptr && !stages.has(Stage::reverse) ? jobs_for(pool.live) : 1;
    for (std::uint32_t part = 0; part < parts; ++part) {
      const Slots slots = parts == 1 ? pool.used() : part_of(pool.used(), part, parts);
      tasks_.push_back({&instance, &emitter, overdue, slots, parts == 1 ? pool.live : slots.size()});
    }
    make_room(room_, tasks_.back(), parts == 1 ? full : pool.stride());
    particles_ += pool.live;
  }
}

std::span<const Run> Frame::finish(const Rect* view) {
  // Kernels write whole vectors, so each job needs a margin after it.
  const std::size_t margins = std::size_t{parallel_for_ != nullptr ? kMostJobs : 1} * kMaxLanes;
  ensure_size(quads_, room_.quads + margins);
  ensure_size(bases_, room_.bases + margins);
  ensure_size(frames_, room_.frames + margins);
  ensure_size(ribbons_, room_.ribbons);
  ensure_size(runs_, tasks_.size());
  view_ = view;
  if (parallel_for_ != nullptr && jobs_for(particles_) > 1) {
    fill_on_threads();
  } else {
    fill(0, tasks_.size(), {});
  }
  const auto end = std::remove_if(runs_.begin(), runs_.begin() + std::ssize(tasks_),
                                  [](const Run& run) { return run.quads.empty() && run.ribbon.empty(); });
  return {runs_.begin(), end};
}

/// Cuts the tasks into stretches of about equal work, each with its own part of the arrays.
void Frame::fill_on_threads() {
  const std::uint32_t jobs = jobs_for(particles_);
  std::size_t total = 0;
  for (const Task& task : tasks_) total += task.most_drawn;

  std::array<std::size_t, kMostJobs + 1> firsts{};
  std::array<Offsets, kMostJobs> starts{};
  Offsets next;
  for (std::size_t job = 0, task = 0, done = 0; job < jobs; ++job) {
    starts[job] = next;
    for (; task < tasks_.size() && done + tasks_[task].most_drawn / 2 < total * (job + 1) / jobs; ++task) {
      make_room(next, tasks_[task], tasks_[task].most_drawn);
      done += tasks_[task].most_drawn;
    }
    firsts[job + 1] = task;
    next = {next.quads + kMaxLanes, next.bases + kMaxLanes, next.frames + kMaxLanes, next.ribbons};
  }
  run_jobs(*parallel_for_, jobs, [&](std::size_t job) { fill(firsts[job], firsts[job + 1], starts[job]); });
}

void Frame::fill(std::size_t first, std::size_t last, Offsets next) {
  kernels::Splats splats;
  for (std::size_t index = first; index < last; ++index) {
    if (index + 2 < last) prefetch_whole(*tasks_[index + 2].emitter);
    const Task& task = tasks_[index];
    const Instance& instance = *task.instance;
    const kernels::Subject subject = task.emitter->subject(boundary_, instance.clock().lead());
    Run& run = runs_[index];
    run = {.material = &subject.program.material,
           .basis = subject.outer.basis * subject.pool.shared_frame().basis,
           .tint = {instance.tint.r, instance.tint.g, instance.tint.b, std::clamp(instance.tint.a, 0.0f, 1.0f)},
           .layer = instance.layer};
    if (task.is_ribbon()) {
      fill_ribbon(task, subject, next, run, splats);
      next.ribbons += run.ribbon.size();
    } else {
      fill_quads(task, subject, next, run, splats);
      make_room(next, task, run.quads.size());
    }
  }
  if (particles_ > kMostInCache) kernels::finish_drawing();
}

void Frame::fill_ribbon(const Task& task, const kernels::Subject& subject, const Offsets& at, Run& run,
                        kernels::Splats& splats) {
  Vertex* const vertices = ribbons_.data() + at.ribbons;
  const std::span ribbon(vertices, kernels::draw_trails(subject, task.instance->clock().ticks, vertices, splats));
  if (subject.program.stages.has(Stage::reverse)) std::ranges::reverse(ribbon);
  run.ribbon = ribbon;
  if (view_ != nullptr && !bounds_of({&run, 1}).value_or(*view_).overlaps(*view_)) run.ribbon = {};
}

void Frame::fill_quads(const Task& task, const kernels::Subject& subject, const Offsets& at, Run& run,
                       kernels::Splats& splats) {
  constexpr float kMostUnits = 65500;  // Short of 65,535, to leave room for rounding.
  const Emitter& emitter = *task.emitter;
  run.size_unit = std::clamp(emitter.greatest_size() * (1 / kMostUnits), 1e-30f, 1e30f);
  const Task* const next = &task + 1;
  const kernels::QuadSink sink{.quads = quads_.data() + at.quads,
                               .bases = has_bases(emitter) ? bases_.data() + at.bases : nullptr,
                               .frames = has_frames(emitter) ? frames_.data() + at.frames : nullptr,
                               .size_unit = run.size_unit,
                               .view = view_,
                               .overdue = task.overdue,
                               .next_pool = next != tasks_.data() + tasks_.size() ? &next->emitter->pool() : nullptr,
                               .past_cache = particles_ > kMostInCache};
  const std::size_t count = kernels::draw(subject, task.slots, sink, splats);
  const auto in_order = [&](auto* items) {
    const std::span drawn(items, items != nullptr ? count : 0);
    if (subject.program.stages.has(Stage::reverse)) std::ranges::reverse(drawn);
    return drawn;
  };
  run.quads = in_order(sink.quads);
  run.bases = in_order(sink.bases);
  run.frames = in_order(sink.frames);
}

}  // namespace mote::sim
