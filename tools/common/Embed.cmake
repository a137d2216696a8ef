# Writes OUTPUT, the C++ that defines shipped_files() to hold FILES.
set(arrays "")
set(rows "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  string(MAKE_C_IDENTIFIER "file_${name}" array)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "const unsigned char ${array}[] = {${bytes}};\n")
  string(APPEND rows "{\"${name}\", ${array}},\n")
endforeach()

file(WRITE ${OUTPUT} "// NOLINTBEGIN
#include \"common/shipped_files.hpp\"
namespace {
${arrays}
constexpr mote::tools::ShippedFile kShippedFiles[] = {
${rows}};
}
std::span<const mote::tools::ShippedFile> mote::tools::shipped_files() { return kShippedFiles; }
// NOLINTEND
")
