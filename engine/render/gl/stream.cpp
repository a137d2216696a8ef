#include "render/gl/stream.hpp"

#include <algorithm>
#include <bit>

namespace mote::gl {

std::size_t Stream::reserve(std::size_t bytes) {
  constexpr std::size_t kMebibyte = std::size_t{1} << 20U;
  constexpr std::size_t kAlignment = 64;

  if (buffer_ == 0) gl_.GenBuffers(1, &buffer_);
  gl_.BindBuffer(kArrayBuffer, buffer_);
  if (used_ + bytes > capacity_) {
    // Room for a few such writes. The size seldom changes, so that the driver can hand back storage that it has.
    const std::size_t wanted = std::bit_ceil(std::max(std::min(3 * bytes, bytes + 8 * kMebibyte), kMebibyte));
    if (wanted > capacity_ || wanted < capacity_ / 8) capacity_ = wanted;
    gl_.BufferData(kArrayBuffer, static_cast<std::ptrdiff_t>(capacity_), nullptr, kStreamDraw);
    used_ = 0;
  }
  const std::size_t start = used_;
  used_ += (bytes + kAlignment - 1) / kAlignment * kAlignment;
  return start;
}

}  // namespace mote::gl
