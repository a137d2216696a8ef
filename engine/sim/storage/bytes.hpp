#pragma once

#include <cstddef>

namespace mote::sim {

/// The heap memory that some vectors hold directly.
template <class... Vectors>
std::size_t bytes_of(const Vectors&... vectors) {
  return ((vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

}  // namespace mote::sim
