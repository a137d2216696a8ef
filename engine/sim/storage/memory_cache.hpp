#pragma once

#include "sim/storage/emitter.hpp"

namespace mote::sim {

/// Keeps the emitters of finished effects, with their pools' memory, for the next to play.
class MemoryCache {
 public:
  /// As many emitters as the program has, in any state. Their memory is likely to fit it.
  [[nodiscard]] std::vector<Emitter> take(const Program& program);
  void give(const Program& program, std::vector<Emitter> emitters);
  /// Frees what has lain unused since the last call.
  void trim();
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Shelf {
    std::uint64_t key = 0;
    std::vector<std::vector<Emitter>> spares{};
    std::size_t untouched = 0;  ///< The fewest spares there have been since the last trim.
  };

  std::vector<Shelf> shelves_;
};

/// The heap memory of some emitters.
[[nodiscard]] std::size_t bytes_in(const std::vector<Emitter>& emitters);

}  // namespace mote::sim
