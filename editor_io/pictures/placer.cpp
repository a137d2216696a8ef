#include "pictures/placer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mote/files.hpp>

#include "formats/format.hpp"
#include "pictures/packing.hpp"
#include "pictures/shadowing.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

void set_text(Node& dict, std::string_view key, std::string text) {
  if (dict.text_of(key) != text) dict.find_or_add(key, Kind::string).assign(Kind::string, std::move(text));
}

/// Editors write the empty key too, so there is no need to remove it.
void clear_data(Node& dict, const PictureSlot& slot) { set_text(dict, slot.data_key, ""); }

std::string_view extension_for(std::string_view picture, std::string_view name) {
  if (picture_type(picture) == PictureType::jpeg) return name.ends_with(".jpeg") ? ".jpeg" : ".jpg";
  return picture_type(picture) == PictureType::tiff ? ".tiff" : ".png";
}

}  // namespace

PicturePlacer::PicturePlacer(const Node& root, Format format, const std::filesystem::path& path,
                             const LoadOptions& options, std::span<const Picture> known)
    : root_(root), format_(format), path_(path), options_(options), known_(known), loader_(path, options, known) {}

std::optional<TextureRef> PicturePlacer::texture_named(std::string_view name) {
  if (const std::optional<Result<Picture>> found = loader_.from_file(name)) return found->value_or(Picture{}).texture;
  for (const Picture& file : new_files_) {
    if (is_named(file, name)) return file.texture;
  }
  return std::nullopt;
}

std::vector<Picture> PicturePlacer::pictures() const {
  std::vector<Picture> all(known_.begin(), known_.end());
  all.insert(all.end(), new_files_.begin(), new_files_.end());
  return all;
}

TextureRef PicturePlacer::embedded_in(const Node& dict, const PictureSlot& slot) {
  const std::string_view data = trimmed(dict.text_of(slot.data_key));
  return data.empty() ? nullptr : loader_.from_data(data).value_or(Picture{}).texture;
}

const Picture* PicturePlacer::known_as(const TextureRef& texture) const {
  const auto found = std::ranges::find(known_, texture, &Picture::texture);
  return found != known_.end() ? &*found : nullptr;
}

Result<std::string> PicturePlacer::picture_file(const TextureRef& texture) const {
  const Picture* known = known_as(texture);
  if (known == nullptr) return encode_png(*texture);
  Result<std::string> original =
      PictureBudget(options_.limits).unwrapped(picture_bytes(*known->encoded, known->is_embedded()));
  if (!original || picture_type(*original) == PictureType::png || picture_type(*original) == PictureType::jpeg)
    return original;
  // Few programs read a TIFF or Apple's PNG, but a plain PNG cannot hold a colour that is above its alpha.
  Result<std::string> png = encode_png(*texture);
  const Result<TextureRef> again =
      png.and_then([&](const std::string& bytes) { return decode_texture(bytes, options_.limits); });
  return again && **again == *texture ? png : original;
}

std::string PicturePlacer::free_name(std::string_view name, std::string_view extension, const TextureRef& texture,
                                     Pictures where) {
  std::string_view base = base_name(trimmed(name));
  base = base.substr(0, base.rfind('.'));
  constexpr std::size_t kLongestStem = 200;
  const bool is_usable = !base.empty() && base.size() <= kLongestStem && is_plain_text(base) &&
                         base.find_first_of(":*?\"<>|\t\r\n") == base.npos;
  const std::string stem = is_usable ? std::string(base) : std::string(trimmed(to_utf8(path_.stem())));
  for (int number = 1;; ++number) {
    std::string candidate = fmt::format("{}{}{}", stem, number == 1 ? "" : fmt::format("-{}", number), extension);
    if (const std::optional<TextureRef> there = texture_named(candidate)) {
      if (*there == texture) return candidate;
      continue;
    }
    const Picture file{.texture = texture, .file = path_.parent_path() / from_utf8(candidate)};
    if (std::error_code error; exists(symlink_status(file.file, error))) continue;
    if (where == Pictures::embed || !would_shadow(file, root_, path_, options_)) return candidate;
  }
}

Result<void> PicturePlacer::embed(Node& dict, const PictureSlot& slot, const TextureRef& texture) {
  const std::string_view name = dict.text_of(slot.name_key);
  if (texture_named(name).value_or(texture) != texture)
    set_text(dict, slot.name_key, free_name(name, ".png", texture, Pictures::embed));
  if (embedded_in(dict, slot) == texture && cocos_reads_data(*dict.find(slot.data_key))) return {};
  const Result<std::string> file = picture_file(texture);
  if (!file) return tl::make_unexpected(file.error());
  dict.find_or_add(slot.data_key, Kind::string).assign(Kind::string, to_base64(wrap(*file, Wrapping::gzip)));
  return {};
}

Result<void> PicturePlacer::extract(Node& dict, const PictureSlot& slot, const TextureRef& texture) {
  clear_data(dict, slot);
  const std::string_view old_name = dict.text_of(slot.name_key);
  if (texture_named(old_name) == texture) return {};
  Result<std::string> file = picture_file(texture);
  if (!file) return tl::make_unexpected(file.error());
  std::string name = free_name(old_name, extension_for(*file, old_name), texture, Pictures::extract);
  if (!texture_named(name)) {
    new_files_.push_back({.texture = texture,
                          .encoded = std::make_shared<const std::string>(std::move(*file)),
                          .file = path_.parent_path() / from_utf8(name),
                          .is_new = true});
  }
  set_text(dict, slot.name_key, std::move(name));
  return {};
}

Result<void> PicturePlacer::update(Node& dict, const PictureSlot& slot, const TextureRef& wanted, Change change) {
  const TextureRef texture = options_.textures->share(wanted);
  const TextureRef named = texture_named(dict.text_of(slot.name_key)).value_or(nullptr);
  if (named && named == texture) {
    // Some players prefer the embedded picture, so the one that was swapped out must not stay.
    if (change.is_swapped && embedded_in(dict, slot) != texture) clear_data(dict, slot);
    return {};
  }
  if (named && (!texture || (change.by == PictureBy::name && known_as(texture) != nullptr))) return {};
  if (!named && embedded_in(dict, slot) == texture) return {};
  if (!texture || texture->host() != nullptr) {
    clear_data(dict, slot);
    return {};
  }
  const bool is_on_disk = !path_.empty() && !options_.read_file;
  return is_plist(format_) || !is_on_disk ? embed(dict, slot, texture) : extract(dict, slot, texture);
}

Result<void> PicturePlacer::place(Node& dict, const PictureSlot& slot, const TextureRef& wanted, Pictures where,
                                  Format from) {
  if (!wanted) return {};
  if (where == Pictures::keep) {
    if (texture_named(dict.text_of(slot.name_key)) == wanted) return {};
    // Starling and Solar2D ignore embedded pictures. A file that came with one is for a player that does not.
    const bool embeds = is_plist(format_) || (format_ == from && embedded_in(dict, slot) == wanted);
    where = embeds ? Pictures::embed : Pictures::extract;
  }
  return where == Pictures::embed ? embed(dict, slot, wanted) : extract(dict, slot, wanted);
}

}  // namespace mote::io
