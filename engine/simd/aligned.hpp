#pragma once

#include <cstddef>
#include <vector>

namespace mote::simd {

inline constexpr std::size_t kCacheLine = 64;

/// Memory that starts on a cache line. Large blocks ask for huge pages, which makes sweeping them faster.
[[nodiscard]] void* allocate_aligned(std::size_t bytes);
void free_aligned(void* memory, std::size_t bytes);

template <class T>
struct AlignedAllocator {
  using value_type = T;

  AlignedAllocator() = default;
  template <class Other>
  explicit AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}
  T* allocate(std::size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { free_aligned(memory, count * sizeof(T)); }
  friend bool operator==(AlignedAllocator, AlignedAllocator) = default;
};

template <class T>
using AlignedVector = std::vector<T, AlignedAllocator<T>>;

}  // namespace mote::simd
