#include "sim/layout.hpp"

#include <algorithm>
#include <bit>

namespace mote::sim {

SharedValues::SharedValues(const PerStream<float>& values, Streams streams) {
  std::vector<std::uint32_t> distinct;
  for (const Stream stream : streams) {
    const auto bits = std::bit_cast<std::uint32_t>(values[stream]);
    row_of_[stream] = static_cast<std::uint8_t>(std::ranges::find(distinct, bits) - distinct.begin());
    if (row_of_[stream] == distinct.size()) distinct.push_back(bits);
  }
  rows_.reserve(distinct.size() * kBlock);
  for (const std::uint32_t bits : distinct) rows_.insert(rows_.end(), kBlock, std::bit_cast<float>(bits));
}

}  // namespace mote::sim
