#pragma once

#include <cstddef>

#include "render/gl/api.hpp"

namespace mote::gl {

/// Two vertex buffers that are written without waiting for the GPU. Each write takes a part that no earlier draw
/// reads. When one buffer is full the other takes over, with fresh storage if the GPU has not yet done with it.
class Stream {
 public:
  explicit Stream(const Api& gl) : gl_(gl) {}

  /// Binds the buffer, has `fill` write so many bytes to it, and returns where they start.
  template <class Fill>
  [[nodiscard]] Result<std::size_t> write(std::size_t bytes, const Fill& fill) {
    const std::size_t start = reserve(bytes);
    if (void* memory =
            gl_.MapBufferRange(kArrayBuffer, static_cast<std::ptrdiff_t>(start), static_cast<std::ptrdiff_t>(bytes),
                               kMapWrite | kMapInvalidateRange | kMapUnsynchronized)) {
      fill(static_cast<std::byte*>(memory));
      if (gl_.UnmapBuffer(kArrayBuffer)) return start;
    }
    current_.capacity = 0;
    return failure(Problem::graphics, "", "the driver has no memory for this frame's particles");
  }

  /// Deletes the buffers.
  void release();

 private:
  struct Buffer {
    Name name = 0;
    std::size_t capacity = 0;
    Sync last_read = nullptr;
  };

  std::size_t reserve(std::size_t bytes);
  void change_buffers(std::size_t bytes);

  const Api& gl_;
  Buffer current_;
  Buffer resting_;
  std::size_t used_ = 0;
};

}  // namespace mote::gl
