#pragma once

#include <cstdint>
#include <string_view>

namespace mote::sim {

/// Stirs a value into a 64-bit hash, with SplitMix64's finaliser. For seeds and checksums, not for particles' values.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  std::uint64_t bits = (hash + 0x9E3779B97F4A7C15U) * 0xD1342543DE82EF95U + value;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

constexpr std::uint64_t mix_text(std::uint64_t hash, std::string_view text) {
  for (const char letter : text) hash = mix(hash, static_cast<unsigned char>(letter));
  return hash;
}

}  // namespace mote::sim
