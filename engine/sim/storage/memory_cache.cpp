#include "sim/storage/memory_cache.hpp"

namespace mote::sim {

PoolMemory MemoryCache::take(std::size_t size) {
  const auto shelf = std::ranges::find(shelves_, size, &Shelf::size);
  if (shelf == shelves_.end() || shelf->spares.empty()) return {};
  PoolMemory memory = std::move(shelf->spares.back());
  shelf->spares.pop_back();
  shelf->untouched = std::min(shelf->untouched, shelf->spares.size());
  return memory;
}

void MemoryCache::give(std::size_t size, PoolMemory memory) {
  // Bounds the cache when no time passes, as when an editor replays a paused effect at size after size.
  constexpr std::size_t kMostShelves = 64;
  auto shelf = std::ranges::find(shelves_, size, &Shelf::size);
  if (shelf == shelves_.end()) {
    if (shelves_.size() == kMostShelves) shelves_.erase(shelves_.begin());
    shelf = shelves_.insert(shelves_.end(), {.size = size});
  }
  shelf->spares.push_back(std::move(memory));
}

void MemoryCache::trim() {
  for (Shelf& shelf : shelves_) {
    shelf.spares.resize(shelf.spares.size() - shelf.untouched);
    shelf.untouched = shelf.spares.size();
    if (shelf.spares.empty()) shelf.spares = std::vector<PoolMemory>();
  }
}

std::size_t MemoryCache::bytes() const {
  std::size_t total = shelves_.capacity() * sizeof(Shelf);
  for (const Shelf& shelf : shelves_) {
    total += shelf.spares.capacity() * sizeof(PoolMemory);
    for (const PoolMemory& memory : shelf.spares) total += memory.capacity() * sizeof(float);
  }
  return total;
}

}  // namespace mote::sim
