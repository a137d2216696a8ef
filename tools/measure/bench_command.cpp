#include "measure/bench_command.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <mote/drawing.hpp>
#include <mote/world.hpp>

#include "common/effect_source.hpp"
#include "common/framing.hpp"
#include "common/progress_bar.hpp"
#include "common/showcase.hpp"
#include "common/timing.hpp"

namespace mote::tools {
namespace {

constexpr int kRounds = 6;
constexpr int kLeastRoundFrames = 120;
constexpr std::uint64_t kMostParticles = 100'000'000;

int ticks_in(float seconds) { return std::max(static_cast<int>(std::lround(seconds / kTick)), 1); }

/// Copies of one effect that never run out: any that finishes starts again.
class Crowd {
 public:
  Crowd(const Effect& effect, std::uint32_t copies, ParallelFor threads)
      : effect_(effect), moves_(answers_to_motion(effect)), world_({.parallel_for = std::move(threads)}) {
    const Timing timing = timing_of(effect.definition());
    const int period = ticks_in(timing.endless ? timing.cycle : timing.settled);
    // Copies of an effect that comes and goes start at different times, as they do in a game.
    for (std::uint64_t copy = 0; copy < copies; ++copy) {
      while (static_cast<std::uint64_t>(frame_) < copy * static_cast<std::uint64_t>(period) / copies) step();
      handles_.push_back(world_.play(effect, {.position = Vec2{}, .keep = true}));
    }
    round_frames_ = (kLeastRoundFrames + period - 1) / period * period;
    warm_up_frames_ = ticks_in(timing.settled) + round_frames_;
  }

  DrawList step() {
    ++frame_;
    if (moves_) {
      const Vec2 position = showcase_position(effect_, frame_ * double{kTick});
      for (const EffectHandle handle : handles_) world_.move_to(handle, position);
    }
    world_.update(kTick);
    finished_.assign(world_.finished().begin(), world_.finished().end());
    for (const EffectHandle handle : finished_) world_.restart(handle);
    return world_.draw_list();
  }

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] int warm_up_frames() const { return warm_up_frames_; }
  /// A whole number of the effect's periods, so that every round does like work.
  [[nodiscard]] int round_frames() const { return round_frames_; }

 private:
  Effect effect_;
  bool moves_;
  World world_;
  std::vector<EffectHandle> handles_;
  std::vector<EffectHandle> finished_;
  int frame_ = 0;
  int warm_up_frames_ = 0;
  int round_frames_ = 0;
};

struct Figures {
  double ns_per_particle = HUGE_VAL;  ///< Of the best round.
  double live_particles = 0;          ///< The mean over all rounds.
  double bytes_per_particle = 0;
  std::size_t batches = 0;  ///< The most in any frame.
};

Figures measure(Crowd& crowd) {
  ProgressBar bar;
  Figures figures;
  const int frames = crowd.round_frames();
  const int warm_up = crowd.warm_up_frames();
  const auto show = [&](int played) {
    bar.show(static_cast<float>(played) / static_cast<float>(warm_up + kRounds * frames));
  };
  for (int frame = 0; frame < warm_up; ++frame) {
    const DrawList list = crowd.step();
    if (frame >= warm_up - frames) figures.batches = std::max(figures.batches, count_batches(list));
    show(frame);
  }
  for (int round = 1; round <= kRounds; ++round) {
    double drawn = 0;
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < frames; ++frame) drawn += static_cast<double>(crowd.step().quad_count());
    const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;
    if (drawn > 0) figures.ns_per_particle = std::min(figures.ns_per_particle, took.count() / drawn);
    figures.live_particles += drawn / frames / kRounds;
    show(warm_up + round * frames);
  }
  figures.bytes_per_particle = static_cast<double>(crowd.world().memory_bytes()) / figures.live_particles;
  return figures;
}

Figures measure(const Effect& effect, const BenchOptions& options) {
  if (options.threads == 1) {
    Crowd crowd(effect, options.emitters, {});
    return measure(crowd);
  }
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, options.threads);
  return tbb::task_arena(static_cast<int>(options.threads)).execute([&] {
    Crowd crowd(effect, options.emitters, [](std::size_t count, const std::function<void(std::size_t)>& job) {
      // Each job keeps to its thread from frame to frame, and so to that core's cache.
      tbb::parallel_for(std::size_t{0}, count, job, tbb::static_partitioner());
    });
    return measure(crowd);
  });
}

void print(const Figures& figures, const BenchOptions& options) {
  const std::vector<std::pair<std::string_view, std::string>> rows{
      {"ns_per_particle", fmt::format("{:.3f}", figures.ns_per_particle)},
      {"live_particles", fmt::format("{:.0f}", std::max(figures.live_particles, 1.0))},
      {"bytes_per_particle", fmt::format("{:.1f}", figures.bytes_per_particle)},
      {"batches", std::to_string(figures.batches)},
      {"emitters", std::to_string(options.emitters)},
      {"threads", std::to_string(options.threads)},
      {"instruction_set", fmt::format("{0}{1}{0}", options.json ? "\"" : "", instruction_set())}};
  std::string_view before = "{";
  for (const auto& [name, value] : rows) {
    if (options.json) {
      fmt::print("{}\"{}\": {}", std::exchange(before, ", "), name, value);
    } else {
      fmt::print("{:<20}{}\n", name, value);
    }
  }
  if (options.json) fmt::print("}}\n");
}

}  // namespace

Exit run_bench(const BenchOptions& options) {
  const Result<Effect> effect = open_effect(options.file, options.open);
  if (!effect) return fail(effect.error());

  std::uint64_t pools = 0;
  for (const EmitterDef& emitter : effect->definition().emitters) {
    pools += std::uint64_t{options.emitters} * static_cast<std::uint64_t>(emitter.max_particles);
  }
  if (pools > kMostParticles) {
    return fail({.problem = Problem::over_limit,
                 .path = options.file,
                 .key = "--emitters",
                 .message = fmt::format("that is {} particles; the most is {}", pools, kMostParticles)});
  }

  const Figures figures = measure(*effect, options);
  if (figures.live_particles == 0) {
    return fail({.problem = Problem::invisible,
                 .path = options.file,
                 .message = "it has no particles to time; `mote check` says why"});
  }
  print(figures, options);
  return Exit::done;
}

}  // namespace mote::tools
