#include "render/gl/stream.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace mote::gl {

std::size_t Stream::reserve(std::size_t bytes) {
  constexpr std::size_t kAlignment = 64;
  if (used_ + bytes > current_.capacity) change_buffers(bytes);
  gl_.BindBuffer(kArrayBuffer, current_.name);
  return std::exchange(used_, used_ + (bytes + kAlignment - 1) / kAlignment * kAlignment);
}

void Stream::change_buffers(std::size_t bytes) {
  if (current_.name != 0) current_.last_read = gl_.FenceSync(kSyncGpuCommandsComplete, 0);
  std::swap(current_, resting_);
  used_ = 0;
  const bool idle = current_.last_read && gl_.ClientWaitSync(current_.last_read, 0, 0) == kAlreadySignaled;
  gl_.DeleteSync(std::exchange(current_.last_read, nullptr));

  // Room for a few such writes, unless they are huge.
  constexpr std::size_t kMebibyte = std::size_t{1} << 20U;
  const std::size_t wanted = std::bit_ceil(std::max(std::min(3 * bytes, bytes + 8 * kMebibyte), kMebibyte));
  const bool suits = wanted <= current_.capacity && current_.capacity <= 8 * wanted;
  if (idle && suits) return;
  if (!suits) current_.capacity = wanted;
  if (current_.name == 0) gl_.GenBuffers(1, &current_.name);
  gl_.BindBuffer(kArrayBuffer, current_.name);
  gl_.BufferData(kArrayBuffer, static_cast<std::ptrdiff_t>(current_.capacity), nullptr, kStreamDraw);
}

void Stream::release() {
  for (const Buffer& buffer : {current_, resting_}) {
    gl_.DeleteBuffers(1, &buffer.name);
    gl_.DeleteSync(buffer.last_read);
  }
}

}  // namespace mote::gl
