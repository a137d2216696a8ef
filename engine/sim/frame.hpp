#pragma once

#include <optional>
#include <vector>

#include "sim/instance.hpp"

namespace mote::sim {

/// Builds DrawLists, and owns what they point to. It keeps its memory from frame to frame.
class Frame {
 public:
  /// Begins a new list. With threads, a large emitter becomes several runs that they can fill side by side.
  void start(Boundary boundary, const ParallelFor* parallel_for = nullptr);
  /// The instance must stay as it is until `finish`.
  void add(Instance& instance);
  /// Leaves out what is far from `view`, unless that is null.
  std::span<const Run> finish(const Rect* view = nullptr);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(tasks_, runs_, quads_, bases_, frames_, ribbons_); }

 private:
  /// A place, or an amount, in each of the four arrays.
  struct Offsets {
    std::size_t quads = 0, bases = 0, frames = 0, ribbons = 0;
  };
  /// What one run is made from.
  struct Task {
    const Instance* instance;
    const Emitter* emitter;
    Pool* overdue;  ///< As in QuadSink.
    Slots slots;    ///< None for the emitter's trails.
    std::uint32_t most_drawn;

    [[nodiscard]] bool is_ribbon() const { return slots.size() == 0; }
  };

  static void make_room(Offsets& next, const Task& task, std::size_t particles);
  void fill_on_threads();
  void fill(std::size_t first, std::size_t last, Offsets next);
  void fill_ribbon(const Task& task, const kernels::Subject& subject, const Offsets& at, Run& run,
                   kernels::Splats& splats);
  void fill_quads(const Task& task, const kernels::Subject& subject, const Offsets& at, Run& run,
                  kernels::Splats& splats);

  Boundary boundary_;
  const ParallelFor* parallel_for_ = nullptr;
  const Rect* view_ = nullptr;
  std::size_t particles_ = 0;
  Offsets room_;  ///< Enough for full pools, so that a frame of the same effects never needs more.
  std::vector<Task> tasks_;
  std::vector<Run> runs_;
  AlignedVector<Quad> quads_;
  AlignedVector<Mat2> bases_;
  std::vector<std::uint16_t> frames_;
  AlignedVector<Vertex> ribbons_;
};

/// The least box around what some of a Frame's runs draw.
[[nodiscard]] std::optional<Rect> bounds_of(std::span<const Run> runs);

}  // namespace mote::sim
