#include <algorithm>
#include <mote/document.hpp>
#include <mote/files.hpp>

#include "conversion.hpp"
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
Result<SourceRef> edited(const io::Source& source, io::Node root) {
  io::stamp_version(root);
  Result<std::string> bytes = io::write_tree(source.file.format, root, source.bytes);
  if (!bytes) return io::failure_in(source.path, bytes.error());
  Result<SourceRef> next = io::make_source(std::move(*bytes), source.path, source.options, source.reading.pictures);
  if (!next) return next;
  for (const Diagnostic& found : (*next)->reading.diagnostics) {
    const auto is_same = [&](const Diagnostic& old) { return old.key == found.key && old.message == found.message; };
    if (found.severity == Severity::error && std::ranges::none_of(source.reading.diagnostics, is_same)) {
      return tl::make_unexpected(found);
    }
  }
  return next;
}

Result<SourceRef> redefined(const io::Source& source, EffectDef wanted, io::Coverage coverage) {
  const auto refuse = [&](const Diagnostic& error) { return io::failure_in(source.path, error); };
  if (const Result<Effect> valid = Effect::create(wanted, source.options.limits); !valid) return refuse(valid.error());
  io::Node root = source.file.root;
  if (const auto stored = io::store_definition(root, source.file.format, source.reading.definition, wanted, coverage);
      !stored) {
    return refuse(stored.error());
  }
  io::PicturePlacer placer(source.path, source.options, source.reading.pictures);
  for (std::size_t index = 0; index < wanted.emitters.size(); ++index) {
    for (const io::PictureSlot& slot : io::kPictureSlots) {
      const Result<void> placed =
          placer.update(io::emitter_dict(root, index), slot, slot.texture(wanted.emitters[index]));
      if (!placed) return refuse(placed.error());
    }
  }
  return edited(source, std::move(root));
}

}  // namespace

Result<Document> Document::open(const std::filesystem::path& path, const LoadOptions& options) {
  return io::read_with(options, path).and_then([&](std::string&& bytes) {
    return parse(std::move(bytes), path, options);
  });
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
  return redefined(blank, definition, io::Coverage::complete).map([](SourceRef&& source) {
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
  return edited(*source_, std::move(file.root)).map([&](SourceRef&& next) { source_ = std::move(next); });
}

Result<void> Document::apply(const EffectDef& definition) {
  return redefined(*source_, definition, io::Coverage::changes).map([&](SourceRef&& next) {
    source_ = std::move(next);
  });
}

Result<void> Document::save() const { return write_file(path(), bytes()); }

Result<std::vector<Diagnostic>> Document::save_as(const std::filesystem::path& path, Pictures pictures) {
  LoadOptions options = source_->options;
  options.read_file = nullptr;  // From now on it is a file on the disk.
  Result<io::Conversion> conversion = io::convert(*source_, path, options, pictures);
  if (!conversion) return tl::make_unexpected(conversion.error());

  std::vector<std::filesystem::path> written;
  const auto give_up = [&](const Diagnostic& error) {
    for (std::error_code ignored; const std::filesystem::path& file : written) std::filesystem::remove(file, ignored);
    return tl::make_unexpected(error);
  };
  for (const io::NewFile& file : conversion->pictures) {
    if (const Result<void> saved = write_file(file.path, file.bytes); !saved) return give_up(saved.error());
    written.push_back(file.path);
  }
  const Result<SourceRef> next =
      io::make_source(std::move(conversion->bytes), path, options, source_->reading.pictures);
  if (!next) return give_up(next.error());
  if (!(*next)->reading.effect) return give_up((*next)->reading.effect.error());
  if (const Result<void> saved = write_file(path, (*next)->bytes); !saved) return give_up(saved.error());
  source_ = *next;
  return std::move(conversion->warnings);
}

}  // namespace mote
