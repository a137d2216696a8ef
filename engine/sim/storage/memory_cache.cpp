#include "sim/storage/memory_cache.hpp"

#include "sim/program/mix.hpp"
#include "sim/storage/bytes.hpp"

namespace mote::sim {
namespace {

std::uint64_t key_of(const Program& program) {
  std::uint64_t key = 0;
  for (const EmitterProgram& emitter : program.emitters) key = mix(key, Pool::memory_size(emitter.layout));
  return key;
}

}  // namespace

std::vector<Emitter> MemoryCache::take(const Program& program) {
  std::vector<Emitter> emitters;
  const auto shelf = std::ranges::find(shelves_, key_of(program), &Shelf::key);
  if (shelf != shelves_.end() && !shelf->spares.empty()) {
    emitters = std::move(shelf->spares.back());
    shelf->spares.pop_back();
    shelf->untouched = std::min(shelf->untouched, shelf->spares.size());
  }
  emitters.resize(program.emitters.size());
  return emitters;
}

void MemoryCache::give(const Program& program, std::vector<Emitter> emitters) {
  // Bounds the cache when no time passes, as when an editor replays a paused effect at size after size.
  constexpr std::size_t kMostShelves = 64;
  const std::uint64_t key = key_of(program);
  auto shelf = std::ranges::find(shelves_, key, &Shelf::key);
  if (shelf == shelves_.end()) {
    if (shelves_.size() == kMostShelves) shelves_.erase(shelves_.begin());
    shelf = shelves_.insert(shelves_.end(), {.key = key});
  }
  shelf->spares.push_back(std::move(emitters));
}

void MemoryCache::trim() {
  for (Shelf& shelf : shelves_) {
    const std::size_t used = shelf.spares.size() - shelf.untouched;
    shelf.spares.resize(used);
    if (std::exchange(shelf.untouched, used) > used) shelf.spares.shrink_to_fit();
  }
}

std::size_t MemoryCache::bytes() const {
  std::size_t total = bytes_of(shelves_);
  for (const Shelf& shelf : shelves_) {
    total += bytes_of(shelf.spares);
    for (const std::vector<Emitter>& emitters : shelf.spares) total += bytes_in(emitters);
  }
  return total;
}

std::size_t bytes_in(const std::vector<Emitter>& emitters) {
  std::size_t total = bytes_of(emitters);
  for (const Emitter& emitter : emitters) total += bytes_of(emitter.pool.memory());
  return total;
}

}  // namespace mote::sim
