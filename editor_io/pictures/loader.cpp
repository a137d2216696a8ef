#include "pictures/loader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mote/files.hpp>

#include "pictures/packing.hpp"
#include "tree/text.hpp"

namespace mote::io {

std::string picture_bytes(std::string_view encoded, bool is_embedded) {
  if (!is_embedded) return std::string(encoded);
  // Tools that work in browsers put "data:image/png;base64," first.
  return from_base64(encoded.starts_with("data:") ? encoded.substr(encoded.find(',') + 1) : encoded);
}

bool is_named(const Picture& picture, std::string_view name) {
  return same_name(to_utf8(picture.file.filename()), base_name(trimmed(name)));
}

bool cocos_reads_data(const Node& data) {
  return data.kind == Kind::string && wrapping_of(from_base64(trimmed(data.text).substr(0, 4))) != Wrapping::none;
}

PictureLoader::PictureLoader(const std::filesystem::path& effect_path, const LoadOptions& options,
                             std::span<const Picture> known, PathObserver observer)
    : folder_(effect_path.parent_path()),
      finder_(effect_path, options, std::move(observer)),
      budget_(options.limits),
      textures_(options.textures ? options.textures : std::make_shared<TextureCache>()),
      known_(known) {}

Result<Picture> PictureLoader::decode(std::string_view encoded, std::filesystem::path file) {
  const auto is_same = [&](const Picture& picture) {
    return picture.file.empty() == file.empty() && *picture.encoded == encoded;
  };
  if (const auto same = std::ranges::find_if(given_, is_same); same != given_.end()) {
    const Picture twin{same->texture, same->encoded, std::move(file)};
    return std::ranges::find(given_, twin.file, &Picture::file) != given_.end() ? twin : given_.emplace_back(twin);
  }
  if (const auto same = std::ranges::find_if(known_, is_same); same != known_.end()) {
    return given_.emplace_back(Picture{same->texture, same->encoded, std::move(file)});
  }
  Result<TextureRef> texture = decode_picture(picture_bytes(encoded, file.empty()), budget_);
  if (!texture) return tl::make_unexpected(texture.error());
  return given_.emplace_back(
      Picture{textures_->share(std::move(*texture)), std::make_shared<const std::string>(encoded), std::move(file)});
}

std::optional<Result<Picture>> PictureLoader::from_file(std::string_view name) {
  const std::optional<FoundFile> found = finder_.find(name);
  if (found) return found->bytes.and_then([&](const std::string& bytes) { return decode(bytes, found->path); });
  const auto unwritten = std::ranges::find_if(known_, [&](const Picture& picture) {
    return picture.is_new && picture.file.parent_path() == folder_ && is_named(picture, name);
  });
  if (unwritten == known_.end()) return std::nullopt;
  if (std::ranges::find(given_, unwritten->file, &Picture::file) == given_.end()) given_.push_back(*unwritten);
  return *unwritten;
}

Result<Picture> PictureLoader::from_data(std::string_view base64) { return decode(base64, {}); }

Picture PictureLoader::load(const Node& dict, std::string_view dict_path, const PictureSlot& slot, Findings& findings) {
  const std::string_view name = trimmed(dict.text_of(slot.name_key));
  const std::string_view data = trimmed(dict.text_of(slot.data_key));
  const auto report = [&](Severity severity, Problem problem, std::string_view key, std::string message) {
    findings.add(severity, problem, line_at(dict, key), member_path(dict_path, key), std::move(message));
  };
  const auto report_fault = [&](const Diagnostic& fault, std::string_view key, std::string_view what,
                                std::string_view instead) {
    const bool is_refused = fault.problem == Problem::over_limit;
    report(is_refused ? Severity::error : Severity::warning, is_refused ? fault.problem : Problem::bad_picture, key,
           fmt::format("{} cannot be used: {}{}{}", what, fault.message, is_refused ? "" : "; ",
                       is_refused ? "" : instead));
  };

  const std::optional<Result<Picture>> external = from_file(name);
  if (external && *external) {
    const std::filesystem::path& file = (*external)->file;
    if (!data.empty() || to_utf8(file.filename()) != name) {
      report(
          Severity::note, Problem::picture_source, slot.name_key,
          fmt::format("uses the external file {}{}", to_utf8(file), data.empty() ? "" : ", not the embedded picture"));
    }
    return **external;
  }
  if (external) {
    report_fault(external->error(), slot.name_key, excerpt(name),
                 data.empty() ? slot.stand_in : "the embedded picture is tried");
  }
  if (!data.empty()) {
    Result<Picture> embedded = from_data(data);
    if (embedded) {
      const std::string why = external || name.empty() ? "" : fmt::format(", as no file is called {}", excerpt(name));
      report(Severity::note, Problem::picture_source, slot.data_key, "uses the embedded picture" + why);
      return std::move(*embedded);
    }
    report_fault(embedded.error(), slot.data_key, "the embedded picture", slot.stand_in);
  } else if (!external && !name.empty()) {
    report(Severity::warning, Problem::missing_picture, slot.name_key,
           fmt::format("{} is not in the effect's folder or the asset root, so {}; put it in either", excerpt(name),
                       slot.stand_in));
  }
  return {};
}

}  // namespace mote::io
