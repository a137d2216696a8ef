#include <algorithm>
#include <mote/document.hpp>
#include <mote/files.hpp>

#include "conversion.hpp"
#include "disk/locking.hpp"
#include "keys/dialect.hpp"
#include "keys/paths.hpp"
#include "keys/read.hpp"
#include "keys/store.hpp"
#include "pictures/placer.hpp"
#include "reading.hpp"

namespace mote {
namespace {

using SourceRef = std::shared_ptr<const io::Source>;

/// The source with an edited tree written into it and read afresh. Refused if that brings an error that it did not
/// have.
Result<SourceRef> edited(const io::Source& source, io::Node root, std::span<const io::Picture> pictures) {
  io::stamp_version(root);
  Result<std::string> bytes = io::write_tree(source.file.format, root, source.bytes);
  if (!bytes) return io::failure_in(source.path, bytes.error());
  Result<SourceRef> next = io::make_source(std::move(*bytes), source.path, source.options, pictures);
  if (!next) return next;
  for (const Diagnostic& found : (*next)->reading.diagnostics) {
    const auto is_same = [&](const Diagnostic& old) { return old.key == found.key && old.message == found.message; };
    if (found.severity == Severity::error && std::ranges::none_of(source.reading.diagnostics, is_same)) {
      return tl::make_unexpected(found);
    }
  }
  return next;
}

/// Whether the dict that `emitter` goes into had this name and picture before. All but the first move with their keys.
bool had_picture(EffectDef& before, std::size_t index, const io::PictureSlot& slot, EmitterDef& emitter) {
  const std::span<EmitterDef> all(before.emitters);
  return std::ranges::any_of(index == 0 ? all.first(1) : all.subspan(1), [&](EmitterDef& old) {
    const TextureRef& had = slot.texture(old);
    const TextureRef& has = slot.texture(emitter);
    return slot.name(old) == slot.name(emitter) && (had == has || (had && has && *had == *has));
  });
}

Result<SourceRef> redefined(const io::Source& source, EffectDef wanted, io::Coverage coverage, PictureBy by) {
  const auto refuse = [&](const Diagnostic& error) { return io::failure_in(source.path, error); };
  if (const Result<Effect> valid = Effect::create(wanted, source.options.limits); !valid) return refuse(valid.error());
  io::Node root = source.file.root;
  if (const auto stored = io::store_definition(root, source.file.format, source.reading.definition, wanted, coverage);
      !stored) {
    return refuse(stored.error());
  }
  io::PicturePlacer placer(root, source.file.format, source.path, source.options, source.reading.pictures);
  EffectDef before = source.reading.definition;
  for (std::size_t index = 0; index < wanted.emitters.size(); ++index) {
    for (const io::PictureSlot& slot : io::kPictureSlots) {
      EmitterDef& emitter = wanted.emitters[index];
      const Result<void> placed = placer.update(io::emitter_dict(root, index), slot, slot.texture(emitter),
                                                {.by = by, .is_swapped = !had_picture(before, index, slot, emitter)});
      if (!placed) return refuse(placed.error());
    }
  }
  return edited(source, std::move(root), placer.pictures());
}

}  // namespace

Result<Document> Document::open(const std::filesystem::path& path, const LoadOptions& options) {
  const auto read = [&] {
    // Waits out a save that overwrites the file where it is. What cannot be locked may still be read.
    const auto lock = options.read_file ? io::OpenFile() : io::open_locked(path, io::Lock::shared);
    return io::read_with(options, path);
  };
  return read().and_then([&](std::string&& bytes) { return parse(std::move(bytes), path, options); });
}

Result<Document> Document::parse(std::string bytes, const std::filesystem::path& path, const LoadOptions& options) {
  return io::make_source(std::move(bytes), path, options).map([](SourceRef&& source) {
    return Document(std::move(source));
  });
}

Result<Document> Document::create(const EffectDef& definition, const std::filesystem::path& path,
                                  const LoadOptions& options) {
  io::Source blank{path, options, {}, {}, {{}, {}, {}, failure(Problem::not_an_effect, "", "")}};
  if (!blank.options.textures) blank.options.textures = std::make_shared<TextureCache>();
  return redefined(blank, definition, io::Coverage::complete, PictureBy::name).map([](SourceRef&& source) {
    return Document(std::move(source));
  });
}

const std::filesystem::path& Document::path() const { return source_->path; }
Format Document::format() const { return source_->file.format; }
bool Document::is_y_down() const { return io::Dialect(format()).within(source_->file.root).is_y_down(); }
const std::string& Document::bytes() const { return source_->bytes; }
const Result<LoadedEffect>& Document::effect() const { return source_->reading.effect; }
const EffectDef& Document::definition() const { return source_->reading.definition; }
std::vector<Diagnostic> Document::check() const { return io::diagnose(source_->file, path(), source_->reading); }

std::vector<PictureFile> Document::picture_files() const {
  std::vector<PictureFile> files;
  for (const io::Picture& picture : source_->reading.pictures) {
    if (!picture.file.empty()) files.push_back({picture.texture, picture.file, picture.is_new});
  }
  return files;
}

Result<std::vector<Setting>> Document::get(std::string_view path) const {
  Result<std::vector<Setting>> settings = io::settings_at(source_->file, path);
  if (!settings) return io::failure_in(source_->path, settings.error());
  return settings;
}

Result<void> Document::set(std::span<const std::string> assignments) {
  io::ParsedFile file = source_->file;
  for (const std::string& assignment : assignments) {
    if (const Result<void> done = io::assign(file, assignment); !done) return io::failure_in(path(), done.error());
  }
  return edited(*source_, std::move(file.root), source_->reading.pictures).map([&](SourceRef&& next) {
    source_ = std::move(next);
  });
}

Result<void> Document::apply(const EffectDef& definition, PictureBy by) {
  return redefined(*source_, definition, io::Coverage::changes, by).map([&](SourceRef&& next) {
    source_ = std::move(next);
  });
}

Result<void> Document::save(const ReplaceCheck& check) const {
  std::error_code ignored;
  std::vector<std::filesystem::path> written;
  const auto write_all = [&]() -> Result<void> {
    // Asked first as well, so that a refusal does not make pictures come and go.
    if (Result<void> allowed = check && is_regular_file(path(), ignored) ? check(path()) : Result<void>(); !allowed) {
      return allowed;
    }
    for (const io::Picture& picture : source_->reading.pictures) {
      if (!picture.is_new) continue;
      const Result<void> added = write_file(picture.file, *picture.encoded, never_replace);
      if (added) written.push_back(picture.file);
      // An earlier save, or another program, may have put this very picture there.
      const bool is_taken = !added && added.error().problem == Problem::file_exists;
      if (Result<void> there = is_taken ? replace_only(*picture.encoded)(picture.file) : added; !there) return there;
    }
    return write_file(path(), bytes(), check);
  };
  return write_all().map_error([&](Diagnostic&& error) {
    // A program that saved first may have found these pictures, and now needs them.
    if (error.problem == Problem::file_exists || error.problem == Problem::file_changed) written.clear();
    for (const std::filesystem::path& file : written) std::filesystem::remove(file, ignored);
    return std::move(error);
  });
}

Result<Converted> Document::converted(const std::filesystem::path& path, Pictures pictures) const {
  return io::convert(*source_, path, pictures).map([](io::Conversion&& conversion) {
    return Converted{Document(std::move(conversion.source)), std::move(conversion.warnings)};
  });
}

Result<std::vector<Diagnostic>> Document::save_as(const std::filesystem::path& path, Pictures pictures) {
  return converted(path, pictures).and_then([&](Converted&& next) {
    return next.document.save().map([&] {
      // Read again, so that the pictures which were written are new no longer.
      const SourceRef& saved = next.document.source_;
      source_ = io::make_source(saved->bytes, path, saved->options, saved->reading.pictures).value_or(saved);
      return std::move(next.warnings);
    });
  });
}

}  // namespace mote
