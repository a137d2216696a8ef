#include "pictures/shadowing.hpp"

#include <algorithm>
#include <mote/files.hpp>

#include "formats/format.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

bool embeds_namesake(const Node& root, const Picture& picture, const LoadOptions& options) {
  PictureLoader loader({}, options, {});
  const auto holds_one = [&](const Node& dict) {
    return std::ranges::any_of(kPictureSlots, [&](const PictureSlot& slot) {
      if (!is_named(picture, dict.text_of(slot.name_key))) return false;
      const Result<Picture> embedded = loader.from_data(trimmed(dict.text_of(slot.data_key)));
      return embedded && *embedded->texture != *picture.texture;
    });
  };
  const Node* extras = root.find(kExtraEmittersKey);
  return holds_one(root) || (extras != nullptr && std::ranges::any_of(extras->children, holds_one));
}

}  // namespace

bool would_shadow(const Picture& picture, const Node& root, const std::filesystem::path& path,
                  const LoadOptions& options) {
  if (embeds_namesake(root, picture, options)) return true;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", error), end;
       !error && entry != end; entry.increment(error)) {
    std::error_code ignored;
    if (!format_for(entry->path()) || !entry->is_regular_file(ignored) || is_same_file(entry->path(), path)) continue;
    const Result<ParsedFile> other = read_file(entry->path(), options.limits.file_bytes).and_then(parse_file);
    if (other && embeds_namesake(other->root, picture, options)) return true;
  }
  return false;
}

}  // namespace mote::io
