#pragma once

#include <span>
#include <vector>

#include "sim/storage/instance.hpp"
#include "sim/storage/jobs.hpp"

namespace mote::sim {

/// The effects that are awake, by layer and then in the order of play. It follows from the instances, and is no state.
class Order {
 public:
  /// Work is shared out by entries alone, so that no thread reads another's effects.
  struct Entry {
    EffectHandle handle;
    std::uint32_t particles;  ///< After its last update.

    /// A large effect splits its own work.
    [[nodiscard]] bool is_large() const { return jobs_for(particles) > 1; }
  };
  using Batch = std::span<Entry>;

  /// Call when an effect starts or wakes.
  void add(const Instances& instances, EffectHandle handle);
  /// Call when one is killed, falls asleep or changes layer.
  void invalidate() { sorted_ = false; }
  void rebuild(const Instances& instances);

  [[nodiscard]] Batch entries(const Instances& instances);
  /// The entries, cut into single large effects and batches of small ones of about equal work. An update and a DrawList
  /// cut alike, so that a thread tends to draw what it has in its cache. Without threads there is one batch.
  [[nodiscard]] std::span<const Batch> batches(const Instances& instances, bool on_threads);

  /// Frees memory, if there is far more than `effects` need.
  void trim(std::size_t effects);
  [[nodiscard]] std::size_t bytes() const { return bytes_of(entries_, batches_); }

 private:
  void cut_evenly(Batch small);

  std::vector<Entry> entries_;
  std::vector<Batch> batches_;
  bool sorted_ = true;  ///< And free of effects that have gone or sleep.
};

}  // namespace mote::sim
