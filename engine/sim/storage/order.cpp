#include "sim/storage/order.hpp"

#include <tuple>

namespace mote::sim {
namespace {

/// In slots.
std::size_t work_of(const Order::Entry& entry) {
  constexpr std::size_t kForAnyEffect = 32;
  return entry.particles + kForAnyEffect;
}

}  // namespace

void Order::add(const Instances& instances, EffectHandle handle) {
  // A game that plays and kills without updating must not grow the list for ever.
  if (entries_.size() > 2 * instances.size()) std::ignore = entries(instances);
  const Instance& added = instances[handle];
  if (sorted_ && !entries_.empty()) {
    const Instance& last = instances[entries_.back().handle];
    sorted_ = last.layer <= added.layer && last.serial < added.serial;
  }
  entries_.push_back({handle, added.particle_count()});
}

void Order::rebuild(const Instances& instances) {
  entries_.clear();
  instances.for_each([&](EffectHandle handle) { entries_.push_back({handle, instances[handle].particle_count()}); });
  sorted_ = false;
}

Order::Batch Order::entries(const Instances& instances) {
  if (std::exchange(sorted_, true)) return entries_;
  std::erase_if(entries_, [&](const Entry& entry) {
    const Instance* instance = instances.find(entry.handle);
    return instance == nullptr || instance->asleep_since;
  });
  const auto rank = [&](const Entry& entry) {
    return std::pair{instances[entry.handle].layer, instances[entry.handle].serial};
  };
  if (!std::ranges::is_sorted(entries_, {}, rank)) std::ranges::sort(entries_, {}, rank);
  // One that slept and woke since the last call is listed twice.
  entries_.erase(std::ranges::unique(entries_, {}, &Entry::handle).begin(), entries_.end());
  return entries_;
}

void Order::cut_evenly(Batch small) {
  std::size_t total = 0;
  for (const Entry& entry : small) total += work_of(entry);
  const std::size_t jobs = jobs_for(total);
  auto last = small.begin();
  for (std::size_t job = 1, done = 0; job <= jobs; ++job) {
    const auto first = last;
    for (const std::size_t due = total * job / jobs; done < due; ++last) done += work_of(*last);
    if (last != first) batches_.emplace_back(first, last);
  }
}

std::span<const Order::Batch> Order::batches(const Instances& instances, bool on_threads) {
  const Batch all = entries(instances);
  batches_.assign(on_threads ? 0 : 1, all);
  for (auto first = all.begin(); on_threads && first != all.end();) {
    const auto large = std::ranges::find_if(first, all.end(), &Entry::is_large);
    cut_evenly({first, large});
    if (large == all.end()) break;
    first = large + 1;
    batches_.emplace_back(large, first);
  }
  return batches_;
}

void Order::trim(std::size_t effects) {
  if (effects < entries_.capacity() / 8) entries_.shrink_to_fit();
}

}  // namespace mote::sim
