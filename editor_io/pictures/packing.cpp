#include "pictures/packing.hpp"

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <memory>

extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
}

namespace mote::io {
namespace {

/// libb64 counts in int in version 1, and in size_t since.
constexpr std::size_t kBase64Block = std::size_t{1} << 20U;

template <class Count, class Out, class In, class State>
std::size_t code_blocks(Count (*code)(const In*, Count, Out*, State*), std::string_view from, char* to, State& state) {
  std::size_t written = 0;
  for (std::size_t at = 0; at < from.size(); at += kBase64Block) {
    const auto length = static_cast<Count>(std::min(kBase64Block, from.size() - at));
    written += static_cast<std::size_t>(code(from.data() + at, length, to + written, &state));
  }
  return written;
}

/// The length that a gzip stream claims, in its last four bytes.
std::size_t claimed_length(std::string_view gzip) {
  std::size_t length = 0;
  for (std::size_t byte = 1; byte <= 4 && byte <= gzip.size(); ++byte) {
    length = length << 8U | static_cast<unsigned char>(gzip[gzip.size() - byte]);
  }
  return length;
}

}  // namespace

std::string from_base64(std::string_view text) {
  std::string bytes(text.size() / 4 * 3 + 4, '\0');
  base64_decodestate state;
  base64_init_decodestate(&state);
  bytes.resize(code_blocks(base64_decode_block, text, bytes.data(), state));
  return bytes;
}

std::string to_base64(std::string_view bytes) {
  std::string text(bytes.size() * 2 + 8, '\0');
  base64_encodestate state;
  base64_init_encodestate(&state);
  const std::size_t length = code_blocks(base64_encode_block, bytes, text.data(), state);
  text.resize(length + static_cast<std::size_t>(base64_encode_blockend(text.data() + length, &state)));
  std::erase(text, '\n');
  return text;
}

Wrapping wrapping_of(std::string_view bytes) {
  if (bytes.starts_with("\x1F\x8B")) return Wrapping::gzip;
  if (bytes.size() < 2) return Wrapping::none;
  const unsigned header = static_cast<unsigned char>(bytes[0]) * 256U + static_cast<unsigned char>(bytes[1]);
  return (header & 0x8F00U) == 0x0800 && header % 31 == 0 ? Wrapping::zlib : Wrapping::none;
}

Result<std::string> unwrap(std::string_view bytes, Wrapping wrapping, std::size_t max_bytes, std::size_t likely_bytes) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  const auto inflate = wrapping == Wrapping::gzip   ? libdeflate_gzip_decompress
                       : wrapping == Wrapping::zlib ? libdeflate_zlib_decompress
                                                    : libdeflate_deflate_decompress;
  if (wrapping == Wrapping::gzip) likely_bytes = claimed_length(bytes);
  if (likely_bytes == 0 || likely_bytes / kMostSwelling > bytes.size()) likely_bytes = 8 * bytes.size() + 64;

  for (std::size_t room = std::min(likely_bytes, max_bytes);; room = std::min(4 * room, max_bytes)) {
    std::string inflated(room, '\0');
    std::size_t length = 0;
    const libdeflate_result result =
        inflater ? inflate(inflater.get(), bytes.data(), bytes.size(), inflated.data(), room, &length)
                 : LIBDEFLATE_BAD_DATA;
    if (result == LIBDEFLATE_SUCCESS) {
      inflated.resize(length);
      return inflated;
    }
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE) {
      return failure(Problem::bad_picture, "", "its compressed data is damaged or cut short");
    }
    if (room == max_bytes) {
      return failure(Problem::over_limit, "", fmt::format("it unpacks to more than the limit of {} bytes", max_bytes));
    }
  }
}

std::string wrap(std::string_view bytes, Wrapping wrapping) {
  constexpr int kLevel = 6;
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
      libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  if (!deflater) return {};
  const auto deflate = wrapping == Wrapping::gzip ? libdeflate_gzip_compress : libdeflate_zlib_compress;
  std::string packed(libdeflate_gzip_compress_bound(deflater.get(), bytes.size()), '\0');
  packed.resize(deflate(deflater.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
  return packed;
}

}  // namespace mote::io
