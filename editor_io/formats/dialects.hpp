/// The reader and the writer of each format. `start` is the offset of the root.
#pragma once

#include "formats/format.hpp"
#include "formats/rewrite.hpp"

namespace mote::io {

[[nodiscard]] Result<ParsedFile> parse_plist(std::string_view bytes, std::size_t start);
[[nodiscard]] const Syntax& plist_syntax();

inline constexpr std::string_view kPexRoot = "particleEmitterConfig";
[[nodiscard]] Result<ParsedFile> parse_pex(std::string_view bytes, std::size_t start);
[[nodiscard]] const Syntax& pex_syntax();
/// The plist's key for a part of a vector, colour or texture, as `gravityx` for `gravity` and `x`; otherwise empty.
[[nodiscard]] std::string key_of_part(std::string_view whole, std::string_view part);

[[nodiscard]] Result<ParsedFile> parse_json(std::string_view bytes, std::size_t start);
[[nodiscard]] const Syntax& json_syntax();
/// If a JSON file is Felgo's, gives its colours and vectors the plist's keys.
void translate_felgo(ParsedFile& file, bool was_wrapped, std::string_view bytes);

[[nodiscard]] Result<ParsedFile> parse_binary_plist(std::string_view bytes);
[[nodiscard]] Result<std::string> write_binary_plist(const Node& root);
/// Refuses what libplist would follow until it ran out of stack or memory.
[[nodiscard]] Result<void> measure_binary_plist(std::string_view bytes);

}  // namespace mote::io
