#pragma once

#include <cstddef>

namespace mote::test {

/// How often this program has called any form of operator new.
std::size_t allocation_count();

}  // namespace mote::test
