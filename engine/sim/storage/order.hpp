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

/// Asks for memory before it is needed. The address need not be valid.
inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __GNUC__
  for (std::size_t byte = 0; byte < bytes; byte += simd::kCacheLine) {
    __builtin_prefetch(static_cast<const char*>(start) + byte);
  }
#endif
}

/// Calls `visit(entry, instance)` for each of a batch. A small effect's time goes on waiting for memory, so its
/// instance, first emitter and first `kPoolBytes` of particles are asked for early, in turn.
template <std::size_t kPoolBytes, class AnyInstances, class Visit>
void for_each_prefetched(AnyInstances& instances, Order::Batch batch, const Visit& visit) {
  const auto emitter_at = [&](std::size_t index) { return instances[batch[index].handle].emitters.data(); };
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (index + 9 < batch.size()) {
      prefetch(&instances[batch[index + 9].handle], 2 * simd::kCacheLine);
      prefetch(emitter_at(index + 6), 3 * simd::kCacheLine);
      const Pool& pool = emitter_at(index + 3)->pool;
      prefetch(&pool.masks(pool.begin), 1);
      prefetch(pool.at(pool.begin), kPoolBytes);
    }
    visit(batch[index], instances[batch[index].handle]);
  }
}

}  // namespace mote::sim
