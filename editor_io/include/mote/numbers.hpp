/// Numbers as people type them, read as they are in an effect file.
#pragma once

#include <mote/diagnostic.hpp>
#include <string_view>

namespace mote {

/// Takes `0,5`, `+1e3`, `1.5f`, `0x302` and `1,000.5` too, in any locale. Refuses `1,000`, NaN and infinity.
[[nodiscard]] Result<double> parse_number(std::string_view text);

}  // namespace mote
