#include "simd/aligned.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace mote::simd {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20U;

bool is_large(std::size_t bytes) { return bytes >= 2 * kHugePage; }
std::align_val_t alignment_for(std::size_t bytes) { return std::align_val_t{is_large(bytes) ? kHugePage : kCacheLine}; }

}  // namespace

void* allocate_aligned(std::size_t bytes) {
  void* const memory = ::operator new(bytes, alignment_for(bytes));
#ifdef __linux__
  if (is_large(bytes)) madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);  // Only a hint; it may fail.
#endif
  return memory;
}

void free_aligned(void* memory, std::size_t bytes) { ::operator delete(memory, alignment_for(bytes)); }

}  // namespace mote::simd
