// Any bytes as a picture: decoding never faults, and whatever decodes can be written as a PNG that decodes too.
#include <cstdlib>
#include <mote/image.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const mote::Limits limits{.file_bytes = 1U << 20U, .texture_side = 128};
  const auto texture = mote::decode_texture({reinterpret_cast<const char*>(data), size}, limits);
  if (!texture) return 0;
  const auto again = mote::decode_texture(mote::encode_png(**texture).value(), limits);
  if (!again || (*again)->pixels().size() != (*texture)->pixels().size()) std::abort();
  return 0;
}
