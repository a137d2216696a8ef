// Replaces every form of new and delete, since a sanitizer's own forms do not forward to one another.
#include "sim/allocation/counting_new.hpp"

#include <cstdlib>
#include <memory>
#include <new>

namespace {

std::size_t calls_of_new = 0;

/// Keeps malloc's pointer just before the aligned block.
void* counted(std::size_t size, std::align_val_t alignment = std::align_val_t{alignof(std::max_align_t)}) {
  ++calls_of_new;
  std::size_t space = size + static_cast<std::size_t>(alignment);
  auto* whole = static_cast<char*>(std::malloc(sizeof(void*) + space));
  if (whole == nullptr) std::abort();
  void* block = whole + sizeof(void*);
  std::align(static_cast<std::size_t>(alignment), size, block, space);
  static_cast<void**>(block)[-1] = whole;
  return block;
}

void release(void* block) {
  if (block != nullptr) std::free(static_cast<void**>(block)[-1]);
}

}  // namespace

std::size_t mote::test::allocation_count() { return calls_of_new; }

void* operator new(std::size_t size) { return counted(size); }
void* operator new[](std::size_t size) { return counted(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return counted(size); }
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return counted(size); }
void* operator new(std::size_t size, std::align_val_t alignment) { return counted(size, alignment); }
void* operator new[](std::size_t size, std::align_val_t alignment) { return counted(size, alignment); }
void operator delete(void* block) noexcept { release(block); }
void operator delete[](void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete[](void* block, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete[](void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { release(block); }
