#pragma once

#include "sim/draw/kernels.hpp"

namespace mote::sim {

/// Builds DrawLists, and owns what they point to. It keeps its memory from frame to frame.
class DrawListBuilder {
 public:
  /// With threads, each batch is a job, and a large effect's emitters become several runs, filled side by side.
  std::span<const Run> build(const DrawRequest& request, std::span<const Order::Batch> batches);

  /// Frees what has not been needed since the last call. The last DrawList is no longer valid.
  void trim();
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// Some whole effects, or else some pages of one emitter.
  struct Job {
    Order::Batch effects{};
    const Instance* instance = nullptr;
    const Emitter* emitter = nullptr;
    std::uint32_t part = 0, parts = 1;
    bool trails = false;  ///< Those of the pages, and not their quads.
  };

  void split(const Instance& large);
  static void fill(const DrawRequest& request, const Job& job, DrawBuffer& buffer);

  std::vector<Job> jobs_;
  std::vector<DrawBuffer> buffers_;  ///< One for each job.
  std::vector<Run> runs_;            ///< Of all jobs, if there are several.
};

}  // namespace mote::sim
