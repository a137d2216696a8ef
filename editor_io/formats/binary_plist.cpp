// Binary property lists, which is what Xcode makes of the plists in an app.
#include <plist/plist.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "formats/dialects.hpp"
#include "pictures/packing.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

using PlistOwner = std::unique_ptr<void, decltype(&plist_free)>;
template <class T>
using Malloced = std::unique_ptr<T, decltype([](T* memory) { std::free(memory); })>;

PlistOwner plist_from(std::string_view bytes) {
  plist_t plist = nullptr;
  plist_from_bin(bytes.data(), static_cast<std::uint32_t>(bytes.size()), &plist);
  return {plist, plist_free};
}

std::string bytes_of(plist_t plist) {
  char* bytes = nullptr;
  std::uint32_t length = 0;
  plist_to_bin(plist, &bytes, &length);
  const Malloced<char> owner(bytes);
  return bytes != nullptr ? std::string(bytes, length) : std::string();
}

Node node_from(plist_t plist);

Node dict_from(plist_t plist) {
  Node dict{.kind = Kind::dict};
  plist_dict_iter next = nullptr;
  plist_dict_new_iter(plist, &next);
  const Malloced<void> next_owner(next);
  while (true) {
    char* key = nullptr;
    plist_t value = nullptr;
    plist_dict_next_item(plist, next, &key, &value);
    const Malloced<char> key_owner(key);
    if (key == nullptr || value == nullptr) return dict;
    dict.children.push_back(node_from(value));
    dict.children.back().key = key;
  }
}

Node list_from(plist_t plist) {
  Node list{.kind = Kind::list};
  plist_array_iter next = nullptr;
  plist_array_new_iter(plist, &next);
  const Malloced<void> next_owner(next);
  while (true) {
    plist_t entry = nullptr;
    plist_array_next_item(plist, next, &entry);
    if (entry == nullptr) return list;
    list.children.push_back(node_from(entry));
  }
}

Node value_from(plist_t plist) {
  std::uint64_t number = 0;
  double real = 0;
  switch (plist_get_node_type(plist)) {
    case PLIST_DICT: return dict_from(plist);
    case PLIST_ARRAY: return list_from(plist);
    case PLIST_BOOLEAN: return {.kind = Kind::boolean, .text = plist_bool_val_is_true(plist) != 0 ? "true" : "false"};
    case PLIST_UINT:
      plist_get_uint_val(plist, &number);
      return {.kind = Kind::integer, .text = std::to_string(static_cast<std::int64_t>(number))};
    case PLIST_REAL: plist_get_real_val(plist, &real); return {.kind = Kind::real, .text = spell_number(real)};
    case PLIST_STRING: {
      const char* text = plist_get_string_ptr(plist, nullptr);
      return {.text = text != nullptr ? text : ""};
    }
    case PLIST_DATA: {
      const char* data = plist_get_data_ptr(plist, &number);
      return {.kind = Kind::data, .text = to_base64({data, static_cast<std::size_t>(number)})};
    }
    default: return {.kind = Kind::foreign, .text = bytes_of(plist)};
  }
}

Node node_from(plist_t plist) {
  Node node = value_from(plist);
  node.place.whole.end = 1;  // It has no place in a text, but it is not new.
  return node;
}

/// libplist garbles any other text as it writes it.
bool is_all_plain_text(const Node& node) {
  return is_plain_text(node.key) && (node.kind != Kind::string || is_plain_text(node.text)) &&
         std::ranges::all_of(node.children, is_all_plain_text);
}

/// The caller owns the result, which is null only for a foreign value that libplist cannot write.
plist_t plist_of(const Node& node) {
  switch (node.kind) {
    case Kind::string: return plist_new_string(node.text.c_str());
    case Kind::integer: return plist_new_uint(static_cast<std::uint64_t>(std::strtoll(node.text.c_str(), nullptr, 10)));
    case Kind::real: {
      const Result<double> number = parse_number(node.text);
      return number ? plist_new_real(*number) : plist_new_string(node.text.c_str());
    }
    case Kind::boolean: return plist_new_bool(node.text == "true" ? 1 : 0);
    case Kind::data: {
      const std::string data = from_base64(node.text);
      return plist_new_data(data.data(), data.size());
    }
    case Kind::foreign: return plist_from(node.text).release();
    case Kind::dict:
    case Kind::list: break;
  }
  plist_t container = node.kind == Kind::dict ? plist_new_dict() : plist_new_array();
  for (const Node& child : node.children) {
    plist_t item = plist_of(child);
    if (item == nullptr) continue;
    if (node.kind == Kind::dict) {
      plist_dict_set_item(container, child.key.c_str(), item);
    } else {
      plist_array_append_item(container, item);
    }
  }
  return container;
}

}  // namespace

Result<ParsedFile> parse_binary_plist(std::string_view bytes) {
  if (auto measured = measure_binary_plist(bytes); !measured) return tl::make_unexpected(measured.error());
  const PlistOwner plist = plist_from(bytes);
  if (!plist) return failure(Problem::bad_syntax, "", "the binary plist is damaged or cut short");
  return ParsedFile{Format::binary_plist, node_from(plist.get())};
}

Result<std::string> write_binary_plist(const Node& root) {
  std::string bytes = is_all_plain_text(root) ? bytes_of(PlistOwner(plist_of(root), plist_free).get()) : "";
  if (bytes.empty())
    return failure(Problem::cannot_hold, "",
                   "it holds something that could not be written back; convert it to XML first");
  return bytes;
}

}  // namespace mote::io
