#pragma once

#include "sim/storage/pool.hpp"

namespace mote::sim {

/// Keeps the pool memory of finished effects for the next to play, and frees what nobody asks for.
class MemoryCache {
 public:
  /// Memory that was given back under this size, or none.
  [[nodiscard]] PoolMemory take(std::size_t size);
  void give(std::size_t size, PoolMemory memory);
  /// Frees what has lain unused since the last call.
  void trim();
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Shelf {
    std::size_t size = 0;
    std::vector<PoolMemory> spares{};
    std::size_t untouched = 0;  ///< The fewest spares there have been since the last trim.
  };

  std::vector<Shelf> shelves_;
};

}  // namespace mote::sim
