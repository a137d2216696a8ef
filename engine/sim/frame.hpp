#pragma once

#include <optional>
#include <vector>

#include "sim/scene.hpp"

namespace mote::sim {

/// What a frame is made of, and how.
struct Shot {
  Scene& scene;
  Boundary boundary;
  const Rect* view = nullptr;  ///< What is far from it is left out.
  const ParallelFor* parallel_for = nullptr;
};

/// Builds DrawLists, and owns what they point to. It keeps its memory from frame to frame.
class Frame {
 public:
  /// With threads, each stretch is a job, and a heavy effect's emitters become several runs, filled side by side.
  std::span<const Run> build(const Shot& shot, std::span<const Stretch> stretches);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(jobs_, runs_, quads_, bases_, frames_, ribbons_); }

 private:
  /// A place, or an amount, in each of the arrays.
  struct Offsets {
    std::size_t runs = 0, quads = 0, bases = 0, frames = 0, ribbons = 0;

    [[nodiscard]] bool fits_in(const Offsets& room) const {
      return runs <= room.runs && quads <= room.quads && bases <= room.bases && frames <= room.frames &&
             ribbons <= room.ribbons;
    }
  };
  /// An emitter's share of a job.
  struct Piece {
    const Instance* instance;
    Emitter* emitter;
    Slots slots;
    std::size_t most_quads;  ///< Of such a share of a full pool, so that the same effects never need more room.
    bool has_trails;         ///< Those of the whole emitter, to draw first.
  };
  /// Some whole effects, or else one piece. Each has a cache line, since its thread keeps writing to it.
  struct alignas(kCacheLine) Job {
    Stretch effects{};
    Piece piece{};
    bool is_overdue = false;  ///< The piece's step is.
    Offsets room{}, needed{};
    Offsets start{}, next{};
  };

  void split(Instance& heavy);
  void allot();
  void fill(const Shot& shot, Job& job);
  static bool claim_room(const Piece& piece, Job& job);
  void draw(const Shot& shot, const Piece& piece, bool is_overdue, const Pool* next_pool, Offsets& next);
  void draw_trails(const Shot& shot, const Piece& piece, Offsets& next);
  std::span<const Run> gather_runs();

  Offsets room_;  ///< What one job can have of the arrays.
  bool past_cache_ = false;
  std::vector<Job> jobs_;
  std::vector<Run> runs_;
  AlignedVector<Quad> quads_;
  AlignedVector<Mat2> bases_;
  std::vector<std::uint16_t> frames_;
  AlignedVector<Vertex> ribbons_;
};

/// The least box around what some of a Frame's runs draw.
[[nodiscard]] std::optional<Rect> bounds_of(std::span<const Run> runs);

}  // namespace mote::sim
