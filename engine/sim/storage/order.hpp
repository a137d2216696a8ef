#pragma once

#include <hwy/base.h>
#include <hwy/cache_control.h>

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

/// Asks for some cache lines before they are needed.
template <std::size_t kLines>
HWY_INLINE void prefetch(const void* start) {
  HWY_UNROLL(16)
  for (std::size_t line = 0; line < kLines; ++line) hwy::Prefetch(static_cast<const char*>(start) + line * simd::kCacheLine);
}

/// A small effect's time goes on waiting for memory. While one of a batch is worked on, this asks for the instance, the
/// first emitter and the first `kPoolLines` of particles of three that come later, each of which leads to the next.
template <std::size_t kPoolLines>
HWY_INLINE void prefetch_ahead(const Instances& instances, Order::Batch batch, std::size_t index) {
  if (index + 9 >= batch.size()) return;
  const auto emitter_at = [&](std::size_t later) { return instances[batch[index + later].handle].emitters.data(); };
  prefetch<2>(&instances[batch[index + 9].handle]);
  prefetch<3>(emitter_at(6));
  const Pool& pool = emitter_at(3)->pool;
  prefetch<1>(&pool.masks(pool.begin));
  prefetch<kPoolLines>(pool.at(pool.begin));
}

}  // namespace mote::sim
